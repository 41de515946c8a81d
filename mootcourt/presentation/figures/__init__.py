"""Charts, the same on a page, in a report and as a file."""
