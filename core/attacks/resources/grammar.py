"""What a dictionary knows of English words, from LemmInflect's lexicon."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

import lemminflect

from core.attacks.resources.wordlists import function_words

_VOWEL_SOUND = re.compile(
    r"(?!uni[^nmd]|uk|us[eua]|ut[ie]|eu|on(?:e|ce)\b)[aeiou]|hour|hon[eo]|heir"
)


@lru_cache(maxsize=100_000)
def lemmas(word: str) -> dict[str, tuple[str, ...]]:
    """A lower-case word's dictionary forms, by each part of speech that it can be."""
    found: dict[str, tuple[str, ...]] = lemminflect.getAllLemmas(word)
    return found


def inflections(lemma: str, part_of_speech: str) -> dict[str, str]:
    """A word's usual form under each Penn Treebank tag."""
    known = lemminflect.getAllInflections(lemma, part_of_speech)
    guessed = lemminflect.getAllInflectionsOOV(lemma, part_of_speech)
    # Regular endings can be guessed, but not whether a word takes -er and -est.
    regular = {tag: guessed[tag] for tag in guessed.keys() - {"JJR", "JJS", "RBR", "RBS"}}
    forms = {tag: spellings[0] for tag, spellings in (known or regular).items()}
    if "VBD" in forms:
        forms.setdefault("VBN", forms["VBD"])  # The lexicon lists it only where it differs.
    return forms


def unambiguous(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Of some forms and their counterparts, those that have just one, and a different one.

    "started" may be a past tense or a participle, so neither "began" nor "begun" is safe for it.
    """
    counterparts = defaultdict(set)
    for form, counterpart in pairs:
        counterparts[form].add(counterpart)
    return {form: new for form, (new, *more) in counterparts.items() if new != form and not more}


def article_for(word: str) -> str:
    return "an" if _VOWEL_SOUND.match(word.lower()) else "a"


def may_be_noun(word: str) -> bool:
    """Of a lower-case word. One that the dictionary lacks most often is."""
    return bool(word) and word not in function_words() and "NOUN" in (lemmas(word) or ["NOUN"])
