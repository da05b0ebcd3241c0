"""A guest's check that a host's message describes a table that could exist.

The decoder has checked the types. This bounds every number and length, so that whatever draws a
message can index by its seats and loop over its counts. Fields are known by their names, so a new
event is covered as long as it uses the same ones.
"""

from msgspec import Struct

from durak_tui.engine.cards import ALL_CARDS, UNKNOWN, Card
from durak_tui.engine.events import Moved
from durak_tui.engine.guessing import is_possible
from durak_tui.engine.layout import Setup
from durak_tui.engine.moves import Attack, Exchange, Pass, Transfer, cards_of
from durak_tui.engine.rules import Rules, conflict
from durak_tui.engine.view import WATCHER, View
from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.protocol.lobby import MAX_CLOCK
from durak_tui.protocol.messages import MAX_CHAT, Snapshot, TakenBack
from durak_tui.replay.lines import MAX_NAME

MOST_EVENTS = 500_000
"""More than the largest replay has lines."""
_DECK = len(ALL_CARDS)
_A_SEAT = {"seat", "dealer", "attacker", "defender", "opener", "to_move", "you", "declined"}
_SOME_SEATS = {"passed", "out", "durak", "awaited", "pausing"}
_A_SEAT_AND_A_CARD = {"shown", "showing", "exchanged"}
_ONE_A_SEAT = {"counts", "known", "players", "score", "hands", "chairs"}
_ONE_A_SEAT_OR_NONE = {"clocks", "cut"}
_LARGEST = {"serial": 2**53, "stock": _DECK, "count": _DECK, "counts": _DECK, "room": _DECK}
_LARGEST |= {"clock": MAX_CLOCK, "decision": MAX_CLOCK}
_LONGEST = {
    "commitment": 64,
    "name": MAX_NAME,
    "text": MAX_CHAT,
    "bot": 2048,
    "stand_in": MAX_NAME,
    "legal": 2048,
    "events": MOST_EVENTS,
    "history": MOST_EVENTS,
    "moves": MOST_EVENTS,
}


def validate(message: Struct, seats: int) -> None:
    """Raise NetError unless `message` makes sense at a table of so many `seats`."""
    _check("", message, seats)


def _check(name: str, value: object, seats: int) -> None:
    if value is UNKNOWN:  # Only a position that somebody has set up has such cards.
        raise NetError(NetErrorCode.GARBLED, name)
    if value is None or isinstance(value, Card | bool):
        return
    if not _is_sane(name, value, seats):
        raise NetError(NetErrorCode.GARBLED, name)
    if isinstance(value, Struct) and not isinstance(value, Rules):
        for field in value.__struct_fields__:
            if field == "known" and isinstance(value, Setup):  # One list, and not one a seat.
                _check("cards", value.known, seats)
            elif not (field == "seat" and isinstance(value, View) and value.seat == WATCHER):
                _check(field, getattr(value, field), seats)
        if not _agrees_with_itself(value):
            raise NetError(NetErrorCode.GARBLED, name)
    elif isinstance(value, tuple):
        inner = "seat" if name in _SOME_SEATS or name in _A_SEAT_AND_A_CARD else f"{name}[]"
        for item in value:
            _check(inner, item, seats)


def _agrees_with_itself(value: Struct) -> bool:
    """Above all, the moves on offer must follow from the view, as the screen relies on that."""
    match value:
        case Snapshot(view=view, legal=legal) if legal and view.legal:
            return legal == view.legal and is_possible(view)
        case Snapshot(view=view, legal=legal) if legal:  # Early answers to a throw-in.
            may_add = bool(view.table) and view.seat not in (view.defender, WATCHER)
            return may_add and all(
                isinstance(move, Attack | Pass) and set(cards_of(move)) <= set(view.hand)
                for move in legal
            )
        case Moved(move=Exchange(), swap=swap):
            return swap is not None
    return True


def _is_sane(name: str, value: object, seats: int) -> bool:
    match value:
        case int() | float():
            most = seats - 1 if name in _A_SEAT else _LARGEST.get(name.rstrip("[]"), MOST_EVENTS)
            return 0 <= value <= most
        case tuple() if name in _ONE_A_SEAT:
            return len(value) == seats
        case tuple() if name in _ONE_A_SEAT_OR_NONE:
            return len(value) in (0, seats)
        case tuple() | str():
            return (name == "name") <= len(value) <= _LONGEST.get(name, _DECK)
        case Rules():
            return not conflict(value, seats)
        case Attack() | Transfer():
            return bool(value.cards)
        case _:
            return not isinstance(value, TakenBack)
