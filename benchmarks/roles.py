"""The role tagger's scores by cross-validation. With --save, it also makes the shipped tagger."""

import argparse
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file
from sklearn.metrics import f1_score

from core.progress import ignore_progress
from core.summaries.roles import ROLES, SURE, TAGGER, features
from core.summaries.source import Source
from core.text.edits import Span
from mootcourt.services.models.summarizers import meaning_encoder
from trainers.summaries.roles import Judgment, cross_validated, fit_tagger

_PUBLISHED = (
    *("Facts", "Argument", "Statute", "Precedent"),
    *("Ruling by Lower Court", "Ratio of the decision", "Ruling by Present Court"),
)


def labelled(file: Path) -> list[tuple[str, int]]:
    """The corpus has dropped each sentence's full stop."""
    rows = (line.rpartition("\t") for line in file.read_text("utf-8").splitlines() if line.strip())
    return [(f"{sentence}.", _PUBLISHED.index(role.strip())) for sentence, _, role in rows]


def judgment(file: Path) -> Judgment:
    lines, roles = zip(*labelled(file), strict=True)
    ends = np.cumsum([len(line) + 1 for line in lines]).tolist()
    source = Source(" ".join(lines), [Span(*pair) for pair in zip([0, *ends], ends, strict=False)])
    return features(source, meaning_encoder(ignore_progress)(source.normal_lines)), np.array(roles)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "folder", type=Path, help="a file a judgment: a sentence, a tab and its role"
    )
    parser.add_argument("--save", action="store_true")
    given = parser.parse_args()
    judgments = list(map(judgment, sorted(given.folder.rglob("*.txt"))))
    chances, truth = cross_validated(judgments), np.concatenate([roles for _, roles in judgments])
    answers, is_shown = chances.argmax(1), chances.max(1) >= SURE
    is_right, macro_f1 = answers == truth, f1_score(truth, answers, average="macro")
    print(f"{len(truth)} sentences: accuracy {is_right.mean():.3f}, macro-F1 {macro_f1:.3f}")
    print(
        f"A role is shown for {is_shown.mean():.0%}, and {is_right[is_shown].mean():.0%} are right"
    )
    for number, role in enumerate(ROLES):
        own = is_shown & (answers == number)
        print(f"{role}: {own.sum()} shown, {is_right[own].sum()} right")
    if given.save:
        save_file(vars(fit_tagger(judgments)), TAGGER)


if __name__ == "__main__":
    main()
