"""The language of a text that is not in English."""

import regex

_CHARACTERS_READ = 5000
# With fewer letters than this, a caption or a list of names can pass for any language.
_FEWEST_LETTERS = 60
_ENGLISH = regex.compile(
    r"\b(?:the|and|that|with|which|from|this|his|not|for|were|been|of|to|by)\b"
)
_ENGLISH_SHARE = 0.1
_SURE = 0.7


def foreign_language(text: str) -> str | None:
    """Its name in English."""
    sample = " ".join(text.split())[:_CHARACTERS_READ]
    # Names are left out, as they say where a case arose and not how it is written.
    words = regex.findall(
        r"(?<![\p{L}\p{M}])[\p{Ll}\p{Lo}][\p{L}\p{M}]*",
        sample.lower() if sample.isupper() else sample,
    )
    plain = " ".join(words)
    if len(plain) < _FEWEST_LETTERS or len(_ENGLISH.findall(plain)) >= _ENGLISH_SHARE * len(words):
        return None
    # These take a second, which English text is spared.
    from babel import Locale
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    code, probability = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True).classify(
        plain
    )
    return (
        Locale("en").languages.get(code, code)
        if code not in ("en", "zxx") and probability > _SURE
        else None
    )
