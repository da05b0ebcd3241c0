"""The replay file: its lines, reading and writing it, and seeking in it."""
