"""Settings from the environment, and the one folder that holds all that is stored."""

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
