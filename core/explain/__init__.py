"""Word importance, one method a file."""
