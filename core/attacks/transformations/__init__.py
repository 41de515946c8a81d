"""The kinds of change that an attack can make, one a file."""
