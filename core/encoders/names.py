"""The names by which a user can give an encoder."""

import re
from pathlib import Path

ENCODER_PRESETS = {
    "bert": "google-bert/bert-base-uncased",
    "legal-bert": "nlpaueb/legal-bert-base-uncased",
    "roberta": "FacebookAI/roberta-base",
    "minilm": "sentence-transformers/all-MiniLM-L6-v2",
    "minilm-l3": "sentence-transformers/paraphrase-MiniLM-L3-v2",
}
ENCODER_HELP = f"{', '.join(ENCODER_PRESETS)}, a Hugging Face name or a local folder."
HUB_NAME = re.compile(r"\w[\w.-]{0,95}(?:/\w[\w.-]{0,95})?", re.ASCII)
"""As a path, such a name cannot leave the folder that it starts from."""


def resolve_encoder(encoder: str) -> str:
    """As a hub name or an absolute folder."""
    folder = Path(encoder).expanduser()
    return ENCODER_PRESETS.get(encoder, str(folder.resolve()) if folder.is_dir() else encoder)
