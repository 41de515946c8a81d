"""The Attack page's widgets."""
