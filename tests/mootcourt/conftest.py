import json
import sys
from types import SimpleNamespace

import pytest

from mootcourt.cli import main


@pytest.fixture
def run(capsys, monkeypatch, hierarchical):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["mootcourt", *map(str, arguments)])
        with pytest.raises(SystemExit) as exit:
            main()
        out, err = capsys.readouterr()
        rows = [json.loads(line) for line in out.splitlines()] if out.startswith("{") else None
        return SimpleNamespace(code=exit.value.code, out=out, err=err, rows=rows)

    return run
