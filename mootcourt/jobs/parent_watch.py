"""A child that ends when its input closes cannot outlive its parent, however that one dies."""

import os
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import Any


def start(module: str, **options: Any) -> subprocess.Popen[bytes]:
    # -P keeps the current folder's files from shadowing installed packages.
    command = [sys.executable, "-P", "-u", "-m", module]
    return subprocess.Popen(command, stdin=subprocess.PIPE, **options)


def when_input_closes(action: Callable[[], object]) -> None:
    def watch() -> None:
        while os.read(0, 1024):
            pass
        action()

    threading.Thread(target=watch, daemon=True).start()
