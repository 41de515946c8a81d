"""The Training page's widgets."""
