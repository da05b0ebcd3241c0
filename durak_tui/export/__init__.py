"""A game in other formats, one module a format."""
