"""What pages and commands can ask for. Services take and return plain values."""
