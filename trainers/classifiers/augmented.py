"""Algorithm 2 of "Adversarially Robust Neural Legal Judgement Systems".

After n_nat natural epochs, each of n_adv epochs rewords a fraction K of the cases afresh and learns
from the union, with the loss L_nat + γ·L_adv. An attack does the rewording or, in the paper's
section 4.2, a round trip through French.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from torch import Tensor

from core.judgment.card import Truth
from core.judgment.folder import fingerprint
from core.judgment.neural.classifier import NeuralClassifier
from core.judgment.neural.network import Network
from core.progress import pinned
from core.text.files import replacing
from trainers.classifiers.hardening import Attack
from trainers.classifiers.method import Run, TrainingExample, TrainingMethod
from trainers.classifiers.natural import Encoded

Reword = Callable[[Run, Sequence[TrainingExample]], Iterator[str]]
"""A rewording of each case, in turn."""


@dataclass(frozen=True)
class Augmented(TrainingMethod):
    reword: Reword | None
    ready: Sequence[tuple[str, Truth]] = ()
    """Adversarial texts and their labels, learned in every hardening epoch."""

    def examples(
        self, run: Run, cases: Sequence[TrainingExample], epoch: int
    ) -> Sequence[TrainingExample]:
        settings = run.settings
        if not settings.hardens_in(epoch):
            return cases
        order = np.random.default_rng([settings.seed, epoch, 1]).permutation(len(cases)).tolist()
        reworded = [(order[n % len(order)], *pair) for n, pair in enumerate(self.ready)]
        if self.reword:
            chosen = order[: max(1, round(settings.share * len(cases)))]
            texts = _reworded(run, self.reword, cases, chosen, epoch)
            reworded += [(index, texts[index], cases[index].label) for index in chosen]

        examples, seen = list(cases), {fingerprint(case.text) for case in cases}
        for index, text, label in reworded:
            if (mark := fingerprint(text)) not in seen:  # No duplicates, as the paper asks.
                seen.add(mark)
                tokens = run.network.encoder.tokenizer.tokenize(text)
                more = TrainingExample.of(run.network, tokens, label, settings.max_chunks)
                examples[index] = replace(
                    examples[index], rewordings=(*examples[index].rewordings, more)
                )
        return examples

    def loss(self, run: Run, batch: Sequence[TrainingExample], epoch: int) -> Tensor:
        natural = Encoded(run, batch).loss()
        rewordings = [more for example in batch for more in example.rewordings]
        return (
            natural + run.settings.gamma * Encoded(run, rewordings).loss()
            if rewordings
            else natural
        )


def _reworded(
    run: Run, reword: Reword, cases: Sequence[TrainingExample], chosen: list[int], epoch: int
) -> dict[int, str]:
    """Each is saved as it is made: the epoch resumes with them, and processes share the work."""
    accelerator, folder = run.accelerator, run.folder / f"epoch-{epoch + 1}"
    folder.mkdir(exist_ok=True)
    files: dict[int, Path] = {index: folder / f"{index}.json" for index in chosen}
    own = chosen[accelerator.process_index :: accelerator.num_processes]
    missing = [index for index in own if not files[index].exists()]
    texts = reword(run, [cases[index] for index in missing])
    for done, index in enumerate(missing, len(own) - len(missing)):
        run.progress(f"Epoch {epoch + 1}, rewording cases", done, len(own))
        with replacing(files[index]) as unfinished:
            unfinished.write_text(json.dumps(next(texts)))
    accelerator.wait_for_everyone()
    return {index: json.loads(file.read_text()) for index, file in files.items()}


@dataclass(frozen=True)
class ByAttack:
    attack: Attack

    def __call__(self, run: Run, cases: Sequence[TrainingExample]) -> Iterator[str]:
        """Against the model as it stood when the epoch began."""
        frozen = Network.of(run.card, run.encoder_folder)
        frozen.freeze_with(run.network.tuned_weights())
        model = NeuralClassifier(run.card, frozen.to(run.accelerator.device))
        for done, case in enumerate(cases):
            check_in = pinned(run.progress, "Attacking training cases", done, len(cases))
            yield self.attack(model, case.text, case.label, check_in)
