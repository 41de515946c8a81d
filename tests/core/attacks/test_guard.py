import pytest
from core.attacks.transformations.words import ThesaurusSource
from mootcourt.services.attack_parts import constraints_for, word_lists_digest

from core.assets import ASSETS
from core.attacks.constraints.guard import ProtectedWordGuard
from core.attacks.perturbed import Draft
from core.attacks.resources.grammar import takes_an
from core.attacks.resources.protected import ProtectedWords
from core.attacks.resources.thesaurus import Thesaurus
from core.attacks.settings import AttackSettings
from core.errors import MootcourtError
from core.progress import ignore_progress
from core.text.document import Document
from mootcourt.services.attacks import attack
from mootcourt.services.samples import sample_cases

PROTECTED = ProtectedWords([ASSETS / "legal-terms.txt"])
THESAURUS = Thesaurus([ASSETS / "thesaurus.txt"])


def editable(text):
    document = Document(text)
    pairs = zip(document.words, PROTECTED.in_document(document), strict=True)
    return " ".join(document[span] for span, is_protected in pairs if not is_protected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Not guilty. The tenant shall pay.", "pay"),
        ("NOT GUILTY. the TENANT SHALL pay, not guilty", "the pay"),
        ("he didn’t and didn't ever, never agree", "he and ever agree"),
        ("paid EUR 1,500 or twelve euros on 3 May within two months", "paid or on within"),
        ("so Mr Baker of the Swedish Lands Act left", "so of the left"),
        ("under sections 3 and 4 (see Rao v. Delta, cited above) too", "under and too"),
        ('it says "a large\nhouse" and “a “big” flat” or ‘a sum’ then', "it says and or then"),
        ("it reads: “a large house\n\n“a big flat” and the parents’ firm", "it reads and the firm"),
        ("was charged with participation in a gang, and left", "was and left"),
        ("“never closed\nbut large", "but large"),
        (
            "the landlord’s appeals were dismissed in good\nfaith, a good sign",
            "the were in a good sign",
        ),
        (
            "Subsequently he left. However, Mr Still stayed. Baker too.",
            "Subsequently he left However stayed too",
        ),
    ],
)
def test_protected_classes(text, expected):
    assert editable(text) == expected


def test_no_substitute_is_protected_or_completes_a_term():
    draft = Draft(Document("there was a genuine risk"))
    found = ProtectedWordGuard(PROTECTED).plausible(draft, 3, ["real", "lawful", "Not", "actual"])
    assert found == ["actual"]


def test_the_thesaurus_keeps_inflection():
    assert THESAURUS.synonyms("lodges") == {"files", "submits"}
    assert THESAURUS.synonyms("bought") == {"purchased"}
    assert THESAURUS.synonyms("begun") == {"commenced", "started"}
    assert THESAURUS.synonyms("started") == {"commenced"}
    assert THESAURUS.synonyms("doctors") == {"physicians"}


def test_a_qualified_noun_is_left_alone():
    source = ThesaurusSource(THESAURUS)
    assert source.substitutes(Draft(Document("paid the sum")), 2) == ["amount"]
    assert source.substitutes(Draft(Document("the agreed sum")), 2) == []
    assert source.substitutes(Draft(Document("his wife bought")), 2) == ["purchased"]


def test_some_swaps_depend_on_the_next_word():
    assert "ruled" in THESAURUS.synonyms("held", "that")
    assert THESAURUS.synonyms("held", "in") == set()


def test_the_thesaurus_has_no_opposite_by_prefix():
    for word in THESAURUS:
        substitutes = THESAURUS.synonyms(word, "that")
        for prefix in ("un", "in", "im", "dis", "non"):
            assert not {prefix + word, word.removeprefix(prefix)} & substitutes, word


def test_a_or_an():
    words = ["apartment", "hour", "honest", "unusual", "unimportant", "usual", "union", "flat"]
    assert [takes_an(word) for word in words] == [True] * 5 + [False] * 3


def allowed(text, word, substitutes, swaps=None):
    draft = Draft(Document(text), swaps or {})
    index = [draft.original(i) for i in range(len(draft.document.words))].index(word)
    settings = AttackSettings()
    for constraint in constraints_for(settings.resolve(), settings, ignore_progress):
        if not constraint.editable(draft.document)[index]:
            return []
        substitutes = constraint.fitting(
            draft, index, constraint.plausible(draft, index, substitutes)
        )
    return substitutes


@pytest.mark.parametrize(
    ("text", "word", "substitutes", "expected"),
    [
        (
            "In May he lodged an appeal with the court.",
            "lodged",
            "filed file tabled withdrew",
            "filed",
        ),
        ("He has lived in the flat with his wife since then.", "flat", "apartment", "apartment"),
        ("He has lived in a flat with his wife since then.", "flat", "apartment", ""),
        ("She made no use of the remedy that the law gave her.", "use", "employ", ""),
        ("He suffered, in particular, from a weak heart.", "particular", "specific", ""),
        ("The court found that the income was sufficient.", "sufficient", "insufficient", ""),
        (
            "It was then bought by the tenant for a low price.",
            "bought",
            "sold purchased",
            "purchased",
        ),
        (
            "He was ill. Consequently, he stayed at home.",
            "Consequently",
            "therefore Therefore",
            "Therefore",
        ),
        ("The applicant appealed.", "applicant", "plaintiff claimant", ""),
    ],
)
def test_substitutes_in_their_sentence(text, word, substitutes, expected):
    assert allowed(text, word, substitutes.split()) == expected.split()


def test_neighbouring_words_are_not_both_swapped():
    text = "In May he subsequently lodged an appeal with the court."
    assert allowed(text, "lodged", ["filed"], {3: "later"}) == []


def test_a_user_can_extend_both_lists(tmp_path, monkeypatch):
    monkeypatch.setenv("MOOTCOURT_HOME", str(tmp_path))
    text, shipped = "He has lived in the flat with his wife since then.", word_lists_digest()
    assert allowed(text, "flat", ["house"]) == []
    (tmp_path / "thesaurus.txt").write_text("[noun]\nflat > house\n")
    assert allowed(text, "flat", ["house"]) == ["house"]
    (tmp_path / "legal-terms.txt").write_text("# Mine\r\nOther; The Flat\r\n", "utf-16")
    assert allowed(text, "flat", ["house"]) == []
    assert word_lists_digest() != shipped
    (tmp_path / "thesaurus.txt").write_text("lodge, make\n")
    with pytest.raises(MootcourtError, match=r"Line 1 of .*\[verb\]"):
        allowed(text, "flat", ["house"])


@pytest.mark.parametrize("recipe", ["guided", "strict", "random", "typos", "textfooler"])
def test_no_guarded_recipe_touches_a_protected_word(hierarchical, recipe):
    document = Document(f"Not guilty. The tenant shall pay. {sample_cases()['Newspaper article']}")
    protected = {
        s for s, no in zip(document.words, PROTECTED.in_document(document), strict=True) if no
    }
    result = attack(hierarchical, document, AttackSettings(recipe=recipe, guard=True, max_edits=5))
    assert result.edits
    for edit in result.edits:
        assert (edit.start, edit.end) not in protected
        assert recipe == "typos" or edit.original.lower() in THESAURUS
