"""A classifier's predictions, heatmaps, scores and training."""
