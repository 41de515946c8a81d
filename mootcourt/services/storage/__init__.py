"""The home folder, the database and backups."""
