"""All that a recipe can be built from, each part read or loaded when it is first needed."""

import hashlib
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from core.assets import ASSETS
from core.attacks.levels import Portion, is_in
from core.attacks.resources import wordlists
from core.attacks.resources.phrasebook import Phrasebook
from core.attacks.resources.protected import ProtectedWords
from core.attacks.resources.stock import StockSentences
from core.attacks.resources.synonyms import SHIPPED_TABLE
from core.attacks.resources.thesaurus import Thesaurus
from core.attacks.resources.universal_encoder import UniversalEncoder
from core.progress import Progress

if TYPE_CHECKING:
    from core.attacks.resources.language_model import MaskedLanguageModel
    from core.attacks.resources.minilm_encoder import MiniLMEncoder

LoadOnce = Callable[[Hashable, Callable[[Progress], Any]], Any]
"""Gives the model with this key, and builds it only if it is not in memory."""

_USERS_MAY_EXTEND = (
    wordlists.LEGAL_TERMS,
    wordlists.THESAURUS,
    wordlists.PHRASES,
    wordlists.REFUSED_SWAPS,
)
_SHIPPED_ONLY = (wordlists.FUNCTION_WORDS, wordlists.SPELLINGS, wordlists.STOCK_SENTENCES)


@dataclass(frozen=True)
class GuardLists:
    protected: ProtectedWords
    thesaurus: Thesaurus
    phrasebook: Phrasebook
    spellings: dict[str, str]
    stock: StockSentences
    refused: set[tuple[str, str]]


@dataclass(frozen=True)
class Library:
    own_lists: Path
    """The folder in which a user adds to the shipped lists."""
    universal_encoder: str
    """Its address or folder."""
    load_once: LoadOnce
    ticked_sentences: Sequence[str] = ()
    """Those of the model's corpus that a researcher found immaterial."""
    portion: Portion = "all"

    def digest(self) -> str:
        """Covers the user's additions, so a result says which lists it was made with."""
        ticked = "\n".join(self.ticked_sentences).encode()
        return hashlib.sha256(_lists_digest(self.own_lists) + ticked).hexdigest()

    def guard_lists(self) -> GuardLists:
        return _guard_lists(self.own_lists, _lists_digest(self.own_lists), self.portion)

    def own_sentences(self) -> list[str]:
        return [s for number, s in enumerate(self.ticked_sentences) if is_in(self.portion, number)]

    def language_model(self, source: str, revision: str | None = None) -> MaskedLanguageModel:
        def build(progress: Progress) -> MaskedLanguageModel:
            from core.attacks.resources.language_model import MaskedLanguageModel  # Needs PyTorch.

            return MaskedLanguageModel(source, revision, progress)

        model: MaskedLanguageModel = self.load_once(source, build)
        return model

    def sentence_encoder(self, name: str) -> UniversalEncoder | MiniLMEncoder:
        def build(progress: Progress) -> UniversalEncoder | MiniLMEncoder:
            if name == "use":
                return UniversalEncoder(self.universal_encoder)
            from core.attacks.resources.minilm_encoder import MiniLMEncoder  # Needs PyTorch.

            return MiniLMEncoder(progress)

        encoder: UniversalEncoder | MiniLMEncoder = self.load_once(
            (name, self.universal_encoder), build
        )
        return encoder


def _files(name: str, own_lists: Path) -> list[Path]:
    return [file for file in (ASSETS / name, own_lists / name) if file.is_file()]


def _lists_digest(own_lists: Path) -> bytes:
    files = (file for name in _USERS_MAY_EXTEND for file in _files(name, own_lists))
    return hashlib.sha256(b"\0".join([_shipped_digest(), *map(Path.read_bytes, files)])).digest()


@cache
def _shipped_digest() -> bytes:
    files = [SHIPPED_TABLE, *(ASSETS / name for name in _SHIPPED_ONLY)]
    return hashlib.sha256(b"\0".join(map(Path.read_bytes, files))).digest()


@lru_cache(maxsize=3)
def _guard_lists(own_lists: Path, digest: bytes, portion: Portion) -> GuardLists:
    """Read again whenever the `digest` changes."""
    return GuardLists(
        ProtectedWords(_files(wordlists.LEGAL_TERMS, own_lists)),
        Thesaurus(_files(wordlists.THESAURUS, own_lists)),
        Phrasebook(_files(wordlists.PHRASES, own_lists), portion),
        wordlists.american_spellings(),
        StockSentences.read(ASSETS / wordlists.STOCK_SENTENCES, portion),
        wordlists.refused_swaps(_files(wordlists.REFUSED_SWAPS, own_lists)),
    )
