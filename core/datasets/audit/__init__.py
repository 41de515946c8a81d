"""Does a data set give its labels away? docs/datasets.md describes the method."""
