"""SQLAlchemy tables, the queries that must be exact under concurrent use, and migrations."""
