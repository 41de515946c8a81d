"""Failures that a user can act on."""


class MootcourtError(Exception):
    """Its message is one plain sentence, shown as it is. It never quotes a case."""
