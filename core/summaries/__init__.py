"""Extractive summaries: selectors, baselines, rewards and ROUGE."""
