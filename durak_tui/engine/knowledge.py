"""From a position to what may be told of it: a seat's view, and the events of a move."""

from collections.abc import Sequence

from msgspec.structs import astuple

from durak_tui.engine.cards import open_cards
from durak_tui.engine.deal import cut
from durak_tui.engine.events import BoutEnded, CardSwap, Dealt, Draw, Epaulettes, Moved, RoundEnded
from durak_tui.engine.layout import Layout, Setup
from durak_tui.engine.legality import legal_moves
from durak_tui.engine.moves import Exchange, Move
from durak_tui.engine.round import Round
from durak_tui.engine.rules import MAX_IDLE_BOUTS, is_epaulette
from durak_tui.engine.series import Series
from durak_tui.engine.view import WATCHER, Sight, View


def view_of(state: Round, history: Sequence[Move], seat: int) -> View:
    """What `seat` knows of `state`, which the moves of `history` led to."""
    return View(
        seat=seat,
        rules=state.rules,
        trump=state.trump,
        turned=state.stock[-1] if state.stock else None,
        stock=len(state.stock),
        hand=() if seat == WATCHER else state.hands[seat],
        counts=tuple(map(len, state.hands)),
        known=tuple(map(state.known, range(len(state.hands)))),
        shown=state.shown,
        discard=tuple(sorted(state.discard)),
        table=state.table,
        opener=state.opener,
        attacker=state.attacker,
        defender=state.defender,
        taking=state.taking,
        passed=tuple(sorted(state.passed)),
        out=state.out,
        history=tuple(history),
        legal=tuple(legal_moves(state)) if seat == state.to_move else (),
        showing=state.showing,
        exchanged=state.exchanged,
        lowest_played=state.lowest_played,
    )


def sight_of(state: Round, seat: int) -> Sight:
    """As much of `state` as is drawn for `seat`. Its view has no history."""
    return Sight(view_of(state, (), seat), None if state.over else state.to_move, state.durak)


def dealt(series: Series, layout: Layout, start: Round) -> Dealt:
    """The round that `series` began with `layout`, every hand included."""
    set_up = isinstance(layout, Setup)
    first = start.number == 1 and not set_up
    return Dealt(
        round=start.number,
        dealer=start.dealer,
        attacker=start.attacker,
        trump=start.trump,
        turned=start.stock[-1] if start.stock else None,
        shown=start.shown,
        cut=cut(series.seed, start.rules.deck, len(start.hands)) if first else (),
        set_up=set_up,
        hands=start.hands,
        redeals=start.redeals,
    )


def moved(number: int, before: Round, move: Move, after: Round) -> list[Moved | BoutEnded]:
    """Move `number` of a series and the end of its bout, if it ends one, every draw included."""
    swap = CardSwap(after.stock[-1], before.stock[-1]) if isinstance(move, Exchange) else None
    events: list[Moved | BoutEnded] = [
        Moved(
            number=number,
            move=move,
            bout=before.bout,
            table=before.table,
            taking=before.taking,
            swap=swap,
        )
    ]
    if (bout := after.last_bout) and bout is not before.last_bout:
        events.append(
            BoutEnded(
                table=bout.table,
                defender=bout.defender,
                taken=bout.taken,
                draws=tuple(Draw(seat, len(cards), cards) for seat, cards in bout.draws),
                out=tuple(seat for seat in after.out if seat not in before.out),
            )
        )
    return events


def round_ended(series: Series, layout: Layout, moves: Sequence[Move], end: Round) -> RoundEnded:
    """The end of the round that `series` began with `layout`."""
    after = series.after(end)
    return RoundEnded(
        durak=end.durak or (),
        stalled=not end.durak and end.idle_bouts >= MAX_IDLE_BOUTS,
        score=after.score,
        finished=after.finished,
        setup=Setup(*astuple(layout)),
        moves=tuple(moves),
        epaulettes=epaulettes(end),
    )


def epaulettes(end: Round) -> Epaulettes | None:
    """What the durak of a finished round wears, if it was the defender in the last bout."""
    if not end.durak or end.defender not in end.durak:
        return None
    played_out = not any(hand for seat, hand in enumerate(end.hands) if seat not in end.durak)
    # A first-out win or a resignation leaves its bout on the table, even one not yet led.
    table = end.last_bout.table if played_out and end.last_bout and not end.table else end.table
    cards = tuple(card for card in open_cards(table) if is_epaulette(end.rules, end.trump, card))
    return Epaulettes(end.defender, cards) if cards else None
