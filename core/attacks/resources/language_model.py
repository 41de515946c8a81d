"""A masked language model, asked about one word in the middle of a short passage."""

import heapq
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from transformers import AutoModelForMaskedLM

from core.encoders.hardware import choose_device
from core.encoders.hub import pretrained_folder
from core.encoders.pretrained import Pretrained
from core.progress import Progress
from core.text.edits import Span

_TOKENS_EACH_SIDE = 100
_MOST_PIECES = 3


class MaskedLanguageModel:
    def __init__(self, source: str, revision: str | None, progress: Progress) -> None:
        folder = pretrained_folder(source, revision, progress)
        self._model = Pretrained(folder, AutoModelForMaskedLM).to(choose_device())
        self._tokenizer = self._model.requires_grad_(False).tokenizer
        assert self._model.mask is not None
        self._gap = [self._model.mask]

    def likelihoods(self, before: str, after: str, words: Sequence[str]) -> list[float]:
        """Each word's log-probability in the gap; for several pieces, by filling them in turn."""
        pieces = self._tokenizer.pieces(words)
        steps = [
            [
                (tuple(ids[:known] + self._gap * (len(ids) - known)), known)
                for known in range(len(ids))
            ]
            for ids in pieces
        ]
        gaps = list(dict.fromkeys(gap for word in steps for gap, _ in word))
        scores = dict(zip(gaps, self._predict(before, gaps, after), strict=True))
        return [
            sum(float(scores[gap][known, ids[known]]) for gap, known in word)
            for ids, word in zip(pieces, steps, strict=True)
        ]

    def suggest(self, before: str, word: str | None, after: str, count: int) -> list[str]:
        """Likely words for the gap or, as in BERT-Attack, for the pieces of a word left in it."""
        middle = self._tokenizer.pieces([word])[0] if word else self._gap
        if len(middle) > _MOST_PIECES:
            return []
        # A beam of `count`, where all combinations of the pieces would be `count` to their number.
        beam: list[tuple[float, list[int]]] = [(0.0, [])]
        for scores in self._predict(before, [middle], after)[0]:
            best = list(zip(*(part.tolist() for part in scores.topk(count)), strict=True))
            longer = (
                (total + score, [*ids, piece]) for total, ids in beam for score, piece in best
            )
            beam = heapq.nlargest(count, longer)
        words = (self._tokenizer.backend.decode(ids).strip() for _, ids in beam)
        return [word for word in dict.fromkeys(words) if word.isalpha()]

    def _predict(self, before: str, gaps: Sequence[Sequence[int]], after: str) -> list[Tensor]:
        """For each filling of the gap, the log-probabilities at each of its places."""
        # The stand-in keeps the spacing of the text after it, and shields a number there from
        # being taken for a paragraph's.
        tokens = self._tokenizer.tokenize(f"{before}of{after}")
        (first,), (end,) = tokens.ranges([Span(len(before), len(before) + 2)])
        left, right = tokens.ids[:first][-_TOKENS_EACH_SIDE:], tokens.ids[end:][:_TOKENS_EACH_SIDE]
        rows = [np.concatenate([left, gap, right]) for gap in gaps]
        hidden = self._model.hidden(*self._model.embed(rows))[
            :, len(self._model.opening) + len(left) :
        ]
        places = torch.cat([states[: len(gap)] for states, gap in zip(hidden, gaps, strict=True)])
        return list(
            self._model.predict_tokens(places)
            .log_softmax(-1)
            .cpu()
            .split([len(gap) for gap in gaps])
        )
