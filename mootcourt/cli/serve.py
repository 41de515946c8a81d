"""`mootcourt serve`."""

import os
import sys
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import typer

from core.errors import MootcourtError

# The checkout and the wheel have the same layout.
_APP = Path(__file__).parents[2] / "app.py"


def serve(
    port: Annotated[int, typer.Option(min=1, max=65535, help="The port on this machine.")] = 8501,
    public_url: Annotated[
        str | None,
        typer.Option(
            envvar="MOOTCOURT_PUBLIC_URL", help="The address of a proxy in front of this server."
        ),
    ] = None,
) -> None:
    flags = [f"--server.port={port}"]
    if public_url:
        address = urlsplit(public_url)
        if address.scheme not in ("http", "https") or not address.hostname:
            raise MootcourtError("--public-url must look like https://mootcourt.example.org.")
        os.environ["MOOTCOURT_PUBLIC_URL"] = public_url
        flags += [
            f"--server.corsAllowedOrigins={address.scheme}://{address.netloc}",
            f"--server.baseUrlPath={address.path.strip('/')}",
        ]
    # -P keeps the current folder's files from shadowing installed packages.
    os.execv(sys.executable, [sys.executable, "-P", "-m", "streamlit", "run", str(_APP), *flags])
