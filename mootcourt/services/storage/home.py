"""Settings from the environment, and the one folder that holds all that is stored."""

import stat
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path
from pydantic import Field
from pydantic_settings import BaseSettings, SettingsConfigDict


class Environment(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="MOOTCOURT_", env_ignore_empty=True)

    home: Path = Field(default_factory=lambda: user_data_path("mootcourt", appauthor=False))
    public_url: str | None = None
    database_url: str | None = None
    queue_url: str | None = None
    local_worker: bool = True
    use: str = "https://tfhub.dev/google/universal-sentence-encoder/4"
    """The Universal Sentence Encoder's handle or folder. Visitors cannot set it: it is code."""


def home() -> Path:
    return Environment().home.expanduser().absolute()


def writable_home() -> Path:
    """Whatever is stored goes through this, so that the folder is never open to other users."""
    (folder := home()).mkdir(mode=0o700, parents=True, exist_ok=True)
    # This mode comes of a plain mkdir. Any other was chosen, as for a folder that a lab shares.
    if stat.S_IMODE(folder.stat().st_mode) == 0o755:
        with suppress(OSError):
            folder.chmod(0o700)
    return folder
