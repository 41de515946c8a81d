import pytest

from core.assets import ASSETS
from core.attacks.change import Change
from core.attacks.constraints.guard import ProtectedWordGuard
from core.attacks.perturbed import PerturbedText
from core.attacks.recipes import recipe_for
from core.attacks.resources.grammar import article_for
from core.attacks.resources.protected import ProtectedWords
from core.attacks.resources.thesaurus import Thesaurus
from core.attacks.settings import AttackSettings
from core.errors import MootcourtError
from core.text.document import Document
from mootcourt.services.attacks.attacks import attack, library_for
from mootcourt.services.datasets.samples import sample_cases
from tests.fakes import FakeClassifier

PROTECTED = ProtectedWords([ASSETS / "legal-terms.txt"])
THESAURUS = Thesaurus([ASSETS / "thesaurus.txt"])


def editable(text):
    document = Document(text)
    pairs = zip(document.words, PROTECTED.in_document(document), strict=True)
    return " ".join(document[span] for span, is_protected in pairs if not is_protected)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Not guilty. The tenant must pay.", "pay"),
        ("It left. The tenant shall pay.", "left"),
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


def swaps(document, word, substitutes):
    span = next(span for span in document.words if document[span] == word)
    return [Change((span.to(new),), "synonym", "wording") for new in substitutes]


def test_no_substitute_is_protected_or_completes_a_term():
    document = Document("there was a genuine risk")
    offered = swaps(document, "genuine", ["real", "lawful", "Not", "actual"])
    assert ProtectedWordGuard(PROTECTED).filter(PerturbedText(document), offered) == offered[3:]


def test_two_changes_do_not_spell_a_term_between_them():
    document = Document("there was a genuine danger")
    (first,), second = swaps(document, "genuine", ["real"]), swaps(document, "danger", ["risk"])
    guard, text = ProtectedWordGuard(PROTECTED), PerturbedText(document)
    assert (guard.filter(text, second), guard.filter(text.with_changes([first]), second)) == (
        second,
        [],
    )


def test_the_thesaurus_keeps_inflection():
    assert THESAURUS.synonyms("lodges") == {"files"}
    assert THESAURUS.synonyms("bought") == {"purchased"}
    assert THESAURUS.synonyms("begun", after="to") == {"started"}
    assert THESAURUS.synonyms("started", after="to") == set()
    assert {"doctor": "physician", "doctors": "physicians"} in THESAURUS.terms


def test_a_noun_in_a_compound_is_left_alone():
    assert THESAURUS.synonyms("sum", "the", "of") == {"amount"}
    assert THESAURUS.synonyms("sum", "agreed", "of") == set()
    assert THESAURUS.synonyms("clothes", "the", "") == {"clothing"}
    assert THESAURUS.synonyms("clothes", "the", "shop") == set()
    assert THESAURUS.synonyms("bought", "wife", "") == {"purchased"}


def test_some_swaps_depend_on_the_next_word():
    assert THESAURUS.synonyms("noted", after="that") == {"observed"}
    assert THESAURUS.synonyms("noted", after="in") == set()
    assert THESAURUS.synonyms("lodged", after="with") == set()


def test_the_thesaurus_has_no_opposite_by_prefix():
    for word in THESAURUS:
        substitutes = THESAURUS.synonyms(word) | THESAURUS.synonyms(word, after="that")
        for prefix in ("un", "in", "im", "dis", "non"):
            assert not {prefix + word, word.removeprefix(prefix)} & substitutes, word


def test_a_or_an():
    words = ["apartment", "hour", "honest", "unusual", "unimportant", "usual", "union", "flat"]
    assert list(map(article_for, words)) == ["an"] * 5 + ["a"] * 3


def library():
    return library_for(FakeClassifier(0, {}).card.data)


def allowed(text, word, substitutes, beside=None):
    document, settings = Document(text), AttackSettings()
    perturbed = PerturbedText(document, tuple(swaps(document, *beside) if beside else ()))
    changes = swaps(document, word, substitutes)
    index = document.words.index(changes[0].edits[0].span)
    for constraint in recipe_for(settings).constraints(library(), settings):
        changes = (
            constraint.mask(document)[index]
            and changes
            and constraint.prefilter(perturbed, changes)
        )
        changes = changes and constraint.filter(perturbed, changes)
    return [change.edits[0].replacement for change in changes or []]


@pytest.mark.parametrize(
    ("text", "word", "substitutes", "expected"),
    [
        (
            "In May he lodged an appeal with the court.",
            "lodged",
            "filed file tabled withdrew",
            "filed",
        ),
        ("He waited there for the entire night with his wife.", "entire", "whole", ""),
        ("He read the entire book with his wife.", "entire", "whole", "whole"),
        ("He read an entire book with his wife.", "entire", "whole", ""),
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
    assert allowed(text, "lodged", ["filed"], ("subsequently", ["later"])) == []


def test_a_user_can_extend_both_lists(tmp_path, monkeypatch):
    monkeypatch.setenv("MOOTCOURT_HOME", str(tmp_path))
    text, shipped = "He has lived in the flat and worked there since then.", library().digest()
    assert allowed(text, "flat", ["house"]) == []
    (tmp_path / "thesaurus.txt").write_text("[noun]\nflat > house\n")
    assert allowed(text, "flat", ["house"]) == ["house"]
    (tmp_path / "legal-terms.txt").write_text("# Mine\r\nOther; The Flat\r\n", "utf-16")
    assert allowed(text, "flat", ["house"]) == []
    assert library().digest() != shipped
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
    assert "Not guilty. The tenant shall " in result.adversarial_text
    for edit in (edit for edit in result.edits if edit.kind in ("synonym", "typo")):
        assert (edit.start, edit.end) not in protected
        assert recipe == "typos" or edit.original.lower() in THESAURUS
