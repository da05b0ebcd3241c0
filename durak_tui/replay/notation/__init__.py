"""The notation: a position or a whole game as people type it. docs/notation.md defines it."""
