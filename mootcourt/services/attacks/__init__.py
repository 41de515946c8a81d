"""Attacks on one case, and campaigns on many."""
