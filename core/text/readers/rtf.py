"""RTF, through striprtf, which leaves out headers and footers."""

import re

from striprtf.striprtf import PATTERN, remove_pict_groups, rtf_to_text

from core.errors import MootcourtError
from core.text.files import File

_HIDING = ("v", "deleted")


def read_rtf(file: File) -> str:
    source = file.content.decode("cp1252", "replace").rstrip("\0 \t\r\n")
    try:
        text: str = rtf_to_text(_without_hidden_text(source))
        # Beyond the basic plane, RTF writes a character as two halves.
        text = text.encode("utf-16", "surrogatepass").decode("utf-16")
    except (ValueError, LookupError) as error:
        raise MootcourtError(f"{file.name} is damaged.") from error
    marks = source.replace("\\\\", "").replace("\\{", "").replace("\\}", "")
    if not source.endswith("}") or ("\\bin" not in marks and marks.count("{") > marks.count("}")):
        raise MootcourtError(f"{file.name} is damaged: its end is missing.")
    return "\n\n".join(filter(None, map(str.strip, text.splitlines())))


def _without_hidden_text(source: str) -> str:
    """striprtf would read hidden text, and the deletions of tracked changes."""
    if not re.search(rf"\\(?:{'|'.join(_HIDING)})(?![a-z])", source):
        return source
    kept, groups = [], [frozenset[str]()]
    for token in PATTERN.finditer(remove_pict_groups(source)):
        word, argument, _, _, brace, _ = token.groups()
        if brace:
            groups = [*groups, groups[-1]] if brace == "{" else groups[:-1] or groups
        elif word == "plain":
            groups[-1] = frozenset()
        elif word in _HIDING:
            groups[-1] = groups[-1] - {word} if argument == "0" else groups[-1] | {word}
        # An empty group ends the control word before it, as the one that it stands for did.
        kept.append("{}" if word in _HIDING else token[0] if brace or not groups[-1] else "")
    return "".join(kept)
