"""The least that a model needs: its labels, and a function from texts to logits."""

import copy
import hashlib
import re
import threading
import time
from collections.abc import Sequence
from typing import Self

import numpy as np
from cachetools import LRUCache

from core.errors import MootcourtError
from core.judgment.card import Card
from core.judgment.scores import Mask, Scores
from core.progress import Progress, ignore_progress
from core.text.edits import Edit, Span, apply_edits
from core.text.normalise import as_given

Answer = Scores | MootcourtError
"""A text's logits, or why it has none."""

_ANSWERS_KEPT, _TEXTS_AT_A_TIME = 50_000, 32
_PASSAGE = re.compile(r"\S+(?:\s+\S+){0,99}")


class BlackBox:
    is_on_gpu = False
    repeats = 0
    """How often both sides of a flip are asked again."""

    def __init__(self, card: Card) -> None:
        self.card, self.seconds_a_text = card, 0.1
        self._begin()

    def ask(self, texts: Sequence[str], repetition: int) -> Sequence[Answer]:
        raise NotImplementedError

    def span_read(self, text: str) -> Span:
        return Span(len(text) - len(text.lstrip()), len(text.rstrip()))

    def renewed(self) -> Self:
        """For another run, since what is behind it may have changed."""
        twin = copy.copy(self)
        twin._begin()
        return twin

    def score(self, texts: Sequence[str]) -> Scores:
        return self.score_counting(texts)[0]

    def score_counting(self, texts: Sequence[str]) -> tuple[Scores, int]:
        """Also how many of the texts were new to this run. Only those are asked."""
        given = list(map(self._given, texts))
        keys = [hashlib.sha256(text.encode()).digest() for text in given]
        with self._lock:
            answers = {key: self._known[key] for key in keys if key in self._known}
        if new := {key: text for key, text in zip(keys, given, strict=True) if key not in answers}:
            started = time.perf_counter()
            answers |= dict(zip(new, self.ask(list(new.values()), 0), strict=True))
            self.seconds_a_text = (time.perf_counter() - started) / len(new)
            with self._lock:
                self._known.update(answers)
        return self._scores([answers[key] for key in keys]), len(new)

    def score_again(self, texts: Sequence[str]) -> Scores:
        given = list(map(self._given, texts))
        return np.array([self._scores(self.ask(given, n + 1)) for n in range(self.repeats)])

    def read(self, text: str, progress: Progress = ignore_progress) -> BlackBoxReading:
        return BlackBoxReading(self, text, progress)

    def estimator(self) -> None:
        """It shows nothing but its answers."""

    def _begin(self) -> None:
        self._known: LRUCache[bytes, Answer] = LRUCache(_ANSWERS_KEPT)
        self._lock = threading.Lock()

    def _given(self, text: str) -> str:
        return as_given(self.card.data.rule.apply(text)).text

    def _scores(self, answers: Sequence[Answer]) -> Scores:
        for answer in answers:
            if isinstance(answer, MootcourtError):
                raise MootcourtError(str(answer))
        return self.card.scores(np.array(answers))


class BlackBoxReading:
    def __init__(self, model: BlackBox, text: str, progress: Progress) -> None:
        self._model, self._text, self._progress, self.passes = model, text, progress, 0
        self._span = model.span_read(model.card.data.rule.apply(text))
        self.scores: Scores = self.score_edits([[]])[0]

    @property
    def passages(self) -> list[Span]:
        return [Span(*found.span()) for found in _PASSAGE.finditer(self._text, *self._span)]

    def reads(self, spans: Sequence[Span]) -> Mask:
        starts, ends = np.array(spans, int).reshape(-1, 2).T
        return np.asarray((starts < self._span.end) & (self._span.start < ends))

    def score_edits(self, variants: Sequence[Sequence[Edit]]) -> Scores:
        rows = [np.empty((0, len(self._model.card.labels)))]
        for first in range(0, len(variants), _TEXTS_AT_A_TIME):
            self._progress("Asking the model", first, len(variants))
            some = variants[first : first + _TEXTS_AT_A_TIME]
            scores, asked = self._model.score_counting([apply_edits(self._text, e) for e in some])
            rows.append(scores)
            self.passes += asked
        return np.concatenate(rows)

    def seconds_to_delete(self, spans: Sequence[Span]) -> float:
        return self._model.seconds_a_text * len(spans)
