"""Documents, words, edits and the normaliser."""
