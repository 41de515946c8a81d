"""How the time to rank a case's words by deletion grows with its length, here and in TextAttack."""

from benchmarks.support.cases import corpus_parser, echr_cases
from benchmarks.support.peer import greedy_recipe, import_textattack, our_attack, peer_attack
from core.attacks.recipes import Synonyms
from core.attacks.settings import AttackSettings
from core.text.document import Document
from mootcourt.services.models import models


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("--words", type=int, nargs="+", default=[300, 600, 1200])
    given = parser.parse_args()
    model = models.load(models.DEFAULT_MODEL).classifier
    case = next(echr_cases(given.echr, "test", max(given.words), 10**6)).document()
    # With one substitute a word and one edit, nearly all the work is the ranking.
    synonyms, settings = Synonyms(count=1, min_cosine=0.5), AttackSettings(max_edits=1)
    import_textattack()
    for length in given.words:
        document = Document(case.text[: case.words[length - 1].end])
        ours = our_attack(model, document, greedy_recipe(synonyms), settings)
        peer = peer_attack(model, document, synonyms, settings)
        print(
            f"{length} words: {ours.seconds:.1f} s, {ours.forward_passes} passes; "
            f"TextAttack {peer.seconds:.1f} s, {peer.forward_passes} passes",
            flush=True,
        )


if __name__ == "__main__":
    main()
