"""How well models stand up to attack, set beside the judgment paper's five tables."""
