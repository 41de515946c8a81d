"""Fictional cases, written for mootcourt in the manner of the Strasbourg Court's facts sections."""

from core.assets import ASSETS


def sample_cases() -> dict[str, str]:
    """Each text by its title."""
    return {
        file.stem.replace("-", " ").capitalize(): file.read_text(encoding="utf-8")
        for file in sorted((ASSETS / "samples").glob("*.txt"))
    }
