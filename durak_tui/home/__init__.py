"""The user's folder: saved games and settings."""
