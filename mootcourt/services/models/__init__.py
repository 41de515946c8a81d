"""Finding, loading and moving models, and admitting cases to them."""
