"""A round as somebody at the table would write it down."""

from msgspec.structs import replace

from durak_tui.engine.cards import UNKNOWN
from durak_tui.engine.moves import Cover, Take, cards_of
from durak_tui.replay.record import Replay
from durak_tui.replay.seedless import own_file
from durak_tui.replay.timeline import positions_of


def at_the_deal(game, seat):
    """The first round's deal, as `seat` sees it then."""
    own = own_file(game, seat)
    layout, start = own.rounds[0].layout, Replay.new(own.header)
    start.add(replace(layout, stock=(UNKNOWN,) * len(layout.stock[1:]) + layout.stock[-1:]))
    return start


def keys_of(card):
    return str(card).lower().replace("10", "0")


def steps(record, seat):
    """For each move, the keys that enter it and the seat's draws, and the menu row that it means.

    Enter is pressed only where the next card could belong to the bout that is over.
    """
    positions = list(positions_of(record))[1:]
    for position, later in zip(positions, [*positions[1:], None], strict=True):
        move, bout = position.move, position.state.last_bout
        for card in cards_of(move):
            yield keys_of(card), move
        if isinstance(move, Take):
            yield "t", move
        if position.ends_bout:
            turned = record.start.stock[-1:]
            drawn = [card for card in dict(bout.draws).get(seat, ()) if card not in turned]
            following = [*drawn, *(cards_of(later.move) if later else ())]
            ranks = {card.rank for pair in bout.table for card in pair if card}
            is_open = not isinstance(move, Cover | Take) and not cards_of(move)
            if is_open and (not following or following[0].rank in ranks):
                yield "\r", None
            yield from ((keys_of(card), None) for card in drawn)
