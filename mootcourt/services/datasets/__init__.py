"""Importing and reading data sets."""
