"""The Admin page's widgets."""
