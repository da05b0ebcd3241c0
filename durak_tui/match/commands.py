"""Judging what the seats send: each command is carried out once, on what its seat had seen."""

from collections import defaultdict, deque
from typing import assert_never

from msgspec.structs import replace

from durak_tui.bots.levels import DEFAULT_LEVEL
from durak_tui.engine.legality import refusal
from durak_tui.engine.moves import Move, Pass, Resign
from durak_tui.match.redaction import actions_open_to, courtesies_open_to, moves_open_to
from durak_tui.match.referee import Referee
from durak_tui.match.throw_ins import early_answers, may_add
from durak_tui.protocol.messages import (
    Action,
    Back,
    Command,
    Courtesy,
    Decline,
    Hint,
    NextRound,
    PassForMe,
    Pause,
    Play,
    Rejected,
    RejectionCause,
    Rematch,
    Said,
    Say,
    StandIn,
    TakeBack,
)

_REMEMBERED = 32
"""So many of a seat's commands are acknowledged if they come again. Older ones are too late."""
_TOO_LATE, _NOT_ALLOWED = Rejected(RejectionCause.TOO_LATE), Rejected(RejectionCause.NOT_ALLOWED)


class Commands:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._done: dict[int, deque[tuple[Command, int]]] = defaultdict(
            lambda: deque(maxlen=_REMEMBERED)
        )
        self._answered: dict[int, int] = defaultdict(int)
        """The first serial that shows each seat's last move."""

    def carry_out(self, seat: int, command: Command, seen: int, now: float) -> Rejected | None:
        if (command, seen) in self._done[seat]:
            return None
        if not self._referee.options.first_serial <= seen <= self._referee.serial:
            return _TOO_LATE
        rejected = self._first_time(seat, command, seen, now)
        if not rejected:
            self._done[seat].append((command, seen))
        return rejected

    def _first_time(self, seat: int, command: Command, seen: int, now: float) -> Rejected | None:
        referee = self._referee
        offered = () if isinstance(command, Play) else set(actions_open_to(seat, referee))
        if isinstance(command, Courtesy):
            return self._courtesy(seat, command, now)
        chatter = isinstance(command, Say | StandIn)
        if not chatter and seen < max(referee.round_from, self._answered[seat]):
            return _TOO_LATE
        match command:
            case Play(move):
                if rejected := self._judge(seat, move, seen):
                    return rejected
                self._answered[seat] = referee.serial + 1
                referee.answer(move, now)
            case NextRound() if Action.NEXT_ROUND in offered:
                referee.get_ready(seat, now)
            case Rematch(salt) if Action.REMATCH in offered:
                if salt:
                    referee.agreed.salts.setdefault(seat, salt)
                referee.get_ready(seat, now)
            case TakeBack() if Action.TAKE_BACK in offered:
                referee.take_back(seat)
            case Hint() if Action.HINT in offered:
                referee.mark_assisted()
            case Say(text, phrase) if Action.SAY in offered:
                if cause := referee.attendance.chat_limit.speak(seat, command, now):
                    return Rejected(cause)
                referee.set_away(seat, False, now)
                referee.tell(Said(seat, "" if phrase else text.strip(), phrase))
            case StandIn(away) if (
                seat in referee.people() and away in referee.attendance.replaceable - {seat}
            ):
                referee.stand_in(away, DEFAULT_LEVEL, now)
            case NextRound() | Rematch() | TakeBack() | Hint() | Say() | StandIn():
                return _NOT_ALLOWED
            case _:
                assert_never(command)
        return None

    def _courtesy(self, seat: int, command: Courtesy, now: float) -> Rejected | None:
        referee = self._referee
        if type(command) not in courtesies_open_to(seat, referee):
            return _NOT_ALLOWED
        match command:
            case Decline():
                referee.decline(seat)
            case Pause(on) if not (on and referee.agreed.paused):
                referee.agreed.pause(seat, on, referee.present())
                referee.tell()
            case Back():
                referee.set_away(seat, False, now)
            case PassForMe(on):
                referee.pass_for(seat, on)
        return None

    def _judge(self, seat: int, move: Move, seen: int) -> Rejected | None:
        referee, state = self._referee, self._referee.state
        # First, as a refusal of another seat's move would say whether that seat holds the card.
        if move.seat != seat or seat not in referee.people():
            return _NOT_ALLOWED
        if seen < referee.move_from and not isinstance(move, Resign):
            return None if self._still_an_answer(move, seen) else _TOO_LATE
        if move in moves_open_to(seat, referee):
            return None
        early = referee.options.apart and seat in may_add(state)
        if refused := refusal(replace(state, to_move=seat) if early else state, move):
            return Rejected(RejectionCause.ILLEGAL, refused)
        return None if isinstance(move, Resign) else _NOT_ALLOWED

    def _still_an_answer(self, move: Move, seen: int) -> bool:
        """Whether a card or a "done" fits, although others have moved since it was chosen."""
        referee, state, seat = self._referee, self._referee.state, move.seat
        since = referee.question_from if isinstance(move, Pass) else referee.bout_from
        return (
            referee.options.apart
            and seen >= since
            and bool(state.table and state.hands[seat])
            and not state.over
            and seat in state.throwers()
            and not referee.held.of(seat)
            and move in early_answers(state, seat)
        )
