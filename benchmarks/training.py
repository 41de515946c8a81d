"""An epoch of training beside a plain padded loop, and an adversarial one beside TextAttack's."""

import tempfile
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import torch
from accelerate import Accelerator
from torch.nn.functional import cross_entropy
from transformers import AutoModel, AutoModelForSequenceClassification, AutoTokenizer

from benchmarks.support.cases import corpus_parser, echr_cases
from benchmarks.support.measuring import seconds
from benchmarks.support.peer import greedy_attack, import_textattack
from core.attacks.recipes import Synonyms
from core.datasets.cases import Case
from core.encoders.hub import pretrained_folder
from core.judgment.config import ModelConfig
from core.judgment.neural.network import Network
from core.progress import ignore_progress
from mootcourt.services.classification.hardening import method_for
from mootcourt.services.models import models
from trainers.classifiers.hardening import Hardening
from trainers.classifiers.method import Run, TrainingExample
from trainers.classifiers.settings import TrainingSettings
from trainers.classifiers.task import fit


def example(network: Network, case: Case, max_chunks: int | None) -> TrainingExample:
    tokens = network.encoder.tokenizer.tokenize(case.text)
    return TrainingExample.of(network, tokens, int(case.required_label()), max_chunks)


def our_epoch(design: ModelConfig, cases: Sequence[Case], **changes: Any) -> float:
    settings = TrainingSettings(
        epochs=1, natural_epochs=0, device="cpu", changes="unguarded", **changes
    )
    folder, card = pretrained_folder(design.encoder), models.find_card(models.DEFAULT_MODEL)
    network = Network(design, folder, 2)
    examples = [example(network, c, settings.max_chunks) for c in cases]
    dev = [example(network, Case("", "Dismissed.", "0"), None)]
    with tempfile.TemporaryDirectory() as scratch:
        card = card.model_copy(update={"design": design})
        run = Run(
            network, card, folder, settings, Accelerator(cpu=True), Path(scratch), ignore_progress
        )
        return seconds(lambda: fit(run, method_for(settings, Hardening()), examples, dev))


def plain_epoch(design: ModelConfig, cases: Sequence[Case]) -> float:
    """The same adapter, head and chunks, as a tutorial would train them: every case of a batch
    padded to its longest, in full chunks, through the whole of Hugging Face's model."""
    folder, settings = pretrained_folder(design.encoder), TrainingSettings()
    network = Network(design, folder, 2)
    backbone, padding = network.encoder.backbone, network.encoder.padding
    backbone.encoder.layer.append(network.encoder.last_layer)
    assert len(backbone.encoder.layer) == len(AutoModel.from_pretrained(folder).encoder.layer)
    optimizer = torch.optim.Adam([w for w in network.eval().parameters() if w.requires_grad])
    examples = [example(network, c, settings.max_chunks) for c in cases]

    def epoch() -> None:
        for first in range(0, len(examples), settings.batch_size):
            batch = examples[first : first + settings.batch_size]
            ids = torch.full(
                (len(batch), max(len(e.chunks) for e in batch), design.chunk_tokens + 2), padding
            )
            for row, example in enumerate(batch):
                for place, chunk in enumerate(example.chunks):
                    tokens = network.encoder.opening + chunk.tolist() + network.encoder.closing
                    ids[row, place, : len(tokens)] = torch.tensor(tokens)
            flat = ids.flatten(0, 1)
            vectors = backbone(flat, attention_mask=(flat != padding).long())[0][:, 0].unflatten(
                0, ids.shape[:2]
            )
            logits = network.head([v[: len(e.chunks)] for v, e in zip(vectors, batch, strict=True)])
            torch.autograd.backward(cross_entropy(logits, torch.tensor([e.label for e in batch])))
            optimizer.step()
            optimizer.zero_grad()

    return seconds(epoch)


def peer_epoch(design: ModelConfig, cases: Sequence[Case]) -> float:
    """TextAttack's Trainer, which takes only a flat model, attacking every case once."""
    import_textattack()
    from textattack import Trainer, TrainingArgs
    from textattack.datasets import Dataset
    from textattack.models.wrappers import HuggingFaceModelWrapper

    folder = pretrained_folder(design.encoder)
    torch.manual_seed(0)
    model = AutoModelForSequenceClassification.from_pretrained(folder).eval()
    wrapper = HuggingFaceModelWrapper(model, AutoTokenizer.from_pretrained(folder))
    # Labelled as the model answers, or TextAttack would skip the cases that it gets wrong.
    texts = [case.text for case in cases]
    rows = list(zip(texts, wrapper(texts).argmax(-1).tolist(), strict=True))
    data = Dataset(rows, input_columns=("text",))  # Its Trainer fails on the default, a list.
    attack = greedy_attack(wrapper, Synonyms(count=20, min_cosine=0.7), TrainingSettings().swaps)
    with tempfile.TemporaryDirectory() as scratch:
        arguments = TrainingArgs(
            num_epochs=1,
            num_clean_epochs=0,
            num_train_adv_examples=1.0,
            per_device_train_batch_size=len(cases),
            output_dir=scratch,
            save_last=False,
        )
        trainer = Trainer(
            wrapper, "classification", attack, data, Dataset([("Dismissed.", 0)]), arguments
        )
        return seconds(trainer.train)


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("--encoder", default="minilm-l3")
    parser.add_argument("--cases", type=int, default=32)
    parser.add_argument("--peer", action="store_true", help="also TextAttack's Trainer, on 8 cases")
    given = parser.parse_args()
    design = ModelConfig(encoder=given.encoder).resolved()
    cases = list(islice(echr_cases(given.echr, "train", 1, 10**6), given.cases))
    our_epoch(design, cases[:1], method="adversarial")  # Pays for imports and the synonym table.

    natural, plain = our_epoch(design, cases), plain_epoch(design, cases)
    print(
        f"natural: {natural:.1f} s; plain loop: {plain:.1f} s ({plain / natural:.1f} times)",
        flush=True,
    )
    adversarial = our_epoch(design, cases, method="adversarial")
    print(
        f"adversarial: {adversarial:.1f} s ({adversarial / natural:.1f} natural epochs)", flush=True
    )
    if given.peer:
        flat = design.model_copy(update={"architecture": "flat", "keep": "first", "lora_rank": 0})
        network = Network(flat, pretrained_folder(flat.encoder), 2)
        # Cut to what the model reads, so that the peer ranks no word in vain.
        few = [replace(c, text=example(network, c, 1).text) for c in cases[:8]]
        ours, peer = our_epoch(flat, few, method="adversarial"), peer_epoch(flat, few)
        print(f"8 cases, flat: {ours:.1f} s; TextAttack: {peer:.0f} s ({peer / ours:.0f} times)")


if __name__ == "__main__":
    main()
