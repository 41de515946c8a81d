"""A workbench that shows how easily rewording changes a legal model's decision."""

__version__ = "0.1.0"
