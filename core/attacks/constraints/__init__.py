"""What an attack may not do."""
