"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest

from mootcourt.presentation.glossary import GLOSSARY

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def read(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_the_tutorial_prints_what_it_shows(command, own_home, monkeypatch):
    """Up to its first full stop, and apart from its figures, which depend on the processor."""

    def gist(line):
        return re.sub(r"\d+\.?\d*", "0", " ".join(line.split())).partition(". ")[0]

    monkeypatch.chdir(ROOT)
    steps = re.findall(r"^    \$ mootcourt (.*)\n(.*)", read("tutorial.md"), re.MULTILINE)
    assert len(steps) == 6
    for arguments, shown in steps:
        done = command(*shlex.split(arguments))
        assert done.code == 0
        assert not shown or gist(done.out.splitlines()[0]) == gist(shown)


@pytest.mark.parametrize("page", ["python.md", "extending.md"])
def test_the_python_examples_hold(page, own_home, chat_server, monkeypatch):
    monkeypatch.chdir(ROOT)
    examples, names = re.findall(r"```python\n(.*?)```", read(page), re.DOTALL), {}
    assert examples
    for example in examples:
        assert "assert" in example
        exec(example.replace("http://localhost:8080/v1", chat_server.url), names)


def test_the_glossary_has_the_workbenchs_own_words():
    assert all(
        f"| {term} | {meaning} |" in read("glossary.md") for term, meaning in GLOSSARY.items()
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_paths_lead_somewhere(page):
    text = page.read_text(encoding="utf-8")
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in (re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings)
    for path in re.findall(r"`((?:core|mootcourt|trainers|db|tests)/[\w/.-]*)`", text):
        assert (ROOT / path).exists(), path
