"""The user's folder: saved games, settings, the store of tables, and the cache."""
