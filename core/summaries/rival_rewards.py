"""The rewards that the paper compares its own with, beside plain ROUGE-L."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize

from core.encoders.pretrained import Pretrained
from core.encoders.tokens import TokenIds
from core.summaries.encoder import SentenceEncoder
from core.summaries.source import Numbers, Picks, Source

_SHORTEST_MASKED_WORD = 4
_MASKINGS = 2


class BertScore:
    """DSR's reward (Li et al. 2019): BERTScore's F1, with each sentence encoded alone."""

    def __init__(self, source: Source, reference: Source, encoder: SentenceEncoder) -> None:
        wanted = torch.cat(_token_vectors(reference, encoder))
        cosines = [tokens @ wanted.T for tokens in _token_vectors(source, encoder)]
        self._tokens = np.array([len(found) for found in cosines])
        self._precision = np.array([found.amax(1).sum().item() for found in cosines])
        self._recall = torch.stack([found.amax(0) for found in cosines]).cpu().numpy()

    def __call__(self, extracts: Picks) -> dict[str, Numbers]:
        precision = self._precision[extracts].sum(1) / self._tokens[extracts].sum(1)
        recall = self._recall[extracts].max(1).mean(1)
        return {"reward": 2 * precision * recall / (precision + recall)}


@torch.no_grad()
def _token_vectors(source: Source, encoder: SentenceEncoder) -> list[Tensor]:
    """Without the special tokens, unless a sentence has no others."""
    chunks, found = encoder.chunks(source.normal_lines), {}
    for batch, states in encoder.in_batches(chunks, lambda c: encoder.hidden(*encoder.embed(c))):
        for index, row in zip(batch, states, strict=True):
            found[index] = normalize(row[len(encoder.opening) :][: max(1, len(chunks[index]))])
    return [found[index] for index in range(len(chunks))]


class Blanc:
    """BLANC-help (Vasilyev et al. 2020): the share of a document's masked words that a language
    model recovers after the summary, less the share after a filler of the same length."""

    def __init__(self, source: Source, model: Pretrained) -> None:
        self._model, self._room = model, model.max_chunk_tokens // 2
        self._sentences = model.tokenizer.pieces(source.normal_lines)
        self._filler = model.tokenizer.pieces(["."])[0][:1]
        tokens = model.tokenizer.tokenize(source.text)
        is_long, self._questions = tokens.ends - tokens.starts >= _SHORTEST_MASKED_WORD, []
        for start in range(0, len(tokens.ids), self._room):
            passage = slice(start, start + self._room)
            places = np.flatnonzero(is_long[passage])
            turns = range(min(_MASKINGS, len(places)))
            self._questions += [(tokens.ids[passage], places[turn::_MASKINGS]) for turn in turns]
        self._known: dict[tuple[int, ...], float] = {}

    def __call__(self, extracts: Picks) -> dict[str, Numbers]:
        gains = []
        for extract in np.sort(extracts):
            summary = [token for index in extract for token in self._sentences[index]][: self._room]
            gains.append(self._recovered(summary) - self._recovered(self._filler * len(summary)))
        return {"reward": np.array(gains)}

    @torch.no_grad()
    def _recovered(self, before: Sequence[int]) -> float:
        if (key := tuple(before)) not in self._known:
            hits = sum(self._hits(before, *question) for question in self._questions)
            self._known[key] = hits / max(1, sum(len(places) for _, places in self._questions))
        return self._known[key]

    def _hits(self, before: Sequence[int], passage: TokenIds, places: Picks) -> int:
        model, masked = self._model, passage.copy()
        assert model.mask is not None
        masked[places] = model.mask
        states = model.hidden(*model.embed([np.append(np.array(before, np.int32), masked)]))[0]
        guesses = model.predict_tokens(states[len(model.opening) + len(before) + places]).argmax(1)
        return int((guesses.cpu().numpy() == passage[places]).sum())
