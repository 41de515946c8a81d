"""A workbench that shows how easily rewording changes a legal model's decision."""

import os

# Before any Hugging Face import: nothing is reported to the hub, and where TensorFlow is installed
# for the Universal Sentence Encoder, transformers does not load it as well.
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
os.environ.setdefault("USE_TF", "0")
# Before PyTorch: threads that spin while they wait slow it severalfold beside other work.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")

__version__ = "0.1.0"
