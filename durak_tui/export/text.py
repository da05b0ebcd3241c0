"""A transcript that reads well pasted into a chat: short lines, and nothing to align."""

from collections.abc import Iterator

from durak_tui.export.excerpt import Excerpt
from durak_tui.present.recorded.variations import opens_variation, variation_entries
from durak_tui.replay.record import RoundRecord
from durak_tui.replay.timeline import Position
from durak_tui.text.log import score_text
from durak_tui.text.plain import clean


def export(excerpt: Excerpt) -> bytes:
    return excerpt.as_text(_lines(excerpt))


def _lines(excerpt: Excerpt) -> Iterator[str]:
    replay, header = excerpt.replay, excerpt.replay.header
    yield excerpt.title
    yield excerpt.about
    if excerpt.seat is not None:
        yield excerpt.lang("As seen by {name}").format(name=excerpt.names[excerpt.seat])
    elif replay.finished and not header.is_study:  # Until then, the seed gives later deals away.
        yield excerpt.lang("Seed: {seed}").format(seed=clean(header.seed))
    for position in excerpt.positions():
        for kind, text in excerpt.entries(position):
            if kind in ("round", "result"):
                yield ""
            if kind == "move":
                yield f"  {position.number}. {text}"
            elif kind in ("grade", "error"):
                yield f"     {text}"
            elif kind == "note":
                yield f"  {excerpt.lang('Note')}: {text}"
            else:
                yield {"round": f"== {text} ==", "aside": f"  ({text})"}.get(kind, text)
            if kind == "round":
                yield from _stories(excerpt, position.record)
        yield from _variations(excerpt, position)
    if not replay.finished and excerpt.round is None:
        score = score_text(replay.series.score, excerpt.names, header.rules)
        yield from ("", excerpt.lang("Unfinished: {score}").format(score=score))


def _variations(excerpt: Excerpt, position: Position) -> Iterator[str]:
    """Each is set off by a bar for every variation that it lies within."""
    lang, tree = excerpt.lang, excerpt.tree
    for address in excerpt.variations(position):
        bars = "  " + "│ " * len(address.turns)
        if opens_variation(tree, address):
            yield f"{bars[:-2]}┌ {lang('Variation')}"
        for kind, text in variation_entries(excerpt.narrator, tree, address):
            label = {"move": f"{tree[address].number}. ", "note": f"{lang('Note')}: "}.get(kind, "")
            yield f"{bars}{label}{text}"


def _stories(excerpt: Excerpt, record: RoundRecord) -> Iterator[str]:
    for story in excerpt.stories(record):
        # The numbers are at the round's end, with the other seats'.
        yield from (f"{told.title}: {told.text}" for told in story if told.kind != "numbers")
        yield ""
