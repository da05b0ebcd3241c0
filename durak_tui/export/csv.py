"""A row a move. Columns and values are the same in every language, for programs to read."""

import csv
from io import StringIO

from durak_tui.engine.moves import Cover, Exchange, Move, cards_needed, move_order
from durak_tui.engine.round import Round
from durak_tui.export.excerpt import Excerpt
from durak_tui.replay.timeline import Position
from durak_tui.review.grades import Verdict
from durak_tui.text.plain import clean

_COLUMNS = [
    "move",
    "round",
    "bout",
    "seat",
    "player",
    "type",
    "cards",
    "on",
    "trump",
    "stock",
    "held",
    "hand",
    "durak",
]


_GRADE_COLUMNS = ["grade", "chance", "best", "best_chance", "exact"]


def export(excerpt: Excerpt) -> bytes:
    out = StringIO()
    writer = csv.writer(out)
    reviewed = excerpt.review is not None
    writer.writerow(_COLUMNS + ["note"] * (excerpt.seat is None) + _GRADE_COLUMNS * reviewed)
    earlier = list(excerpt.replay.opening_notes) if excerpt.round in (None, 1) else []
    for position in excerpt.positions():
        earlier += position.notes  # A deal has no row, so its notes go with the first move.
        if move := position.move:
            notes = [_as_text(" | ".join(earlier))] * (excerpt.seat is None)
            writer.writerow(
                [
                    *_row(excerpt, position, move),
                    *notes,
                    *_grade(excerpt.verdict(position)) * reviewed,
                ]
            )
            earlier = []
    return out.getvalue().encode("utf-8-sig")  # Excel reads UTF-8 only after a byte-order mark.


def _row(excerpt: Excerpt, position: Position, move: Move) -> list[object]:
    before, after = position.before, position.state
    hand = before.hands[move.seat] if excerpt.seat in (None, move.seat) else ()
    return [
        position.number,
        before.number,
        before.bout,
        move.seat,
        _as_text(excerpt.replay.header.players[move.seat].name),
        move.__struct_config__.tag,
        *_cards_and_on(before, move),
        before.trump.value,
        len(before.stock),
        len(before.hands[move.seat]),
        " ".join(map(str, hand)),
        "" if after.durak is None else " ".join(map(str, after.durak)) or "draw",
    ]


def _cards_and_on(before: Round, move: Move) -> tuple[str, str]:
    """The seat's own cards, and the card that they cover or are exchanged for."""
    if isinstance(move, Exchange):
        return str(before.exchange_card), str(before.stock[-1])
    return " ".join(map(str, cards_needed(move))), str(move.on) if isinstance(move, Cover) else ""


def _grade(verdict: Verdict | None) -> list[object]:
    if verdict is None:
        return [""] * len(_GRADE_COLUMNS)
    kind, cards = move_order(verdict.best.move)
    best = " ".join(map(str, (kind, *cards)))
    return [verdict.grade, verdict.played.chance, best, verdict.best.chance, verdict.exact]


def _as_text(text: str) -> str:
    """An apostrophe stops a spreadsheet from running a cell, or a part of one, as a formula."""
    parts = clean(text).split(";")  # Where that is the list separator, each part is a cell.
    starts = tuple("=+-@＝＋－＠")
    return ";".join(f"'{part}" if part.lstrip(' "').startswith(starts) else part for part in parts)
