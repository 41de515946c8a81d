"""Judgment classifiers and their model folders."""
