"""Background work. The database records each job; Huey only delivers its number to a worker."""
