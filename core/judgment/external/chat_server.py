"""One request to an OpenAI-style server, and what its failures mean.

No message repeats the server's own words, which may hold the key or the case.
"""

import os
import re
from typing import Any, NamedTuple

import openai

from core.errors import ModelUnreachable, MootcourtError
from core.judgment.designs import ChatDesign
from core.judgment.external.replies import Token

TOO_LONG = "The case is too long for this model, and is not cut: choose a part of it."

_RETRIES = 4
_OPENAI = "api.openai.com"
_LENGTH = re.compile(r"context[ _](?:length|size|window)|too (?:long|large|many tokens)", re.I)


class Reply(NamedTuple):
    text: str
    tokens: list[Token]
    prompt_tokens: int | None


class OptionRefused(MootcourtError):
    def __init__(self, option: str) -> None:
        super().__init__(f"The server no longer takes “{option}”: connect the model again.")
        self.option = option


class ChatServer:
    def __init__(self, design: ChatDesign) -> None:
        self._design = design
        self._variable = design.key_variable or (
            "OPENAI_API_KEY" if design.address == _OPENAI else ""
        )
        # A redirect would take the case to an address that no one was shown.
        self._http = openai.DefaultHttpxClient(follow_redirects=False)

    def send(self, messages: list[dict[str, str]]) -> Reply:
        """The library waits out rate limits, and tries again after time-outs and server errors."""
        design, options = self._design, self._options()
        try:
            create: Any = self._client().chat.completions.create
            return _reply(create(model=design.remote_model, messages=messages, **options))
        except openai.APIStatusError as error:
            failure = self._refusal(error.status_code, str(error.body), options)
        except openai.APITimeoutError:
            failure = self._failure(f"did not answer within {design.timeout:g} seconds")
        except openai.APIConnectionError:
            failure = self._failure("cannot be reached")
        except openai.APIError, AttributeError, LookupError, TypeError, ValueError:
            failure = self._failure("did not answer as an OpenAI-style chat API does")
        raise failure

    def _options(self) -> dict[str, Any]:
        refused = self._design.refused_options
        limit = "max_tokens" if "max_completion_tokens" in refused else "max_completion_tokens"
        options: dict[str, Any] = {
            "temperature": 0,
            "store": False,
            limit: self._design.answer_tokens,
        }
        if "logprobs" not in refused:
            options |= {"top_logprobs": 20, "logprobs": True}
        return {name: value for name, value in options.items() if name not in refused}

    def _client(self) -> openai.OpenAI:
        """The library would otherwise send OpenAI's key and ids to any server."""
        key = os.environ.get(self._variable, "").strip() if self._variable else "none"
        if not (key and key.isascii() and key.isprintable()):
            raise ModelUnreachable(f"Put the key for {self._design.address} in {self._variable}.")
        ids = () if self._design.address == _OPENAI else ("OpenAI-Organization", "OpenAI-Project")
        omitted: Any = dict.fromkeys(ids, openai.Omit())
        return openai.OpenAI(
            api_key=key,
            base_url=self._design.url,
            timeout=self._design.timeout,
            max_retries=_RETRIES,
            default_headers=omitted,
            http_client=self._http,
        )

    def _refusal(self, status: int, body: str, options: dict[str, Any]) -> Exception:
        named = next((name for name in options if re.search(rf"\b{name}\b", body)), None)
        if status == 413 or (status != 429 and _LENGTH.search(body)):
            return MootcourtError(TOO_LONG)
        if named and status in (400, 403, 422):
            return OptionRefused(named)
        if status in (401, 403):
            which = f"the key in {self._variable}" if self._variable else "a request without a key"
            return self._failure(f"refused {which}")
        if status == 404:
            return self._failure(f"has no model “{self._design.remote_model}” at this address")
        if status == 429:
            return self._failure("is limiting requests, or the account's quota is used up")
        if status in (400, 422):
            return MootcourtError(f"The server refused this case, with the status {status}.")
        return self._failure(f"answered with the status {status}")

    def _failure(self, what: str) -> ModelUnreachable:
        return ModelUnreachable(f"The server {self._design.address} {what}.")


def _reply(completion: Any) -> Reply:
    choice = completion.choices[0]
    tokens = [
        Token(t.token, float(t.logprob), {r.token: float(r.logprob) for r in t.top_logprobs or ()})
        for t in (choice.logprobs and choice.logprobs.content) or ()
    ]
    usage = completion.usage
    return Reply(str(choice.message.content or ""), tokens, (usage and usage.prompt_tokens) or None)
