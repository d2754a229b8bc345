"""One SQLite file for each campaign."""
