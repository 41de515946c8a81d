"""Fast adversarial training: synonym swaps chosen by gradient inside each step.

The loss is the paper's Equation 4, L_nat + γ·L_adv, plus a term for the two answers' divergence
(as in TRADES, Zhang et al. 2019). No text is rebuilt and nothing is searched: each round records
the chunks' attention once, estimates a sample of swaps from it, and makes the most harmful.
"""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import kl_div, one_hot

from core.encoders.tokens import TokenIds
from core.errors import MootcourtError
from core.judgment.neural.attention_replay import ChunkPass, RecordedChunks
from trainers.classifiers.method import Run, TrainingExample, TrainingMethod
from trainers.classifiers.natural import Encoded
from trainers.classifiers.swappable import Swappable, TokenSynonyms

# Of a chunk's other words, this share is swapped at random, which costs nothing.
_RANDOM_SHARE = 0.05


class Adversarial(TrainingMethod):
    _synonyms: TokenSynonyms | None = None

    def examples(
        self, run: Run, cases: Sequence[TrainingExample], epoch: int
    ) -> Sequence[TrainingExample]:
        if not run.network.encoder.shows_attention:
            raise MootcourtError("Swaps cannot be estimated on this encoder: use algorithm-2.")
        self._synonyms = self._synonyms or TokenSynonyms(run.network)
        return cases

    def loss(self, run: Run, batch: Sequence[TrainingExample], epoch: int) -> Tensor:
        clean, settings = Encoded(run, batch), run.settings
        if not settings.hardens_in(epoch):
            return clean.loss()
        vectors = clean.vectors.clone()
        vectors[clean.tuned] = run.network.encoder(self._attack(run, batch, clean))
        reworded, original = clean.logits(vectors), clean.logits().detach()
        divergence = kl_div(
            reworded.log_softmax(-1), original.log_softmax(-1), reduction="sum", log_target=True
        )
        return (
            clean.loss() + settings.gamma * clean.loss(vectors) + settings.consistency * divergence
        )

    def _attack(self, run: Run, batch: Sequence[TrainingExample], clean: Encoded) -> list[TokenIds]:
        """The tuned chunks, with their swaps made."""
        assert self._synonyms
        encoder, settings = run.network.encoder, run.settings
        rng = np.random.default_rng(int(torch.randint(2**31, ())))
        every = [chunk for example in batch for chunk in self._synonyms.swappable(example)]
        chunks, directions = [every[index] for index in clean.tuned], _harm(clean)[clean.tuned]

        encoder.eval()
        for _ in range(settings.swap_rounds):
            for some in encoder.batches([chunk.ids for chunk in chunks]):
                made = ChunkPass(encoder, [chunks[index].ids for index in some])
                record = RecordedChunks(made, directions[some])
                tried = [
                    chunks[index].sample(salience, rng)
                    for index, salience in zip(some, record.salience, strict=True)
                ]
                count = -(-settings.swaps // settings.swap_rounds)
                for index, swaps, gains in zip(some, tried, record.gains(tried), strict=True):
                    chunks[index] = chunks[index].with_best(swaps, gains, count)
        encoder.train(settings.dropout)
        return [_with_random(chunk, rng) for chunk in chunks]


def _harm(clean: Encoded) -> Tensor:
    """The way that each chunk's vector must move to lower its label's log-odds."""
    vectors = clean.vectors.detach().requires_grad_()
    logits = clean.logits(vectors)
    is_label = one_hot(clean.labels, logits.shape[1]).bool()
    against = logits.masked_fill(is_label, -torch.inf).logsumexp(-1) - logits[is_label]
    return torch.autograd.grad(against.sum(), vectors)[0]


def _with_random(chunk: Swappable, rng: np.random.Generator) -> TokenIds:
    swaps = [word.pick(rng, 1)[0] for word in chunk.words if rng.random() < _RANDOM_SHARE]
    return chunk.with_best(swaps, [1.0] * len(swaps), len(swaps)).ids
