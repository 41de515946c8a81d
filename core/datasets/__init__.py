"""Labelled cases: public corpora and tables."""
