"""Tiny encoders, and a made-up corpus that they can learn in a second."""

import random

import torch
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors, trainers
from transformers import BertConfig, BertModel, PreTrainedTokenizerFast, RobertaConfig, RobertaModel

from core.datasets.cases import Case, DataNotes
from core.judgment.config import ModelConfig
from core.progress import ignore_progress
from core.summaries.config import SummarizerConfig
from mootcourt.services.classification import training
from mootcourt.services.datasets.datasets import Data
from mootcourt.services.datasets.samples import sample_cases
from mootcourt.services.models import models as model_service
from mootcourt.services.models import summarizers
from mootcourt.services.storage import artifacts
from mootcourt.services.storage.kinds import Artifact
from mootcourt.services.summaries import summary_training
from trainers.classifiers.settings import TrainingSettings
from trainers.summaries.data import divide
from trainers.summaries.settings import SummarySettings

LABELS = ("calm", "grave")
# Each class has its own half of some synonym pairs, so that a synonym swap can flip a case.
CUES = (["later", "big", "quickly", "began"], ["subsequently", "large", "rapidly", "started"])
FILLER = "the applicant court on a of was and hearing letter to in his judge that".split()
SETTINGS = TrainingSettings(
    epochs=4, learning_rate=3e-3, head_learning_rate=1e-2, device="cpu", combine=False
)
SHAPE = {
    "hidden_size": 32,
    "num_hidden_layers": 2,
    "num_attention_heads": 2,
    "intermediate_size": 64,
    "max_position_embeddings": 130,
    "initializer_range": 0.2,
}


def text(label, words, seed=0):
    rng = random.Random(seed)
    pools = [CUES[label] if place % 4 == 1 else FILLER for place in range(words)]
    return " ".join(rng.choice(pool) for pool in pools) + "."


def cases():
    splits = ["train"] * 120 + ["dev"] * 20 + ["test"] * 20
    return [
        Case(f"case-{n}", text(n % 2, 20 + n % 60, n), str(n % 2), split, ["a", "b"][n // 2 % 2])
        for n, split in enumerate(splits)
    ]


def design(encoder, **changes):
    return ModelConfig(**{"encoder": str(encoder), "chunk_tokens": 40, "overlap": 8} | changes)


def train(
    name, design, settings=SETTINGS, data=None, progress=ignore_progress, replace=False, **more
):
    folder, notes = artifacts.folder_for(Artifact.MODEL, name), DataNotes(name="made up")
    source = Data(data or cases(), notes, LABELS)
    training.train(training.Plan(source, design, settings, **more), folder, replace, progress)
    return model_service.load(name)


def sentence(label, seed):
    words = random.Random(seed).choices(CUES[1] if label else FILLER, k=9)
    return " ".join(words).capitalize() + "."


def summary_cases():
    """A summary is the two "grave" sentences among a document's eight."""
    found = []
    for n in range(48):
        grave = random.Random(n).sample(range(8), 2)
        lines = [sentence(place in grave, 8 * n + place) for place in range(8)]
        summary, split = " ".join(lines[p] for p in sorted(grave)), "train" if n < 40 else "test"
        found.append(Case(f"doc-{n}", " ".join(lines), split=split, summary=summary))
    return found


def train_summarizer(
    name, encoder=None, design=None, start_from=None, progress=ignore_progress, **changes
):
    start = start_from and summarizers.find_folder(start_from)
    shape = (
        SummarizerConfig(encoder=str(encoder), **design or {}) if encoder else SummarizerConfig()
    )
    encoder = encoder or summarizers.find_card(start_from).design.encoder
    usual = {"sentences": 2, "head_learning_rate": 5e-3, "policy_learning_rate": 5e-3}
    usual |= {"reward_encoder": str(encoder)}
    settings = SummarySettings(**usual | changes)
    pairs = divide(summary_cases(), 0, settings.max_cases)
    plan = summary_training.SummaryPlan(pairs, DataNotes(name="made up"), shape, settings, start)
    return summary_training.train(plan, artifacts.folder_for(Artifact.MODEL, name), True, progress)


def _corpus():
    return [*sample_cases().values(), *(case.text for case in cases())]


def save_bert(folder):
    # A trained WordPiece vocabulary differs from run to run, so this one is spelled out.
    letters = sorted(set("".join(_corpus()).lower()) - set(" \n"))
    words = sorted({*FILLER, *CUES[0], *CUES[1]} - set(letters))
    special = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    pieces = [*special, *letters, *(f"##{letter}" for letter in letters), *words]
    backend = Tokenizer(models.WordPiece({p: i for i, p in enumerate(pieces)}, unk_token="[UNK]"))
    backend.add_special_tokens(special)
    backend.normalizer = normalizers.BertNormalizer()
    backend.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    backend.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    config = BertConfig(vocab_size=len(pieces), **SHAPE)
    return _save(folder, backend, "[PAD]", BertModel, config)


def save_roberta(folder):
    backend = Tokenizer(models.BPE())
    backend.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    backend.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0), True, False)
    trainer = trainers.BpeTrainer(
        vocab_size=500,
        special_tokens=["<s>", "<pad>", "</s>", "<mask>"],
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    backend.train_from_iterator(_corpus(), trainer)
    return _save(folder, backend, "<pad>", RobertaModel, RobertaConfig(vocab_size=500, **SHAPE))


def _save(folder, backend, padding, architecture, config):
    PreTrainedTokenizerFast(tokenizer_object=backend, pad_token=padding).save_pretrained(folder)
    torch.manual_seed(0)
    architecture(config).save_pretrained(folder)
    return folder


def save_beside(encoder, architecture, config, folder):
    """Another model on an encoder's tokenizer."""
    tokenizer = PreTrainedTokenizerFast.from_pretrained(encoder, mask_token="[MASK]")
    tokenizer.save_pretrained(folder)
    torch.manual_seed(0)
    architecture(config).save_pretrained(folder)
