"""Training a summarizer: supervised on oracle labels, then by reinforcement."""
