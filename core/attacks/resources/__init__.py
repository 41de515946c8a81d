"""The word lists and models that transformations and constraints draw on."""
