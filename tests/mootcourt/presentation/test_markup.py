from html.parser import HTMLParser

import numpy as np
from hypothesis import given, settings

from core.attacks.change import Change
from core.attacks.result import changes_in, reported
from core.attacks.settings import AttackSettings
from core.explain.importance import Importance
from core.text.document import Document
from core.text.edits import Edit
from mootcourt.presentation import markup, wording
from mootcourt.services.attacks.attacks import attack
from tests import tiny
from tests.fakes import FakeClassifier
from tests.strategies import awkward_texts

HOSTILE = "Fined $500 and $2,000; *Id.* :red[x] <b>y</b> ![z](z.png) <script>f(1)</script> &amp;"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.text, self.tags = "", []
        self.feed(str(html))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data


@settings(max_examples=50)
@given(awkward_texts)
def test_a_heatmap_shows_the_text_and_nothing_else(text):
    document = Document(f"{HOSTILE}\n\n{text}")
    chance, count = np.random.default_rng(0), len(document.words)
    read = chance.random(count) < 0.6
    scores = np.where(read & (chance.random(count) < 0.7), chance.normal(size=count), np.nan)
    importance = Importance(
        document, "deletion", FakeClassifier(0, {}).card, 0, document.words, scores, read
    )
    page = Page(markup.heatmap(importance, range(9)) + markup.heatmap(importance, range(9, count)))
    assert "".join(page.text.split()) == "".join(document.text.split())
    assert set(page.tags) <= {"div", "p", "span"}
    assert page.tags.count("p") >= 3


def test_the_report_is_self_contained_and_literal(hierarchical):
    text = f"{HOSTILE}\n\n{tiny.text(1, 40)}"
    result = attack(hierarchical, Document(text), AttackSettings(guard=False), traced=True)
    data = hierarchical.card.data.model_copy(update={"name": "<img src=x>"})
    card = hierarchical.card.model_copy(update={"data": data})
    page = Page(markup.attack_report(Document(text), result, card))
    assert not {"script", "img", "link", "a"} & set(page.tags)
    assert "<b>y</b> ![z]" in page.text
    assert page.tags.count("ins") == 2 * len(result.edits) > 0
    assert hierarchical.sha256 in page.text


def test_rounding_shows_neither_certainty_nor_a_false_tie():
    shown = [wording.percent(p) for p in (0.99999, 1e-9, 0.5003, 0.842)]
    assert shown == ["over 99.9%", "under 0.1%", "50.03%", "84.2%"]


def test_a_passage_strikes_out_its_own_change_and_shows_its_neighbours_as_made():
    text = "He <b>lodged</b> it prior to May."
    swaps = [Edit(6, 12, "filed"), Edit(20, 28, "before")]
    edits = reported(text, [Change((edit,), "phrase", "wording") for edit in swaps])
    page = Page(markup.passage(text, changes_in(edits)[1], edits))
    assert "".join(page.text.split()) == "He<b>filed</b>itpriortobeforeMay."
    assert (page.tags.count("del"), page.tags.count("ins"), "b" in page.tags) == (1, 1, False)
