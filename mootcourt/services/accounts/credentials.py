"""Names, passwords and tokens, as they are checked and stored."""

import hashlib
import threading
import unicodedata
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from core.errors import MootcourtError

SHORTEST_PASSWORD = 10

_LONGEST_PASSWORD, _LONGEST_NAME = 1000, 64
_hasher = PasswordHasher()
# Each takes 64 MB.
_at_once = threading.Semaphore(2)


def clean_name(name: str, kind: str = "name") -> str:
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if not (0 < len(name) <= _LONGEST_NAME and name.isprintable()):
        raise MootcourtError(f"A {kind} has 1 to {_LONGEST_NAME} printable characters.")
    return name


def folded(name: str) -> str:
    """Equal for names that differ only in how they were typed."""
    printable = "".join(filter(str.isprintable, " ".join(name.split())))
    return unicodedata.normalize("NFKC", printable).casefold()


def token_hash(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def hash_password(password: str) -> str:
    if not SHORTEST_PASSWORD <= len(password) <= _LONGEST_PASSWORD:
        raise MootcourtError(
            f"A password has {SHORTEST_PASSWORD} to {_LONGEST_PASSWORD:,} characters."
        )
    with _at_once:
        return _hasher.hash(_as_bytes(password))


def is_password(password: str, stored: str | None) -> bool:
    """It takes as long for a name that has no account."""
    try:
        with _at_once:
            return _hasher.verify(stored or _decoy(), _as_bytes(password)) and bool(stored)
    except VerificationError:
        return False


def _as_bytes(password: str) -> bytes:
    return unicodedata.normalize("NFKC", password).encode(errors="replace")


@cache
def _decoy() -> str:
    return _hasher.hash("")
