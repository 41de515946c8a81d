"""One file a page: layout and wiring, no logic."""
