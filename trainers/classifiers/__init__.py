"""Training a classifier, with one file for each method."""
