"""An attack is a goal, a source of substitutes, constraints and a search."""
