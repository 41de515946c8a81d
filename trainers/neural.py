"""From training data to a neural model's folder, under any method's loss."""

from pathlib import Path

import torch

from core.judgment.card import Card, TrainingRecord
from core.judgment.design import Design
from core.judgment.folder import write_model
from core.judgment.hardware import choose_device, describe_device
from core.judgment.hub import pretrained_folder
from core.judgment.metrics import fit_temperature
from core.judgment.network import Network
from core.progress import Progress
from trainers.data import Split, TrainingData, refuse_collapse
from trainers.loop import Example, Loss, fit
from trainers.settings import TrainingSettings


def train_neural(
    data: TrainingData,
    design: Design,
    loss: Loss,
    settings: TrainingSettings,
    folder: Path,
    checkpoint_file: Path,
    progress: Progress,
) -> None:
    device = choose_device(settings.device)
    encoder = pretrained_folder(design.encoder, progress=progress)
    torch.manual_seed(settings.seed)
    network = Network(design, encoder, len(data.labels)).to(device)

    def examples(split: Split) -> list[Example]:
        tokenized = []
        for done, (text, label) in enumerate(zip(split.texts, split.truth, strict=True)):
            progress("Tokenizing", done, len(split.texts))
            ids = network.encoder.tokenizer.tokenize(text).ids
            tokenized.append(Example(network.chunks(ids), int(label)))
        return tokenized

    train, dev = examples(data.train), examples(data.dev)
    state = fit(network, loss, train, dev, settings, checkpoint_file, progress)
    logits = state.best_logits.numpy()
    refuse_collapse(data, logits.argmax(-1))
    card = Card(
        design=design,
        # A hub snapshot's folder is named after its commit. An adapter fits no other weights.
        encoder_revision=None if Path(design.encoder).is_absolute() else encoder.name,
        labels=data.labels,
        temperature=fit_temperature(logits, data.dev.truth),
        data=data.notes,
        training=TrainingRecord(
            cases=len(train),
            data_sha256=data.sha256,
            settings=settings.model_dump(),
            dev_macro_f1=state.dev_scores,
            seconds=round(state.seconds),
            hardware=describe_device(device),
        ),
    )
    write_model(folder, card, {name: weight.numpy() for name, weight in state.best_weights.items()})
