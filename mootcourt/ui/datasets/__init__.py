"""The Data sets page's widgets."""
