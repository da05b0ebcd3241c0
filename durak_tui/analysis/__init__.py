"""Reviewing games: grades, reasons, luck and puzzles. Only `worker` and what it calls use numba."""
