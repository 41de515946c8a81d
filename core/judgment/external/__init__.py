"""Classifiers that were made by other programs."""
