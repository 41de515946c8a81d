"""The public corpora, in their official forms."""
