"""The substitutes and constraints that a recipe names, with the models and lists they need."""

import hashlib
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from core.assets import ASSETS
from core.attacks.constraints.base import (
    Constraint,
    PartOfSpeech,
    SentenceEncoder,
    SentenceSimilarity,
)
from core.attacks.constraints.guard import (
    LANGUAGE_MODEL,
    ProtectedWordGuard,
    RefusedSwapGuard,
    WordingGuard,
)
from core.attacks.recipes import Recipe, Suggestions, Synonyms, Typos
from core.attacks.resources.protected import ProtectedWords
from core.attacks.resources.synonyms import SHIPPED_TABLE, shipped_synonyms
from core.attacks.resources.thesaurus import Thesaurus
from core.attacks.resources.universal_encoder import UniversalEncoder
from core.attacks.resources.wordlists import (
    FUNCTION_WORDS,
    LEGAL_TERMS,
    REFUSED_SWAPS,
    THESAURUS,
    refused_swaps,
)
from core.attacks.settings import AttackSettings
from core.attacks.transformations.typos import TypoSource
from core.attacks.transformations.words import (
    Source,
    SuggestionSource,
    SynonymSource,
    ThesaurusSource,
)
from core.progress import Progress
from mootcourt.services.home import Environment, home
from mootcourt.services.loading import load_once

if TYPE_CHECKING:
    from core.attacks.resources.language_model import MaskedLanguageModel


def source_for(recipe: Recipe, settings: AttackSettings, progress: Progress) -> Source:
    match recipe.substitutes:
        case Synonyms() as limits:
            if limits.thesaurus and recipe.guard:
                return ThesaurusSource(_guard_lists(word_lists_digest())[1])
            return SynonymSource(shipped_synonyms(), limits)
        case Suggestions() as limits:
            return SuggestionSource(_language_model(limits.model, None, progress).suggest, limits)
        case Typos(count=count):
            return TypoSource(count, settings.seed)


def constraints_for(
    recipe: Recipe, settings: AttackSettings, progress: Progress
) -> list[Constraint]:
    """In order of cost."""
    constraints: list[Constraint] = []
    if recipe.guard:
        protected, thesaurus = _guard_lists(word_lists_digest())
        if not isinstance(recipe.substitutes, Typos):
            likelihoods = _language_model(*LANGUAGE_MODEL, progress).likelihoods
            constraints.append(WordingGuard(ThesaurusSource(thesaurus), likelihoods))
        constraints.append(ProtectedWordGuard(protected))
        constraints.append(RefusedSwapGuard(refused_swaps(_files(REFUSED_SWAPS))))
    if recipe.part_of_speech != "any":
        constraints.append(PartOfSpeech(nouns_as_verbs=recipe.part_of_speech != "same"))
    if limits := recipe.similarity:
        encoder, threshold = settings.sentence_encoder, getattr(limits, settings.sentence_encoder)
        constraints.append(
            SentenceSimilarity(_sentence_encoder(encoder, progress), limits.window, threshold)
        )
    return constraints


def word_lists_digest() -> str:
    """Covers the user's additions, so a result says which lists it was made with."""
    files = [
        ASSETS / FUNCTION_WORDS,
        *_files(LEGAL_TERMS),
        *_files(THESAURUS),
        *_files(REFUSED_SWAPS),
    ]
    return hashlib.sha256(b"\0".join([_table_digest(), *map(Path.read_bytes, files)])).hexdigest()


@cache
def _table_digest() -> bytes:
    return hashlib.sha256(SHIPPED_TABLE.read_bytes()).digest()


def _files(name: str) -> list[Path]:
    """A shipped list, and the user's file of that name in the home folder."""
    return [file for file in (ASSETS / name, home() / name) if file.is_file()]


@lru_cache(maxsize=1)
def _guard_lists(digest: str) -> tuple[ProtectedWords, Thesaurus]:
    """Read again whenever the `digest` changes."""
    return ProtectedWords(_files(LEGAL_TERMS)), Thesaurus(_files(THESAURUS))


def _language_model(source: str, revision: str | None, progress: Progress) -> "MaskedLanguageModel":
    def build(progress: Progress) -> "MaskedLanguageModel":
        from core.attacks.resources.language_model import MaskedLanguageModel  # Imports PyTorch.

        return MaskedLanguageModel(source, revision, progress)

    return load_once(source, build, progress)


def _sentence_encoder(name: str, progress: Progress) -> SentenceEncoder:
    handle = Environment().use

    def build(progress: Progress) -> SentenceEncoder:
        if name == "use":
            return UniversalEncoder(handle)
        from core.attacks.resources.minilm_encoder import MiniLMEncoder  # Imports PyTorch.

        return MiniLMEncoder(progress)

    return load_once((name, handle), build, progress)
