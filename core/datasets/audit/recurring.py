"""The sentences that many cases share, apart from their names and numbers."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from core.datasets.audit.report import RecurringSentence
from core.progress import Progress
from core.text.document import Document
from core.text.masking import is_formula, masked
from core.text.prose import Prose

_LISTED = 40
_FEWEST_CASES, _LEAST_SHARE = 3, 0.01
_CASES_READ = 1000
# Formulas stand at the ends of a judgment.
_CHARACTERS_AT_AN_END = 3000


def recurring_sentences(
    texts: Sequence[str], labels: Sequence[str], progress: Progress
) -> list[RecurringSentence]:
    """The commonest first. The texts are in a random order, and only the first are read."""
    texts, labels = texts[:_CASES_READ], labels[:_CASES_READ]
    holders: dict[str, Counter[str]] = defaultdict(Counter)
    for done, (text, label) in enumerate(zip(texts, labels, strict=True)):
        progress("Finding recurring sentences", done, len(texts))
        for sentence in _sentences(text):
            holders[sentence][label] += 1
    sizes, fewest = Counter(labels), max(_FEWEST_CASES, _LEAST_SHARE * len(texts))
    common = [s for s, held in holders.items() if held.total() >= fewest and is_formula(s)]
    return [
        RecurringSentence(
            words=sentence,
            cases=holders[sentence].total(),
            share_by_label={x: holders[sentence][x] / size for x, size in sorted(sizes.items())},
        )
        for sentence in sorted(common, key=lambda s: (-holders[s].total(), s))[:_LISTED]
    ]


def _sentences(text: str) -> set[str]:
    if len(text) > 2 * _CHARACTERS_AT_AN_END:
        text = f"{text[:_CHARACTERS_AT_AN_END]}\n\n{text[-_CHARACTERS_AT_AN_END:]}"
    if not any(map(str.isalpha, text)):
        return set()
    return {masked(text[start:end]) for _, start, end in Prose(Document(text)).sentences}
