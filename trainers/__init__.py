"""Training methods, one a file, over one shared loop."""
