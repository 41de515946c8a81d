"""Widgets for the Studies, Annotate and Results pages."""
