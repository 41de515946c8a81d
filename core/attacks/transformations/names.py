"""A private person's surname, replaced throughout."""

from collections.abc import Iterator

import regex

from core.attacks.change import Change, Kind
from core.attacks.transformations.base import Transformation, in_case_of
from core.text.document import Document
from core.text.edits import Span

_SURNAMES = ("Adler", "Marin", "Novak", "Roman", "Simon", "Weber")
_TITLE = r"\b(?:Mr|Mrs|Ms|Miss|Shri|Smt)\.?\s+"
_GIVEN_NAME = r"(?:(?:\p{Lu}\.)++\s*|\p{Lu}[\p{Ll}\p{M}]++(?:-\p{Lu}[\p{Ll}\p{M}]++)?\s+)"
_SURNAME = r"\p{Lu}[\p{Ll}\p{M}]{2,}+"
_PERSON = regex.compile(
    rf"{_TITLE}({_GIVEN_NAME}{{0,3}})({_SURNAME})(?![\w-]|\s+(?:\p{{Lu}}|(?:van|von|de)\b))"
)
# Who holds an office, or gave a name to a firm or a precedent, is a matter of record.
_PUBLIC = regex.compile(
    r"""\b(?: judge|justice|magistrate|president|minist\w+|secretary|agents?|representative
        |prosecutor|governor|mayor|senator|congress\w*|parliament\w*|deputy|politician|commissioner
        |attorney\ general|solicitor\ general|ambassador|director|chair\w*|leader
        |ltd|inc|messrs|in\ re|ex\ parte|(?-i:MP|v|vs|J|Trial\ of|Case) )\b
        | & | [(\[]\d{4}[)\]]""",
    regex.VERBOSE | regex.IGNORECASE,
)
_NEAR = 90
# In these disputes a name, or what it suggests, may be the very point.
_NAMES_MATTER = regex.compile(
    r"\b(?:surname|(?:first|family|maiden|false|same|his|her|their)\s+names?|ethnic|racial|caste"
    r"|discriminat|impersonat|trade\s?mark)",
    regex.IGNORECASE,
)


class NameReplacement(Transformation):
    def changes(self, document: Document) -> Iterator[Change]:
        text = document.whole
        if _NAMES_MATTER.search(text):
            return
        people = _PERSON.findall(document.text)
        given = {name for names, _ in people for name in names.split()}
        unused = [surname for surname in _SURNAMES if surname not in text]
        for surname in dict.fromkeys(surname for _, surname in people):
            # Relatives' forms of the name, such as "Korolkova", or other spellings would stay.
            stem = regex.escape(surname[: min(max(3, len(surname) - 2), 5)])
            mentions = list(
                regex.finditer(rf"(?i)(?<![\p{{L}}\p{{M}}]){stem}[\p{{L}}\p{{M}}]*+", text)
            )
            spans = [Span(*mention.span()) for mention in mentions]
            if surname in given or not all(_is_private(document, s, surname, given) for s in spans):
                continue
            for new in unused:
                edits = tuple(span.to(in_case_of(document[span], new)) for span in spans)
                yield Change(edits, Kind.NAME, "immaterial", topic=f"the name {new}")


def _is_private(document: Document, mention: Span, surname: str, given: set[str]) -> bool:
    """Whether it is this surname, where a model reads it, and no part of a longer name."""
    text, (start, end) = document.whole, document.around(mention, 1)
    before, after = text[start : mention.start].rstrip(), text[mention.end : end]
    return (
        document[mention] in (surname, surname.upper())
        and not regex.match(r"-|\s+\p{Lu}", after)
        and (
            before in given
            or bool(regex.fullmatch(rf"{_TITLE}|.*[.,;:(] ", f"{before} "))
            or before.islower()
        )
        and before not in ("in", "of", "at", "the")
        and not _PUBLIC.search(text, max(0, mention.start - _NEAR), mention.end + _NEAR)
    )
