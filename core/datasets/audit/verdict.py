"""Whether the cases tell a model their verdicts, so that training would teach it nothing."""

from collections.abc import Sequence

from core.datasets.audit.report import Audit
from core.text.outcome import DISPOSITION_WORD, OUTCOME_WORD, own_outcome

_CASES_READ = 100
_MOST_OUTCOMES = 4


def leaked_phrases(audit: Audit, texts: Sequence[str], predicts_outcomes: bool) -> list[str]:
    """The phrases that give the labels away by stating the outcome. `texts` are training cases."""
    giveaways = [phrase.words for phrase in audit.phrases if phrase.is_giveaway]
    if not predicts_outcomes:
        is_few = len(next(iter(audit.balance.values()))) <= _MOST_OUTCOMES
        return [words for words in giveaways if is_few and DISPOSITION_WORD.search(words)]
    if stated := [words for words in giveaways if OUTCOME_WORD.search(words)]:
        return stated
    # Among a few cases, or in many wordings, no one phrase stands out.
    sample = texts[:: -(-len(texts) // _CASES_READ)]
    found = [" ".join(text[slice(*span)].split()) for text in sample if (span := own_outcome(text))]
    return list(dict.fromkeys(found)) if 2 * len(found) > len(sample) else []
