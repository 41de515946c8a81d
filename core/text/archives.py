"""The files in a folder or an archive, each read only when it is wanted. Nothing is extracted."""

import contextlib
import gzip
import io
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import IO, Any, NamedTuple

from core.errors import MootcourtError
from core.text.files import MAX_FILE_BYTES, File, check_size

MAX_FILES = 500_000
MAX_UNPACKED_BYTES = 50_000_000_000

_DECOMPRESSORS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".xz": lzma.open}
DAMAGE = (tarfile.TarError, zipfile.BadZipFile, lzma.LZMAError, zlib.error, EOFError)
_ENCRYPTED, _NAMED_IN_UTF_8 = 0x1, 0x800


class Member(NamedTuple):
    name: str
    """Its path inside the folder or archive, with forward slashes."""
    size: int
    open: Callable[[], IO[bytes] | None]

    def load(self) -> File:
        check_size(self.name, self.size)
        try:
            with self.open() or io.BytesIO() as stream:
                content = stream.read(self.size or MAX_FILE_BYTES + 1)
        except (*DAMAGE, NotImplementedError, OSError) as error:
            cause = getattr(error, "strerror", None) or "it is damaged"
            raise MootcourtError(f"{self.name} cannot be read: {cause}.") from error
        check_size(self.name, len(content), " when unpacked")
        return File(self.name, content)


@contextlib.contextmanager
def members_of(source: Path | File) -> Iterator[list[Member]]:
    """What a folder, a ZIP or a tar archive holds. Any other file is its own only member."""
    with contextlib.ExitStack() as stack:
        try:
            found = [member for member in _list(source, stack) if not _is_litter(member.name)]
        except DAMAGE as error:
            raise MootcourtError(f"{source.name} is damaged, or is not an archive.") from error
        except OSError as error:
            raise MootcourtError(f"{source.name} cannot be read: {error.strerror}.") from error
        if len(found) > MAX_FILES or sum(member.size for member in found) > MAX_UNPACKED_BYTES:
            raise MootcourtError(
                f"{source.name} is beyond the limit of {MAX_FILES:,} files "
                f"or {MAX_UNPACKED_BYTES // 10**9} GB unpacked."
            )
        yield found


def _list(source: Path | File, stack: contextlib.ExitStack) -> list[Member]:
    if isinstance(source, Path) and source.is_dir():
        return [
            Member(
                file.relative_to(source).as_posix(), file.stat().st_size, partial(io.FileIO, file)
            )
            for file in sorted(source.rglob("*"))
            if file.is_file()
        ]
    stream: IO[bytes] = (
        stack.enter_context(source.open("rb"))
        if isinstance(source, Path)
        else io.BytesIO(source.content)
    )
    name = source.name.lower()
    if name.endswith(".zip"):
        archive = zipfile.ZipFile(stream)
        if any(entry.flag_bits & _ENCRYPTED for entry in archive.infolist()):
            raise MootcourtError(f"{source.name} is encrypted: pack it without a password.")
        return [
            Member(_entry_name(entry), entry.file_size, partial(archive.open, entry))
            for entry in archive.infolist()
            if not entry.is_dir()
        ]
    if name.endswith((".tar", ".tgz", ".tar.gz", ".tar.xz", ".tar.bz2")):
        tar = stack.enter_context(tarfile.open(fileobj=stream))  # noqa: SIM115
        return [Member(e.name, e.size, partial(tar.extractfile, e)) for e in tar if e.isfile()]
    if source.suffix in _DECOMPRESSORS:
        return [Member(source.stem, 0, partial(_DECOMPRESSORS[source.suffix], stream))]
    size = stream.seek(0, io.SEEK_END)
    stream.seek(0)
    return [Member(source.name, size, lambda: stream)]


def _entry_name(entry: zipfile.ZipInfo) -> str:
    name = entry.filename.replace("\\", "/")
    if not entry.flag_bits & _NAMED_IN_UTF_8:  # macOS writes UTF-8 without saying so.
        with contextlib.suppress(UnicodeError):
            return name.encode("cp437").decode()
    return name


def _is_litter(name: str) -> bool:
    """What operating systems and Word leave beside the real files."""
    parts = [part for part in name.lower().split("/") if part != "."]
    hidden = any(part.startswith((".", "~$", "__macosx")) for part in parts)
    return hidden or parts[-1] in ("thumbs.db", "desktop.ini")
