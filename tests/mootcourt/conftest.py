import pytest


@pytest.fixture
def run(command, hierarchical):
    """A command, in the home folder that has the tiny model."""
    return command
