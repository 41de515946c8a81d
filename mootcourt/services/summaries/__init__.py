"""Summaries, their scores, and a summarizer's training."""
