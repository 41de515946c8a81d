from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest
import torch
from torch.nn.functional import normalize
from transformers import BertConfig, BertForMaskedLM, BertModel

from core.encoders.cache import VectorCache
from core.errors import MootcourtError
from core.judgment.folder import own_weights_digest
from core.progress import Stopped, ignore_progress
from core.summaries.encoder import FrozenEncoder, SentenceEncoder
from core.summaries.extract_rouge import ExtractRouge
from core.summaries.rewards import UnifiedReward
from core.summaries.rival_rewards import BertScore
from core.summaries.source import Source
from core.text.document import Document
from mootcourt.services.models import summarizers
from mootcourt.services.storage import artifacts
from mootcourt.services.storage.kinds import Artifact
from tests import tiny
from trainers import loop
from trainers.summaries.data import divide
from trainers.summaries.episodes import draw, log_probabilities
from trainers.summaries.settings import SummarySettings


def test_draws_are_as_likely_as_their_log_probabilities_say():
    torch.manual_seed(0)
    logits, every = torch.tensor([1.0, 0, -1, 0.5]), torch.tensor(list(permutations(range(4), 2)))
    chances = log_probabilities(logits, every).sum(1).exp()
    seen = (draw(logits, 40_000, 2)[:, None] == every).all(2).float().mean(0)
    assert chances.sum() == pytest.approx(1, abs=1e-5)
    assert seen.tolist() == pytest.approx(chances.tolist(), abs=0.01)


def test_the_reference_itself_earns_the_whole_reward(bert):
    source = Source.of(Document("The judge began. A large letter was later. The hearing started."))
    reference, encoder = source.only([0, 2]), SentenceEncoder(bert, False)
    rouge, extracts = ExtractRouge(source.lines, reference.lines), np.array([[2, 0], [0, 1]])
    parts = UnifiedReward(source, reference, rouge, FrozenEncoder(encoder, VectorCache()))(extracts)
    weighed = 0.3 * parts["R_ROUGE"] + 0.4 * parts["R_kw"] + 0.3 * parts["R_seq"]
    assert parts["reward"] == pytest.approx(weighed)
    for same, other in [*parts.values(), BertScore(source, reference, encoder)(extracts)["reward"]]:
        assert same == pytest.approx(1, abs=1e-5)
        assert other < 0.9999


@pytest.mark.parametrize(
    "design", [{"selector": "linear"}, {"selector": "lstm", "tuning": "lora"}, {"tuning": "full"}]
)
def test_each_backbone_learns_and_scores_every_sentence(design, bert):
    card = tiny.train_summarizer("backbone", bert, design)
    own, lead, _ = card.test_scores
    assert own.mean_rouge.value > lead.mean_rouge.value + 0.15
    source = Source.of(Document(" ".join(tiny.sentence(0, n) for n in range(700))))
    scores = summarizers.load("backbone", ignore_progress).scores(source, None, 3, ignore_progress)
    assert len(scores) == len(source) > 600
    assert np.isfinite(scores).all()


def test_passages_are_encoded_as_bertsum_encodes_them(bert):
    encoder, lines = SentenceEncoder(bert, True), [tiny.sentence(n % 2, n) for n in range(30)]
    chunks = encoder.chunks(lines)
    vectors = encoder(chunks)
    assert (len(chunks), sum(map(len, vectors))) == (3, 30)
    rows = [[2, *ids, 3] for ids in encoder.tokenizer.pieces(lines[: len(vectors[0])])]
    ids, segments = torch.tensor([(t, n % 2) for n, row in enumerate(rows) for t in row]).T
    states = BertModel.from_pretrained(bert)(ids[None], token_type_ids=segments[None])[0][0]
    assert torch.allclose(vectors[0], normalize(states[ids == 2]), atol=1e-5)
    card = tiny.train_summarizer("bertsum", bert, {"reads": "passages", "tuning": "lora"})
    assert card.training.figures["loss"][-1] < card.training.figures["loss"][0]


@pytest.mark.parametrize("method", ["ppo", "reinforce", "refresh"])
def test_reinforcement_improves_a_poor_start(method, bert):
    start = tiny.train_summarizer("poor", bert, {"selector": "linear"}, head_learning_rate=1e-9)
    card = tiny.train_summarizer("better", start_from="poor", method=method, epochs=4)
    assert max(card.training.dev_rouge) > max(start.training.dev_rouge) + 0.1
    if method == "ppo":
        figures = card.training.figures
        assert figures.keys() >= {"KL", "entropy", "clip fraction"}
        assert figures["reward"][-1] > figures["reward"][0]
        held = tiny.train_summarizer("held-rl", start_from="poor", method=method, epochs=4, kl=50)
        assert held.training.figures["KL"][-1] < figures["KL"][-1] / 3


@pytest.mark.parametrize("reward", ["unified", "rouge-l", "dsr", "blanc"])
def test_the_rival_rewards_train(reward, summarizer, bert, tmp_path):
    tiny.save_beside(bert, BertForMaskedLM, BertConfig.from_pretrained(bert), tmp_path)
    few = {"epochs": 1, "max_cases": 4, "samples": 3, "language_model": str(tmp_path)}
    card = tiny.train_summarizer("rival", start_from=summarizer, method="ppo", reward=reward, **few)
    assert {"reward", "policy loss", "value loss"} <= card.training.figures.keys()
    assert ("R_kw" in card.training.figures) == (reward == "unified")


def test_the_paper_s_preset_or_one_of_its_weights_chooses_the_unified_reward():
    given = [{}, {"preset": "paper"}, {"keyword_weight": 0}, {"keyword_weight": 0, "reward": "dsr"}]
    assert [SummarySettings(**own).reward for own in given] == [
        "rouge",
        "unified",
        "unified",
        "dsr",
    ]


def test_a_resumed_run_ends_the_same_and_nothing_is_encoded_twice(summarizer, monkeypatch):
    settings = {"start_from": summarizer, "method": "ppo", "epochs": 2}
    tiny.train_summarizer("whole-rl", **settings)
    monkeypatch.delattr(SentenceEncoder, "forward")
    monkeypatch.setattr(loop, "_SECONDS_BETWEEN_CHECKPOINTS", 0)
    steps = []

    def stop_once(stage, done, total):
        if stage.startswith("Epoch"):
            steps.append(done)
            if len(steps) == 3:
                raise Stopped

    with pytest.raises(Stopped):
        tiny.train_summarizer("resumed-rl", progress=stop_once, **settings)
    tiny.train_summarizer("resumed-rl", progress=stop_once, **settings)
    assert steps == sorted(set(steps))
    assert (
        len(
            {
                own_weights_digest(artifacts.folder_for(Artifact.MODEL, n))
                for n in ("resumed-rl", "whole-rl")
            }
        )
        == 1
    )


def test_held_out_documents_and_their_copies_are_never_trained_on():
    cases = tiny.summary_cases()
    cases += [replace(case, id=f"copy of {case.id}", text=f"So. {case.text}") for case in cases]
    pairs = divide(cases, 6, None)
    assert len(pairs.test) == 6 + sum(case.split == "test" for case in cases)
    summaries = [{pair.case.summary for pair in split} for split in vars(pairs).values()]
    assert sum(map(len, summaries)) == len(set().union(*summaries))
    assert divide(cases[::-1], 6, None) == pairs
    with pytest.raises(MootcourtError, match=r"doc-0 .* no reference"):
        divide([replace(cases[0], summary=None)], 0, None)
