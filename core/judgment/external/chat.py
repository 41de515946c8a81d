"""A chat model as a classifier. It pays for no answer twice, and keeps to a budget."""

import hashlib
import math
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from threading import Lock

import numpy as np

from core.disk_cache import DiskCache
from core.errors import ModelUnreachable, MootcourtError
from core.judgment.card import Card
from core.judgment.designs import ChatDesign
from core.judgment.external.black_box import Answer, BlackBox
from core.judgment.external.chat_server import TOO_LONG, ChatServer, OptionRefused, Reply
from core.judgment.external.replies import logits_of, messages

KEPT = "Any answers so far are kept for the next try."

_ANSWERS = "answers.sqlite"
# A context's size is a power of two. A count of tokens this near to one may be a cut case's.
_SMALLEST_CONTEXT, _NEAR = 1024, 0.02
_PADDING = " and so on" * 20


@dataclass
class _Run:
    requests: int = 0
    failure: str | None = None
    """Once the server has failed, the requests that are waiting are not sent."""
    longest_whole: int = 0
    lock: Lock = field(default_factory=Lock)


class ChatClassifier(BlackBox):
    repeats = 2

    def __init__(self, card: Card, folder: Path) -> None:
        super().__init__(card)
        assert isinstance(card.design, ChatDesign)
        self._design, self._file, self._server = (
            card.design,
            folder / _ANSWERS,
            ChatServer(card.design),
        )
        self._pool = ThreadPoolExecutor(card.design.concurrency, "mootcourt-chat")

    def ask(self, texts: Sequence[str], repetition: int) -> list[Answer]:
        return list(self._pool.map(partial(self._answer, repetition), texts))

    def _begin(self) -> None:
        super()._begin()
        self._run = _Run()

    def _answer(self, repetition: int, text: str) -> Answer:
        """Only a digest of the request is stored, with the logits."""
        design = self._design
        request = design.url, design.remote_model, self._messages(text), repetition
        key = hashlib.sha256(repr(request).encode()).digest()
        with closing(DiskCache[bytes](self._file, "answers_1")) as stored:
            if found := stored.find([key]):
                return np.frombuffer(found[key])
            try:
                reply = self._whole_reply(text)
                logits = logits_of(reply.text, reply.tokens, self.card.labels).astype(float)
            except OptionRefused:
                raise
            except MootcourtError as error:
                return error
            stored.add([(key, logits.tobytes())])
        return logits

    def _whole_reply(self, text: str) -> Reply:
        """Some servers cut a long prompt without a word. Their count of its tokens shows it."""
        if (words := len(text.split())) > (self._design.max_words or math.inf):
            raise MootcourtError(TOO_LONG)
        reply = self._send(text)
        if (tokens := reply.prompt_tokens) and tokens >= _SMALLEST_CONTEXT * (1 - _NEAR):
            is_near = abs(tokens / 2 ** round(math.log2(tokens)) - 1) < _NEAR
            if tokens >= words and is_near and tokens > self._run.longest_whole:
                longer = self._send(text + _PADDING).prompt_tokens or 0
                self._run.longest_whole = max(
                    self._run.longest_whole, longer - 1 if longer > tokens else 0
                )
            if tokens < words or (is_near and tokens > self._run.longest_whole):
                raise MootcourtError(TOO_LONG)
        return reply

    def _messages(self, text: str) -> list[dict[str, str]]:
        return messages(self._design.prompt, self.card.data.question, self.card.labels, text)

    def _send(self, text: str) -> Reply:
        run = self._run
        with run.lock:
            run.requests += 1
            if run.requests > self._design.max_requests:
                run.failure = (
                    f"This run has used its budget of {self._design.max_requests:,} requests."
                )
        if not run.failure:
            try:
                return self._server.send(self._messages(text))
            except ModelUnreachable as error:
                run.failure = str(error)
        raise ModelUnreachable(f"{run.failure} {KEPT}")
