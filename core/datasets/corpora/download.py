"""Fetching a corpus from its official source."""

from collections.abc import Callable
from http.client import HTTPException
from pathlib import Path, PurePosixPath
from urllib.error import HTTPError
from urllib.parse import quote, urlsplit
from urllib.request import Request, urlopen

from core.errors import MootcourtError
from core.progress import Progress, report_download

Fetch = Callable[[Path, Progress], Path]
"""Downloads into an empty folder, and gives the path to load."""

_BLOCK_BYTES = 2**20


def from_address(url: str) -> Fetch:
    return lambda folder, progress: _download(url, folder, progress)


def from_hub(repository: str, subfolder: str) -> Fetch:
    """The tables in one folder of a data set on the Hugging Face hub, with the user's token."""

    def fetch(folder: Path, progress: Progress) -> Path:
        from huggingface_hub import HfApi, constants, get_token

        page = f"{constants.ENDPOINT}/datasets/{repository}"
        try:
            names = HfApi(constants.ENDPOINT).list_repo_files(repository, repo_type="dataset")
            for name in names:
                if name.startswith(f"{subfolder}/"):
                    _download(f"{page}/resolve/main/{quote(name)}", folder, progress, get_token())
        except Exception as error:  # The hub client's errors differ with its HTTP library.
            cause = error.__cause__ if isinstance(error, MootcourtError) else error
            response = getattr(cause, "response", cause)
            if getattr(response, "status_code", getattr(response, "code", None)) in (401, 403):
                raise MootcourtError(
                    f"This corpus is gated: ask for access at {page}, then sign in here with "
                    "“hf auth login”, or set HF_TOKEN, and fetch it again."
                ) from error
            if isinstance(error, MootcourtError):
                raise
            raise MootcourtError(f"{page} cannot be reached.") from error
        return folder

    return fetch


def _download(url: str, folder: Path, progress: Progress, token: str | None = None) -> Path:
    address = urlsplit(url)
    if address.scheme not in ("http", "https"):
        raise MootcourtError("An address to fetch from begins with https:// or http://.")
    file, request = folder / (PurePosixPath(address.path).name or "corpus"), Request(url)
    if token:  # Not for the storage host that the hub redirects to.
        request.add_unredirected_header("Authorization", f"Bearer {token}")
    try:
        with urlopen(request, timeout=60) as response, file.open("wb") as saved:
            size = int(response.headers.get("Content-Length", 0))
            while block := response.read(_BLOCK_BYTES):
                saved.write(block)
                report_download(progress, file.name, saved.tell(), max(size, saved.tell()))
            if saved.tell() < size:
                raise HTTPException("the connection broke off")
    except (OSError, HTTPException) as error:
        cause = (
            f"HTTP {error.code}"
            if isinstance(error, HTTPError)
            else getattr(error, "reason", error)
        )
        raise MootcourtError(
            f"{url} could not be downloaded ({cause}): try again, or get the file another way and "
            "import it."
        ) from error
    return file
