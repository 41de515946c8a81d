"""Widgets for jobs, which several pages launch."""
