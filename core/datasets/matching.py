"""Finding the document that a label sheet's row names."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence

from core.text.archives import Member
from core.text.readers import DOCUMENT_SUFFIXES


class FileIndex:
    """A name matches in any letter case, with or without its folders and its ending."""

    def __init__(self, members: Sequence[Member]) -> None:
        self._by_key: dict[tuple[int, str], list[Member]] = defaultdict(list)
        for member in members:
            for key in dict.fromkeys(_keys(member.name)):
                self._by_key[key].append(member)

    def find(self, name: str) -> list[Member]:
        """The closest matches. More than one is an ambiguity."""
        return next((self._by_key[key] for key in _keys(name) if key in self._by_key), [])


def _keys(name: str) -> Iterator[tuple[int, str]]:
    """The forms of a name, from the most exact to the loosest."""
    path = unicodedata.normalize("NFC", name).casefold().replace("\\", "/").strip()
    bare = path.rsplit(".", 1)[0] if path.endswith(DOCUMENT_SUFFIXES) else path
    # A spreadsheet turns "007" into 7.
    forms = [path, bare, re.sub(r"(?<![^/])0+(?=\d+$)", "", bare)]
    for folders in range(path.count("/") + 1):
        for looseness, form in enumerate(forms):
            if key := form.split("/", folders)[-1]:
                yield looseness, key
