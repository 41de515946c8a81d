"""Files that ship with mootcourt: starter models, word lists and sample cases."""

from importlib.resources import files
from pathlib import Path

ASSETS = Path(str(files(__name__)))
