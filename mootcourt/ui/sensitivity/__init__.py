"""The Sensitivity page's widgets."""
