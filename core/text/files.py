"""Reading a user's document."""

from pathlib import Path

from bs4 import UnicodeDammit

from core.errors import MootcourtError

MAX_FILE_BYTES = 1_000_000_000

# Markup and word-processor files would pass for text and give a prediction on their tags.
_NOT_PLAIN_TEXT = {".pdf", ".doc", ".docx", ".odt", ".rtf", ".htm", ".html", ".xml", ".json"}


def read_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise MootcourtError(
                f"{path.name} is beyond the limit of {MAX_FILE_BYTES // 10**6:,} MB."
            )
        return path.read_bytes()
    except OSError as error:
        raise MootcourtError(f"{path} cannot be read: {error.strerror}.") from error


def read_text(path: Path) -> str:
    """The file's characters. Line ends stay as they are, so offsets match the file."""
    if path.suffix.lower() in _NOT_PLAIN_TEXT:
        raise MootcourtError(f"{path.name} is not plain text: save it as a .txt file.")
    content = read_bytes(path)
    if not content:
        return ""
    decoded = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"])
    text = decoded.unicode_markup or ""
    if decoded.contains_replacement_characters or "\0" in text:
        raise MootcourtError(f"{path.name} is not text in UTF-8, UTF-16 or Windows-1252.")
    return text
