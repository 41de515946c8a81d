"""TextAttack's deletion-ranked greedy search on our synonyms, and the same search of our own."""

import os
import tempfile
from functools import cache, partial
from pathlib import Path
from typing import Any
from unittest import mock

from core.attacks.attack import run_attack
from core.attacks.recipes import Greedy, Recipe, Synonyms
from core.attacks.resources.synonyms import shipped_synonyms
from core.attacks.resources.wordlists import function_words
from core.attacks.result import AttackResult
from core.attacks.settings import AttackSettings
from core.attacks.transformations.synonyms import SynonymSwap
from core.encoders.cache import VectorCache
from core.judgment.neural.classifier import NeuralClassifier
from core.judgment.protocol import Classifier
from core.progress import ignore_progress
from core.text.document import Document


@cache
def import_textattack() -> tempfile.TemporaryDirectory[str]:
    """Import it with nothing to download: its first-run mark is set, its stop words are ours."""
    import huggingface_hub.constants  # noqa: F401  Fixes the model cache before TextAttack moves it.
    import nltk

    scratch = tempfile.TemporaryDirectory()
    (Path(scratch.name) / "post_install_check_3").touch()
    stop_words = Path(scratch.name) / "corpora/stopwords/english"
    stop_words.parent.mkdir(parents=True)
    stop_words.write_text("\n".join(sorted(function_words())))
    nltk.data.path.insert(0, scratch.name)
    with mock.patch.dict(os.environ, TA_CACHE_DIR=scratch.name, USE_TF="0"):
        import textattack  # noqa: F401
    return scratch


class _NoCache(VectorCache):
    def add(self, entries: Any) -> None:
        pass


def cold(model: Classifier, cached: bool = True) -> Classifier:
    """The same network with an empty chunk cache or, as TextAttack would run it, with none."""
    if not isinstance(model, NeuralClassifier):
        return model
    return NeuralClassifier(model.card, model.network, VectorCache() if cached else _NoCache())


def greedy_attack(victim: Any, synonyms: Synonyms, max_edits: int | None = None) -> Any:
    """A `textattack.Attack` on one of its model wrappers."""
    import_textattack()
    from textattack import Attack
    from textattack.constraints.overlap import MaxWordsPerturbed
    from textattack.constraints.pre_transformation import RepeatModification, StopwordModification
    from textattack.goal_functions import UntargetedClassification
    from textattack.search_methods import GreedyWordSwapWIR
    from textattack.transformations import WordSwap
    from textattack.transformations.word_swaps.word_swap_embedding import recover_word_case

    class TableSwap(WordSwap):  # type: ignore[misc]
        def _get_replacement_words(self, word: str) -> list[str]:
            nearest = shipped_synonyms().nearest(word.lower(), synonyms.count, synonyms.min_cosine)
            return [recover_word_case(neighbour, word) for neighbour in nearest]

    # TextAttack compares stop words in their letter case; we do not.
    stop_words = {case(w) for w in function_words() for case in (str.lower, str.title, str.upper)}
    constraints = [RepeatModification(), StopwordModification(stop_words)]
    constraints += [MaxWordsPerturbed(max_num_words=max_edits)] if max_edits else []
    search = GreedyWordSwapWIR("delete")
    return Attack(UntargetedClassification(victim), constraints, TableSwap(), search)


def peer_attack(
    model: Classifier, document: Document, synonyms: Synonyms, settings: AttackSettings
) -> AttackResult:
    import_textattack()
    from core.attacks.textattack import run_textattack

    build = partial(greedy_attack, synonyms=synonyms)
    return run_textattack(
        cold(model, cached=False), document, None, build, settings, ignore_progress
    )


def our_attack(
    model: Classifier, document: Document, recipe: Recipe, settings: AttackSettings
) -> AttackResult:
    """With no constraint, like the peer."""
    assert isinstance(recipe.substitutes, Synonyms)
    swap = SynonymSwap(shipped_synonyms(), recipe.substitutes.count, recipe.substitutes.min_cosine)
    return run_attack(cold(model), document, None, recipe, [swap], [], settings)


def greedy_recipe(synonyms: Synonyms) -> Recipe:
    return Recipe(
        name="greedy", summary="", substitutes=synonyms, search=Greedy(ranking="deletion")
    )
