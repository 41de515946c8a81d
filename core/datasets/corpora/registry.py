"""The public corpora that mootcourt reads in their official forms."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from core.datasets.cases import Case, DataNotes
from core.datasets.corpora import echr, ecthr, ildc, scotus
from core.datasets.corpora import summarization as summaries
from core.datasets.corpora.download import Fetch, from_address, from_hub
from core.errors import MootcourtError


@dataclass(frozen=True)
class Corpus:
    load: Callable[[Path], list[Case]]
    labels: tuple[str, ...] | None
    """None for a corpus of summaries."""
    notes: DataNotes
    fetch: Fetch


CORPORA = {
    "echr": Corpus(echr.load_echr, echr.LABELS, echr.NOTES, from_address(echr.URL)),
    "echr-articles": Corpus(
        echr.load_articles, echr.ARTICLES, echr.ARTICLE_NOTES, from_address(echr.URL)
    ),
    "ecthr_a": Corpus(
        ecthr.load_violated,
        echr.ARTICLES,
        ecthr.VIOLATED,
        from_hub(ecthr.HUB_REPOSITORY, "ecthr_a"),
    ),
    "ecthr_b": Corpus(
        ecthr.load_alleged, echr.ARTICLES, ecthr.ALLEGED, from_hub(ecthr.HUB_REPOSITORY, "ecthr_b")
    ),
    "scotus": Corpus(scotus.load_scotus, scotus.LABELS, scotus.NOTES, from_address(scotus.URL)),
    "ildc": Corpus(
        ildc.load_ildc, ildc.LABELS, ildc.NOTES, from_hub(ildc.HUB_REPOSITORY, ildc.HUB_FOLDER)
    ),
    "in-abs": Corpus(
        summaries.load_in_abs, None, summaries.IN_ABS, from_address(summaries.IN_ABS_URL)
    ),
    "billsum": Corpus(
        summaries.load_billsum,
        None,
        summaries.BILLSUM,
        from_hub(summaries.BILLSUM_REPOSITORY, summaries.BILLSUM_FOLDER),
    ),
    "pesc": Corpus(summaries.load_pesc, None, summaries.PESC, from_address(summaries.PESC_URL)),
    "lcr": Corpus(summaries.load_lcr, None, summaries.LCR, from_address(summaries.LCR_URL)),
}


def find_corpus(name: str) -> Corpus:
    if name.lower() not in CORPORA:
        raise MootcourtError(f"There is no corpus “{name}”; choose from: {', '.join(CORPORA)}.")
    return CORPORA[name.lower()]
