"""A user's file as bytes within the limits, and as plain text; and writing one whole."""

import io
import uuid
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from core.errors import MootcourtError

MAX_FILE_BYTES = 1_000_000_000
"""For any one file, whether as it is or unpacked."""

OFFICE_97 = b"\xd0\xcf\x11\xe0"
"""How old Word and Excel files begin, and the encrypted new ones."""


class File(NamedTuple):
    """From a disk, an archive or a browser."""

    name: str
    content: bytes

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @property
    def stem(self) -> str:
        return PurePosixPath(self.name).stem


def check_size(name: str, size: int, state: str = "") -> None:
    if size > MAX_FILE_BYTES:
        raise MootcourtError(
            f"{name} is beyond the limit of {MAX_FILE_BYTES // 10**6:,} MB{state}."
        )


def load(path: Path) -> File:
    try:
        check_size(path.name, path.stat().st_size)
        return File(path.name, path.read_bytes())
    except OSError as error:
        raise MootcourtError(f"{path} cannot be read: {error.strerror}.") from error


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A place to write, which takes the path's name only once it is whole."""
    # Each writer has its own, so that two at once cannot mix their bytes.
    unfinished = path.with_name(f".{path.name}.{uuid.uuid4().hex[:8]}.partial")
    try:
        yield unfinished
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def decode(file: File, declared: str | None = None) -> str:
    """The file's characters. Line ends stay as they are, so offsets match the file."""
    from bs4 import UnicodeDammit  # Slow to import.

    if not file.content:
        return ""
    encodings = ["utf-8", *filter(None, [declared]), "windows-1252"]
    decoded = UnicodeDammit(file.content, user_encodings=encodings)
    text = decoded.unicode_markup or ""
    if decoded.contains_replacement_characters or "\0" in text:
        raise MootcourtError(f"{file.name} is not text in UTF-8, UTF-16 or Windows-1252.")
    return text


def open_office_file(file: File) -> zipfile.ZipFile:
    """A .docx or .xlsx file's parts, unless it is locked, damaged or too large inside."""
    if file.content.startswith(OFFICE_97):
        if "EncryptedPackage".encode("utf-16-le") in file.content:
            raise MootcourtError(f"{file.name} is encrypted: save it without its password.")
        raise MootcourtError(
            f"{file.name} is in the legacy Office format (.doc or .xls): save it as .docx or .xlsx."
        )
    try:
        parts = zipfile.ZipFile(io.BytesIO(file.content))
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise MootcourtError(f"{file.name} is damaged, or is not an Office file.") from error
    check_size(file.name, sum(part.file_size for part in parts.infolist()), " when unpacked")
    return parts
