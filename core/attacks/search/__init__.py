"""Ways to choose among changes."""
