import pytest

import mootcourt
from core.assets import ASSETS
from core.attacks.result import AttackResult
from core.text.document import Document
from mootcourt.services.classification import predictions
from mootcourt.services.datasets.samples import sample_cases
from mootcourt.services.models import models, summarizers
from mootcourt.services.storage import artifacts


def test_the_starter_models_are_small():
    assert sum(file.stat().st_size for file in artifacts.STARTERS.rglob("*.*")) < 30_000_000


def test_the_card_gives_scores_on_judgments_alone_and_the_terms():
    card = models.find_card("echr")
    assert {"all cases", "judgments"} <= {
        found.subset for found in card.test_scores if found.linear
    }
    assert "CC BY-NC-SA" in card.data.terms


def test_the_stored_summarizers_keep_their_answers():
    text = sample_cases()["Detention on remand"]
    found = mootcourt.summarize(text, sentences=3)._comparison.summaries
    assert [summary.picks.tolist() for summary in found] == [[11, 23, 28], [11, 23, 28]]
    rl = summarizers.find_card("summary-rl")
    assert (rl.training.started_from, rl.test_scores[0].seen_in_training) == ("summary-sl", 0)


@pytest.mark.parametrize(
    ("name", "expected"),
    [("echr", 0.8759), ("echr-linear", 0.7658), ("echr-robust", 0.8882), ("scotus", 0.2615)],
)
def test_a_stored_model_keeps_its_answer(name, expected):
    """Fails if a change to the normaliser, the network or the format would alter users' models."""
    document = Document(
        "\n\n".join(sample_cases()[t] for t in ("Newspaper article", "Detention on remand"))
    )
    outcome = predictions.predict(models.load(name), document).outcome
    assert outcome.probabilities[1] == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("name", ["echr-articles", "echr-articles-robust"])
def test_the_article_starters_name_the_articles_that_a_case_is_about(name):
    def named(title):
        return mootcourt.predict(sample_cases()[title], name).label

    assert "3" in named("Detention on remand")
    assert "10" in named("Newspaper article")


def test_the_flip_on_the_home_page_is_the_one_that_the_attack_finds():
    stored = AttackResult.model_validate_json((ASSETS / "reports/flip.json").read_bytes())
    found = mootcourt.attack(sample_cases()["Detention on remand"]).result
    assert stored.adversarial_text == found.adversarial_text
    assert stored.after.probabilities == pytest.approx(found.after.probabilities, abs=1e-3)


def test_the_default_attack_flips_every_sample_and_wording_alone_flips_one():
    for text in sample_cases().values():
        result = mootcourt.attack(text).result
        assert (result.status, len(result.changes) <= 3) == ("flipped", True)
        assert mootcourt.predict(result.adversarial_text).label != mootcourt.predict(text).label
    reworded = mootcourt.attack(sample_cases()["Planning permission"], changes="wording").result
    assert (reworded.status, reworded.level) == ("flipped", "wording")
