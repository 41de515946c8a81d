from itertools import islice

import numpy as np
import pytest
from scipy.stats import spearmanr

from core.errors import MootcourtError
from core.explain.deletion import equation_1, explain_by_deletion
from core.explain.gradient import explain_by_gradient
from core.judgment.config import ModelConfig
from core.judgment.neural.classifier import NeuralClassifier
from core.judgment.scores import log_odds
from core.text.document import Document
from core.text.edits import Span
from mootcourt.services.datasets.samples import sample_cases
from tests import tiny
from tests.fakes import FakeClassifier


def naive_equation_1(classifier, document):
    """One whole, uncached prediction a word."""

    def probabilities(text):
        if isinstance(classifier, NeuralClassifier):
            return np.exp(NeuralClassifier(classifier.card, classifier.network).score([text])[0])
        return np.exp(classifier.score([text])[0])

    before, scores, flips = probabilities(document.text), [], 0
    y = before.argmax()
    for start, end in document.words:
        after = probabilities(document.text[:start] + document.text[end:])
        other = after.argmax()
        scores.append(before[y] - after[y] + (0 if other == y else after[other] - before[other]))
        flips += other != y
    return np.array(scores), flips


def test_both_branches_of_equation_1():
    card = FakeClassifier(0, {}).card.model_copy(update={"labels": ("a", "b", "c")})
    found = equation_1(
        card, np.log([0.5, 0.3, 0.2]), np.log([[0.4, 0.35, 0.25], [0.3, 0.25, 0.45]])
    )
    assert found == pytest.approx([0.1, 0.2 + 0.25])


def test_deletion_equals_the_naive_computation(model):
    flips = 0
    for text in [
        f"5. {tiny.text(0, 50)}\n\n6. The co-\ndefendant’s {tiny.text(1, 50)}",
        *(f"the {calm} {grave}." for calm, grave in zip(*tiny.CUES, strict=True)),
        *(f"{tiny.text(0, 8, seed)} {tiny.text(1, 8, seed)}" for seed in range(8)),
    ]:
        document = Document(text)
        *_, found = explain_by_deletion(model.classifier, document)
        expected, flipped = naive_equation_1(model.classifier, document)
        assert found.scores[found.read] == pytest.approx(expected[found.read], abs=1e-4)
        assert (found.measured == found.read).all()
        flips += flipped
    assert flips, "the second branch was never taken"


class Counting(NeuralClassifier):
    encodings = 0

    def vectors(self, chunks, progress):
        vectors, encoded = super().vectors(chunks, progress)
        self.encodings += encoded
        return vectors, encoded


@pytest.mark.parametrize("words", [600, 2400])
def test_deletion_costs_at_most_one_and_a_half_encodings_a_word(hierarchical, words):
    # The paper's ratio of overlap to chunk, at the tiny encoder's size.
    design = ModelConfig(chunk_tokens=102, overlap=20)
    network = hierarchical.classifier.network
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(network, "design", design)
        counting = Counting(hierarchical.card.model_copy(update={"design": design}), network)
        document = Document(tiny.text(1, words).replace("judge", "ex").replace("letter", "fee"))
        list(explain_by_deletion(counting, document))
    assert words < counting.encodings <= 1.5 * words


def test_unread_words_cost_nothing_and_have_no_score(flat):
    counting = Counting(flat.card, flat.classifier.network)
    document = Document(tiny.text(1, 2000))
    *_, found = explain_by_deletion(counting, document)
    assert not found.measured[:1950].any()
    assert found.measured[-10:].all()
    assert counting.encodings <= 1 + found.read.sum()
    assert (explain_by_gradient(counting, document).measured == found.read).all()


def test_a_passage_gets_the_same_scores_as_in_the_whole(hierarchical):
    document = Document(tiny.text(1, 100))
    *_, whole = explain_by_deletion(hierarchical.classifier, document)
    passage = Span(document.words[40].start, document.words[49].end)
    *_, part = explain_by_deletion(hierarchical.classifier, document, passage)
    assert np.flatnonzero(part.measured).tolist() == list(range(40, 50))
    assert part.scores[40:50] == pytest.approx(whole.scores[40:50], abs=1e-5)


def test_paragraph_numbers_are_unread(hierarchical):
    document = Document(sample_cases()["Newspaper article"])
    found = explain_by_gradient(hierarchical.classifier, document)
    unread = [document[document.words[index]] for index in np.flatnonzero(~found.read)]
    assert unread == [str(number) for number in range(4, 13)]


@pytest.mark.parametrize("name", ["hierarchical", "flat"])
def test_the_gradient_map_predicts_what_hiding_a_word_does(request, name):
    classifier = request.getfixturevalue(name).classifier
    document = Document(f"{tiny.text(0, 20)} {tiny.text(1, 30)}")
    reading, encoder = classifier.read(document.text), classifier.network.encoder
    found, lost = explain_by_gradient(classifier, document), []
    for first, after in zip(*reading.tokens.ranges(document.words), strict=True):
        embeddings, mask = encoder.embed(reading.chunks)
        for row, (start, end) in enumerate(reading.windows):
            mask[row, 1 + max(0, first - start) : 1 + max(0, min(after, end) - start)] = False
        (hidden,) = classifier.classify([encoder.summarise(embeddings, mask)])
        lost.append(log_odds(reading.scores, found.label) - log_odds(hidden, found.label))
    assert spearmanr(found.scores[found.read], np.array(lost)[found.read]).statistic > 0.9


def test_a_model_without_gradients_says_so(linear):
    with pytest.raises(MootcourtError, match="no gradients"):
        explain_by_gradient(linear.classifier, Document("Dismissed."))


def test_the_exact_map_begins_with_the_weightiest_words_and_goes_on_where_it_stopped(hierarchical):
    document, model = Document(tiny.text(1, 90)), hierarchical.classifier
    *_, whole = explain_by_deletion(model, document)
    _, stopped = islice(explain_by_deletion(model, document), 2)
    assert set(np.flatnonzero(stopped.measured)) == set(
        explain_by_gradient(model, document).strongest(16)
    )
    totals = set()
    *_, resumed = explain_by_deletion(model, document, None, lambda *p: totals.add(p[2]), stopped)
    assert max(totals) == whole.measured.sum() - 16
    assert resumed.scores == pytest.approx(whole.scores, abs=1e-6, nan_ok=True)
