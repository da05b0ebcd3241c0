"""The one place where the table's state is cut down to what a seat may know."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence

from durak_tui.engine.events import RoundEvent, known_to
from durak_tui.engine.legality import legal_moves
from durak_tui.engine.moves import Move
from durak_tui.match.referee import Referee
from durak_tui.match.throw_ins import early_answers
from durak_tui.protocol.messages import (
    Action,
    Back,
    Began,
    Courtesy,
    Decline,
    Event,
    Occupant,
    PassForMe,
    Pause,
    Snapshot,
    TooLate,
    Update,
)
from durak_tui.replay.timeline import positions_of


def update_for(seat: int, referee: Referee, events: Iterable[Event], now: float) -> Update:
    return Update(tuple(_events_for(seat, referee, events)), _snapshot(seat, referee, now))


def _events_for(seat: int, referee: Referee, events: Iterable[Event]) -> Iterator[Event]:
    for event in events:
        if isinstance(event, RoundEvent):
            yield known_to((seat,), event)
        elif not isinstance(event, TooLate) or event.move.seat == seat:
            yield event
        if isinstance(event, Began):
            yield from _events_for(seat, referee, _series_so_far(referee))


def _series_so_far(referee: Referee) -> Iterator[Event]:
    asides = deque(referee.attendance.asides)
    for record in referee.open_replay.replay.rounds:
        for position in positions_of(record):
            yield from position.events()
            while asides and asides[0][0] <= position.index:
                yield asides.popleft()[1]


def _snapshot(seat: int, referee: Referee, now: float) -> Snapshot:
    open_replay, state, attendance, clock = (
        referee.open_replay,
        referee.state,
        referee.attendance,
        referee.clock,
    )
    players, view = open_replay.replay.header.players, open_replay.replay.view(seat)
    awaited = referee.awaited()
    return Snapshot(
        serial=referee.serial,
        view=view,
        players=tuple(
            Occupant(
                player.name,
                player.bot,
                away=at in attendance.away,
                replaceable=at in attendance.replaceable and at != seat,
                stand_in=attendance.stand_ins.get(at),
            )
            for at, player in enumerate(players)
        ),
        round=state.number,
        score=open_replay.replay.series.score,
        to_move=None if state.over else state.to_move,
        durak=state.durak,
        finished=open_replay.replay.finished,
        awaited=tuple(awaited),
        legal=tuple(moves_open_to(seat, referee, view.legal)) if seat in awaited else (),
        held=referee.held.of(seat),
        actions=tuple(actions_open_to(seat, referee)),
        clocks=tuple(clock.left(at, now) for at in range(len(players))) if clock else (),
        apart=referee.options.apart,
        saved=referee.saved,
        may=tuple(str(kind.__struct_config__.tag) for kind in courtesies_open_to(seat, referee)),
        declined=referee.agreed.declined,
        pausing=tuple(sorted(referee.agreed.pausing)),
        paused=referee.agreed.paused,
        passes=seat in referee.agreed.passers,
    )


def moves_open_to(seat: int, referee: Referee, legal: Sequence[Move] = ()) -> Sequence[Move]:
    """`legal` spares working out the moves of the seat whose turn it is."""
    state = referee.state
    if state.over or referee.stalled or seat not in referee.people():
        return []
    if seat not in referee.awaited():
        return []
    return (legal or legal_moves(state)) if seat == state.to_move else early_answers(state, seat)


def actions_open_to(seat: int, referee: Referee) -> Iterator[Action]:
    open_replay, state, apart = referee.open_replay, referee.state, referee.options.apart
    seated = seat in referee.people()
    if referee.stalled:
        return
    # Somebody who only watches bots play says when they go on.
    if state.over and seat not in referee.ready and (seated or not (apart or open_replay.people)):
        if not open_replay.replay.finished:
            yield Action.NEXT_ROUND
        elif referee.has_rematch:
            yield Action.REMATCH
    if seat in referee.attendance.stand_ins:  # Speaking takes the seat back.
        yield Action.SAY
    if not seated:
        return
    if not apart and open_replay.last_choice(seat):
        yield Action.TAKE_BACK
    if not apart and len(moves_open_to(seat, referee)) > 1:
        yield Action.HINT
    if not state.over and seat not in state.out:
        yield Action.RESIGN
    if apart:
        yield Action.SAY


def courtesies_open_to(seat: int, referee: Referee) -> list[type[Courtesy]]:
    options = referee.options
    if referee.stalled or not options.apart:
        return []
    if seat not in referee.people():
        return [Back] if seat in referee.attendance.stand_ins else []
    if referee.open_replay.replay.finished:
        return [Decline] if referee.ready else []
    return [PassForMe] if options.slow else [Pause] if options.clock else []
