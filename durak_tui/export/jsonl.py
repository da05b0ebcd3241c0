"""The replay file itself: whole, one round of it, or as one seat saw it."""

from durak_tui.export.excerpt import Excerpt


def export(excerpt: Excerpt) -> bytes:
    return excerpt.as_replay().to_bytes()
