"""Studies, in which annotators rate adversarial examples."""
