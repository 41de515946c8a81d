"""Fast adversarial training: harmful changes, chosen by estimate inside each step.

The loss is the paper's Equation 4, L_nat + γ·L_adv, plus a term for the two answers' divergence
(as in TRADES, Zhang et al. 2019). No text is rebuilt and nothing is searched: the chunks' attention
is recorded once, the changes are estimated from it, and the harmful ones are made. A pass learns
either the guard's changes or unguarded synonyms.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import kl_div, nll_loss, one_hot

from core.encoders.tokens import TokenIds
from core.errors import MootcourtError
from core.judgment.neural.attention_replay import ChunkPass, RecordedChunks, TokenSwap
from trainers.classifiers.method import Run, TrainingExample, TrainingMethod
from trainers.classifiers.natural import Encoded
from trainers.classifiers.swappable import Swappable, TokenSynonyms

# Of a chunk's other words, this share is swapped at random, which costs nothing.
_RANDOM_SHARE = 0.05
_SYNONYM_PASSES = 1 / 3
# An estimate misses what breaking a formula does, so this share of cases is changed at random.
_RANDOM_CASES = 0.3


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
        rng = np.random.default_rng(int(torch.randint(2**31, ())))
        has_changes = any(example.changeable for example in batch)
        if settings.swaps and (not has_changes or rng.random() < _SYNONYM_PASSES):
            vectors = clean.vectors.clone()
            vectors[clean.tuned] = run.network.encoder(self._swapped(run, batch, clean, rng))
            reworded = clean.logits(vectors)
        else:
            reworded = Encoded(run, _changed(run, batch, clean, rng)).logits()
        before, after = clean.logits().log_softmax(-1), reworded.log_softmax(-1)
        divergence = kl_div(after, before, reduction="sum", log_target=True)
        harmed = nll_loss(after, clean.labels, reduction="sum")
        return clean.loss() + settings.gamma * harmed + settings.consistency * divergence

    def _swapped(
        self, run: Run, batch: Sequence[TrainingExample], clean: Encoded, rng: np.random.Generator
    ) -> list[TokenIds]:
        """The tuned chunks, with their swaps made."""
        assert self._synonyms
        settings = run.settings
        every = [chunk for example in batch for chunk in self._synonyms.swappable(example)]
        chunks, directions = [every[index] for index in clean.tuned], _harm(clean)[clean.tuned]
        for _ in range(settings.swap_rounds):
            for some, record in _recorded(run, [chunk.ids for chunk in chunks], directions):
                tried = [
                    chunks[index].sample(salience, rng)
                    for index, salience in zip(some, record.salience, strict=True)
                ]
                count = -(-settings.swaps // settings.swap_rounds)
                for index, swaps, gains in zip(some, tried, record.gains(tried), strict=True):
                    chunks[index] = chunks[index].with_best(swaps, gains, count)
        return [_with_random(chunk, rng) for chunk in chunks]


def _changed(
    run: Run, batch: Sequence[TrainingExample], clean: Encoded, rng: np.random.Generator
) -> list[TrainingExample]:
    """Each case with every change that harms it, or with some at random."""
    is_aimed = rng.random(len(batch)) >= _RANDOM_CASES
    every = [(case, *own) for case, e in enumerate(batch) for own in _swaps_by_chunk(run, e)]
    wanted = [index for index in clean.tuned if is_aimed[every[index][0]] and every[index][1]]
    gains = [np.zeros(len(e.changeable.options) if e.changeable else 0) for e in batch]
    for some, record in _recorded(run, [clean.chunks[i] for i in wanted], _harm(clean)[wanted]):
        cases, owners, swaps = zip(*(every[wanted[place]] for place in some), strict=True)
        for case, numbers, found in zip(cases, owners, record.gains(swaps), strict=True):
            np.add.at(gains[case], numbers, found)
    changed = []
    for example, own, aims in zip(batch, gains, is_aimed, strict=True):
        if case := example.changeable:
            ids = case.with_best(own) if aims else case.at_random(rng)
            example = replace(example, chunks=run.network.chunks(ids)[: run.settings.max_chunks])
        changed.append(example)
    return changed


def _swaps_by_chunk(
    run: Run, example: TrainingExample
) -> Iterator[tuple[list[int], list[TokenSwap]]]:
    """The edits that start in each chunk, and the number of each one's change."""
    if not (case := example.changeable):
        yield from [([], [])] * len(example.chunks)
        return
    edits = [(n, splice) for n, option in enumerate(case.options) for splice in option.splices]
    for start, end in run.network.design.windows(len(case.ids))[: len(example.chunks)]:
        inside = [
            (n, s) for n, s in edits if start <= s.first < end or s.first == end == len(case.ids)
        ]
        yield (
            [number for number, _ in inside],
            [TokenSwap(a - start, min(b, end) - start, ids.tolist()) for _, (a, b, ids) in inside],
        )


def _recorded(
    run: Run, chunks: Sequence[TokenIds], directions: Tensor
) -> Iterator[tuple[list[int], RecordedChunks]]:
    encoder = run.network.encoder.eval()
    for some in encoder.batches(chunks):
        yield some, RecordedChunks(ChunkPass(encoder, [chunks[i] for i in some]), directions[some])
    encoder.train(run.settings.dropout)


def _harm(clean: Encoded) -> Tensor:
    """The way that each chunk's vector must move to lower its label's log-odds. Among several
    questions, those that are nearest to a wrong answer count most."""
    vectors = clean.vectors.detach().requires_grad_()
    logits = clean.logits(vectors)
    is_label = one_hot(clean.labels, logits.shape[1]).bool()
    against = logits.masked_fill(is_label, -torch.inf).logsumexp(-1) - logits[is_label]
    return torch.autograd.grad(against.view(clean.cases, -1).logsumexp(1).sum(), vectors)[0]


def _with_random(chunk: Swappable, rng: np.random.Generator) -> TokenIds:
    swaps = [word.pick(rng, 1)[0] for word in chunk.words if rng.random() < _RANDOM_SHARE]
    return chunk.with_best(swaps, [1.0] * len(swaps), len(swaps)).ids
