import shutil
import subprocess
import sys

import pytest

from core.datasets.cases import DataNotes
from core.datasets.settings import LabelSettings, SplitSettings
from core.progress import ignore_progress
from core.text.files import load
from mootcourt.services.datasets import dataset_import


@pytest.fixture
def stocked(own_home, bert, table):
    """A home folder with the data set "toy" and the encoder "small"."""
    shutil.copytree(bert, own_home / "encoders/small")
    settings = LabelSettings(), SplitSettings(), False, ignore_progress
    dataset_import.import_own(DataNotes(name="toy"), load(table), [], *settings)
    return own_home


@pytest.fixture
def start_worker():
    started = []

    def start():
        command = [sys.executable, "-m", "mootcourt.jobs.worker"]
        started.append(subprocess.Popen(command, stdin=subprocess.PIPE))
        return started[-1]

    yield start
    for worker in started:
        worker.communicate(timeout=60)
