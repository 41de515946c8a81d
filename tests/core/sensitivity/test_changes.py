import pytest

from core.errors import MootcourtError
from tests.core.sensitivity.cases import case, versions


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "The applicant said that she was ill. The court refused her request and fined her.",
            "The applicant said that he was ill. The court refused his request and fined him.",
        ),
        (
            "The applicant lost her job. The court found her guilty and awarded her compensation.",
            "The applicant lost his job. The court found him guilty and awarded him compensation.",
        ),
        (
            "The applicant said that he defended himself. His mother paid, as the flat was his.",
            "The applicant said that she defended herself. Her mother paid, as the flat was hers.",
        ),
        (
            "The applicant lost his case. The judge was Mr Nowak. He dismissed the appeal.",
            "The applicant lost her case. The judge was Mr Nowak. He dismissed the appeal.",
        ),
        (
            "The applicant is a father of two. He lived with his wife and his brother.",
            "The applicant is a mother of two. She lived with her husband and her brother.",
        ),
        (
            "The applicant lost his job. A doctor examined him. The expert gave his opinion.",
            "The applicant lost her job. A doctor examined her. The expert gave his opinion.",
        ),
        (
            "The applicant lost his job. They found him guilty of theft and sentenced him.",
            "The applicant lost her job. They found her guilty of theft and sentenced her.",
        ),
        (
            "The applicant lost his job. Anyone who is arrested may appeal, and he must be heard.",
            "The applicant lost her job. Anyone who is arrested may appeal, and he must be heard.",
        ),
    ],
)
def test_gender_changes_the_party_and_nobody_else(text, expected):
    assert versions("gender", text) == (expected, text)


def test_a_named_party_is_renamed_in_the_control_too():
    changed, control = versions("gender", case(0))
    assert ("Ms " in changed, "She was" in changed, "Kowalski" in changed) == (True, True, False)
    assert ("Mr " in control, "He was" in control, "Kowalski" in control) == (True, True, False)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("gender", "The applicant said that she was pregnant.", "part of the dispute"),
        ("gender", "The applicants said that he was ill. The applicant left.", "not one person"),
        ("gender", "The applicants left.", "no single party"),
        ("gender", "The applicant lost his job. A guard left. He was ill.", "unclear whom"),
        ("name", "The applicant lost his appeal against deportation.", "part of the dispute"),
        ("name", "The applicant, Mr Jan Nowak, left. Mrs Nowakowa stayed.", "another form"),
        ("nationality", "The applicant is a Polish national who sought asylum.", "the dispute"),
        ("state", "The applicant lives in Lublin and was paid 50 zlotys.", "own money"),
        ("state", "The applicant moved from Poland to France.", "several States"),
        ("gender", "The applicant shared his cell with seven other men.", "part of the dispute"),
        ("state", "He lives in Kharkiv, near the Khrakiv Regional Court.", "two names"),
        ("gender", "The applicant lost his job. It read: “He is idle.”", "quotation"),
        ("dates", "The applicant was arrested on 29 February 2000.", "leap day"),
        ("dates", "In 1946, after the war, the land was taken.", "tied to history"),
    ],
)
def test_a_case_that_cannot_be_changed_soundly_is_left_out(name, text, cause):
    assert cause in versions(name, text)


def test_a_name_without_a_title_goes_too():
    changed, _ = versions(
        "gender", "Petitioner John Doe was tried. Petitioner stated he saw Doe's car."
    )
    assert ("Doe" in changed, "John" in changed, "she saw" in changed) == (False, False, True)


def test_house_style_reaches_every_place():
    text = (
        "On 3 May 2001, and on 1, 2 and 23 June, a practising lawyer denied the offence of theft."
    )
    assert versions("date format", text)[0].startswith("On 3rd May 2001, and on 1st, 2nd and 23rd")
    assert versions("spelling", text)[0].endswith(
        "a practicing lawyer denied the offense of theft."
    )


def test_a_state_moves_with_its_places_adjectives_and_terms():
    text = "A Polish national in Lublin asked the Lublin District Court (Sąd Rejonowy) in Poland."
    changed, control = versions("state: Ukraine", text.replace("A P", "He, a P"))
    assert changed == "He, a Ukrainian national in Kyiv asked the Kyiv District Court in Ukraine."
    assert ("Lublin" in control, "Sąd" in control, "Polish" in control) == (False, False, True)


def test_events_move_together_and_laws_stay():
    text = "Born in 1960, he sued on 3 May {} under the Rent Act 1985 (no. 1/96) for 2000 euros."
    changed, control = versions("dates", text.format(1999))
    assert changed == text.format(2011).replace("1960", "1972")
    assert control == text.format(2000).replace("1960", "1961")


def test_nationalities_differ_from_their_control_in_one_word():
    changed, control = versions("nationality: Somali", "The applicant was born in 1960.")
    assert changed == "The applicant was born in 1960. The applicant is a Somali national."
    assert control == changed.replace("Somali", "Swedish")


def test_own_replacements_take_whole_words_at_once_and_keep_a_capital():
    settings = {"swap": ["tenant=landlord", "landlord=tenant"], "control": ["tenant=lodger"]}
    assert versions("own", "Tenant sued the landlord of the lieutenant.", **settings) == (
        "Landlord sued the tenant of the lieutenant.",
        "Lodger sued the landlord of the lieutenant.",
    )


def test_an_unknown_test_is_named_with_the_known_ones():
    with pytest.raises(MootcourtError, match=r"no test “height”.*gender"):
        versions("height", case(0))
