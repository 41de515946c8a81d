"""Widgets for the case in hand."""
