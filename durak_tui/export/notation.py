"""The notation: whole, one round of it, or as one seat saw it."""

from durak_tui.export.excerpt import Excerpt
from durak_tui.replay.notation.writer import to_notation


def export(excerpt: Excerpt) -> bytes:
    return to_notation(excerpt.as_replay()).encode()
