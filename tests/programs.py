import os

import pytest


def need(path, name):
    """A missing program skips a test, except in the checks, which install every one."""
    if not path and not os.environ.get("CI"):
        pytest.skip(f"needs {name} on the PATH")
    return path
