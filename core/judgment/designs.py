"""What kind of model a card describes, and what other code may ask of that kind."""

from typing import Literal, Self
from urllib.parse import urlsplit

from pydantic import BaseModel, Field, field_validator, model_validator

DEFAULT_PROMPT = (
    "{case}\n\n{question}\nAnswer with exactly one of these, and nothing else: {labels}."
)


class Design(BaseModel, frozen=True, extra="forbid"):
    """The defaults are those of a model that only answers."""

    @property
    def has_encoder(self) -> bool:
        """With one of ours, it has gradients, can be trained on, and can use a GPU."""
        return False

    @property
    def is_baseline(self) -> bool:
        return False

    @property
    def is_costly(self) -> bool:
        """Whether each edit of a case costs a whole new answer."""
        return True

    @property
    def address(self) -> str | None:
        """The server to which each text is sent, if any is."""
        return None


class FunctionDesign(Design, frozen=True):
    architecture: Literal["function"] = "function"
    name: str


class TransformersDesign(Design, frozen=True):
    """A Hugging Face sequence classifier, run by transformers as it is."""

    architecture: Literal["transformers"] = "transformers"
    encoder: str
    model_type: str
    max_tokens: int = Field(ge=3)


class ChatDesign(Design, frozen=True):
    architecture: Literal["chat"] = "chat"
    url: str = Field(description="The base address of an OpenAI-style API, ending in /v1.")
    remote_model: str = Field(min_length=1, description="The server's name for the model.")
    prompt: str = Field(
        DEFAULT_PROMPT,
        max_length=10_000,
        description="What is asked. {case}, {question} and {labels} are filled in.",
    )
    key_variable: str | None = Field(
        None,
        pattern=r"^[A-Za-z_][A-Za-z0-9_]{0,63}$",
        description="The environment variable that holds the key. For OpenAI's own server it is "
        "OPENAI_API_KEY; any other gets no key unless one is named.",
    )
    max_requests: int = Field(2000, ge=1, description="The most requests that one run may send.")
    concurrency: int = Field(4, ge=1, le=64, description="The most requests at a time.")
    timeout: float = Field(120, gt=0, description="Seconds to wait for an answer.")
    max_words: int | None = Field(
        None, ge=1, description="Refuse a longer case without asking the server."
    )
    answer_tokens: int = Field(
        32, ge=1, description="The most tokens of an answer. A model that reasons needs thousands."
    )
    refused_options: tuple[str, ...] = ()
    """Optional parameters of a request that the server does not take."""

    @field_validator("url")
    @classmethod
    def _is_a_base(cls, url: str) -> str:
        parts = urlsplit(url := url.strip().rstrip("/").removesuffix("/chat/completions"))
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise ValueError("write an address such as http://localhost:8080/v1")
        if "@" in parts.netloc or parts.query or parts.fragment:
            raise ValueError("the address is stored, so it cannot hold a key or a password")
        return url

    @model_validator(mode="after")
    def _shows_the_case(self) -> Self:
        if self.prompt.count("{case}") != 1:
            raise ValueError("the prompt must hold {case} once")
        return self

    @property
    def address(self) -> str:
        return urlsplit(self.url).netloc
