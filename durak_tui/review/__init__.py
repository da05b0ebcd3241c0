"""Grades, reasons, luck and puzzles, worked out in child processes and cached."""
