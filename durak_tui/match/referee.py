"""The state of a table, and every way that it changes. It is handed the time, and never waits."""

from collections import deque
from collections.abc import Iterable, Sequence
from copy import copy
from typing import Self

from msgspec.structs import replace

from durak_tui.bots.levels import DEFAULT_LEVEL
from durak_tui.engine.cards import cost
from durak_tui.engine.legality import refusal
from durak_tui.engine.moves import Attack, Move, Pass, Take
from durak_tui.engine.round import Round
from durak_tui.match.agreements import Agreements
from durak_tui.match.clock import Clock
from durak_tui.match.hooks import MatchOptions, ResumeState
from durak_tui.match.open_replay import OpenReplay
from durak_tui.match.presence import Attendance
from durak_tui.match.throw_ins import HeldAnswers, asks_anew, early_answers, may_add
from durak_tui.protocol.lobby import RESERVE
from durak_tui.protocol.messages import Began, Event, Presence, Said, TakenBack, TimedOut, TooLate
from durak_tui.replay.timeline import Position, positions_of

_AFTER_A_STOP = 86_400
"""The seconds that a seat gets whose time, in a slow game, ran out while the host was stopped."""


class Referee:
    """Each change adds its events to `news`, which the runner takes to make the next update."""

    def __init__(self, open_replay: OpenReplay, options: MatchOptions, has_rematch: bool) -> None:
        self.options, self.has_rematch = options, has_rematch
        self.attendance, self.agreed = Attendance(), Agreements()
        self.serial = options.first_serial - 1
        """That of the last update."""
        self.news: list[Event] | None = None
        """None while there is nothing new to tell."""
        self.saved: bool | None = None
        """Whether the last save worked. None for a game that is not kept."""
        self.clock: Clock | None
        self._asked: tuple[Round | None, list[int]] = None, []
        self.begin(open_replay)
        self._take_up(options.resume_state)

    @property
    def state(self) -> Round:
        return self.open_replay.replay.rounds[-1].end

    def begin(self, open_replay: OpenReplay) -> None:
        """Take up a series: mend what a crash left behind, and deal if it is time.

        People who are apart say for themselves when they are ready for a later round.
        """
        self.open_replay, self._people = open_replay, open_replay.people
        open_replay.replay.supply_results()
        between_rounds = bool(open_replay.replay.rounds) and self.options.apart
        if not (open_replay.replay.current or open_replay.replay.finished or between_rounds):
            open_replay.replay.deal()
        for seat, bot in self.attendance.stand_ins.items():
            open_replay.note_stand_in(seat, bot)
        self.attendance.forget_asides()
        self.agreed.declined, self.agreed.salts, self.agreed.paused = None, {}, False
        self._start_afresh()
        self.tell(Began())

    def _take_up(self, resume_state: ResumeState) -> None:
        if self.clock and resume_state.round == self.state.number:
            self.clock = self.clock.with_reserves(resume_state.reserves)
        for seat in set(resume_state.stand_ins).intersection(self.open_replay.people):
            self.attendance.stand_in(seat, DEFAULT_LEVEL, 0)
        for place, said in resume_state.said:
            self.attendance.note(place, said)
        self.agreed.paused, self.agreed.salts = resume_state.paused, dict(resume_state.salts)
        self.agreed.passers = set(resume_state.passers)
        self.ready.update(dict.fromkeys(resume_state.ready, 0))
        for move in resume_state.held:
            self.held.hold(move)
        if self.clock and resume_state.deadlines:
            started = self.options.host_started
            self.clock = self.clock.with_deadlines(
                {
                    seat: due if due > started else started + _AFTER_A_STOP
                    for seat, due in resume_state.deadlines
                }
            )

    def open(self, absent: Iterable[int], now: float) -> None:
        """Begin without the `absent`, who have had no chance to know that the game goes on."""
        if self.options.slow:
            return
        for seat in absent:
            self.set_away(seat, True, now)
        self.attendance.excused = set(self.attendance.away)
        self.attendance.count_heads(self.open_replay.people, now)

    @property
    def stalled(self) -> bool:
        """Whether the table is waiting for the disk."""
        return self.saved is False and self.options.apart

    def as_it_was(self, open_replay: OpenReplay) -> Self:
        """A copy to show a stalled table by, with the `open_replay` that was saved and no news."""
        earlier = copy(self)
        earlier.open_replay, earlier.held, earlier.ready = open_replay, HeldAnswers(), {}
        earlier.attendance = copy(self.attendance)
        unsaid = set(map(id, self.news or ()))
        earlier.attendance.asides = deque(
            a for a in self.attendance.asides if id(a[1]) not in unsaid
        )
        return earlier

    def resume_state(self, now: float) -> ResumeState:
        if not self.options.apart:
            return ResumeState()
        agreed, clock = self.agreed, self.clock
        kept = ResumeState(
            stand_ins=tuple(sorted(self.attendance.stand_ins)),
            awaited=tuple(self.awaited()),
            said=self.attendance.said,
            paused=agreed.paused,
            salts=tuple(agreed.salts.items()),
        )
        if clock and self.options.slow:
            return replace(
                kept,
                deadlines=tuple(clock.deadlines().items()),
                held=self.held.all(),
                passers=tuple(sorted(agreed.passers)),
                ready=tuple(self.ready),
            )
        if clock and not self.state.over and (reserves := clock.reserves_to_store(now)):
            return replace(kept, round=self.state.number, reserves=reserves)
        return kept

    def _start_afresh(self) -> None:
        self.round_from = self.bout_from = self.question_from = self.move_from = self.serial + 1
        """The first serials that show this round, this bout, these ranks to add to, this move."""
        self.unsaved = True
        self.held = HeldAnswers()
        self.ready: dict[int, float] = {}
        """Since when each seat has been ready for the next round or series."""
        self._bot_moves: deque[Move] = deque()
        self._bots_due = 0.0
        seconds = self.options.clock
        self.clock = Clock.for_round(seconds, len(self.state.hands)) if seconds else None

    def tell(self, *events: Event) -> None:
        self.news = [*(self.news or ()), *events]
        for event in events:
            if isinstance(event, Said | Presence | TimedOut):
                self.attendance.note(len(self.open_replay.timeline) - 1, event)

    def take_news(self, now: float) -> list[Event]:
        """The events of the next update, from whose sending the clocks run."""
        news, self.news = self.news or [], None
        self.serial += 1
        self.run_clocks(now)
        return news

    def run_clocks(self, now: float) -> None:
        """Count the time of those for whom the table now waits."""
        if not self.options.apart and not self.clock:
            return
        people = self.people()
        awaited = [seat for seat in self.awaited() if seat in people]
        if self.clock:
            stopped = people if self.agreed.paused else self.attendance.excused
            self.clock = self.clock.running_for([] if self.state.over else awaited, now, stopped)
        else:
            self.attendance.wait_for([] if self.open_replay.replay.finished else awaited, now)

    def people(self) -> list[int]:
        """The seats that a person is playing now."""
        stand_ins = self.attendance.stand_ins
        return (
            [seat for seat in self._people if seat not in stand_ins] if stand_ins else self._people
        )

    def present(self) -> list[int]:
        return [seat for seat in self.open_replay.people if seat not in self.attendance.away]

    def bot_of(self, seat: int) -> str | None:
        return self.open_replay.bots.get(seat) or self.attendance.stand_ins.get(seat)

    def bot_to_ask(self) -> str | None:
        """The bot whose move it is, unless it has answered."""
        return None if self.state.over or self._bot_moves else self.bot_of(self.state.to_move)

    def awaited(self) -> list[int]:
        state = self.state
        if state.over:
            return [seat for seat in self.people() if seat not in self.ready]
        if self._asked[0] is not state:  # This is wanted many times for each position.
            self._asked = state, (may_add(state) if self.options.apart else []) or [state.to_move]
        return [seat for seat in self._asked[1] if not self.held.of(seat)]

    def all_ready(self) -> bool:
        """At one keyboard, one answers for all."""
        return bool(self.ready) and not (self.options.apart and self.awaited())

    def answer(self, move: Move, now: float) -> None:
        """Play a legal move or, if it is an early answer, hold it until its turn."""
        self.attendance.acted(move.seat)
        if self.clock:
            self.clock = self.clock.answered(move.seat, now)
        if refusal(self.state, move):
            self.held.hold(move)
            self.tell()
        else:
            self._play(move)

    def _play(self, move: Move) -> None:
        before = self.state
        self.open_replay.replay.play(move)
        self.unsaved, self.move_from = True, self.serial + 1
        # Not from the timeline, which would keep every position of a server's every table.
        record, index = self.open_replay.replay.rounds[-1], len(self.open_replay.timeline) - 1
        self.tell(*Position(index, record, len(record.moves), record.end, before).events())
        if asks_anew(before, self.state):
            self.question_from = self.move_from
        if not self.state.table:
            self.bout_from = self.move_from
        if self.state.over:
            self._bot_moves.clear()
        if self.options.apart:
            self.tell(*map(TooLate, self.held.played(move, before, self.state)))
            self._pass_unasked()

    def pass_for(self, seat: int, on: bool) -> None:
        (self.agreed.passers.add if on else self.agreed.passers.discard)(seat)
        self._pass_unasked()
        self.tell()

    def _pass_unasked(self) -> None:
        for seat in self.agreed.passers and self.agreed.passers.intersection(may_add(self.state)):
            if not self.held.of(seat) and early_answers(self.state, seat) == [Pass(seat)]:
                self.held.hold(Pass(seat))

    def bots_answered(self, moves: Sequence[Move], due: float) -> None:
        """Play `moves`, one after the other, when the time is `due`."""
        self._bot_moves, self._bots_due = deque(moves), due

    def take_back(self, seat: int) -> None:
        self.open_replay.take_back(seat)
        self._start_afresh()
        self.tell(TakenBack())
        for position in positions_of(self.open_replay.replay.rounds[-1]):
            self.tell(*position.events())

    def mark_assisted(self) -> None:
        self.open_replay.mark_assisted()
        self.unsaved = True
        self.tell()

    def get_ready(self, seat: int, now: float) -> None:
        self.ready[seat], self.agreed.declined = now, None
        self.attendance.acted(seat)
        self.tell()

    def decline(self, seat: int) -> None:
        """No rematch, for now."""
        self.ready.clear()
        self.agreed.declined = seat
        self.tell()

    def set_away(self, seat: int, away: bool, now: float) -> None:
        attendance = self.attendance
        if away == (seat in attendance.away) or (away and self.options.slow):
            return
        if away and self.open_replay.replay.finished:  # An offer does not outlive its maker.
            self.ready.pop(seat, None)
        self.agreed.pausing.discard(seat)
        if seat in attendance.stand_ins:
            if not self.open_replay.replay.finished:  # Others may have the file by now.
                self.open_replay.note_stand_in(seat, None)
            self.unsaved = True
            self._bot_moves.clear()
        if away:
            attendance.away[seat] = now
        else:
            attendance.come_back(seat)
        attendance.count_heads(self.open_replay.people, now)
        self.tell(Presence(seat, away))

    def stand_in(self, seat: int, bot: str, now: float) -> None:
        self.attendance.stand_in(seat, bot, now)
        self.ready.pop(seat, None)
        if not self.open_replay.replay.finished:
            self.open_replay.note_stand_in(seat, bot)
        self.unsaved = True
        self.tell(Presence(seat, away=True, stand_in=bot))

    def proceed(self, now: float) -> None:
        """Make one of the changes that need nobody's word, if any is due."""
        state = self.state
        if not state.over and (held := self.held.of(state.to_move)) and not state.defending:
            self._bot_moves.clear()
            self._play(held)
        elif self._bot_moves and now >= self._bots_due:
            self._play(self._bot_moves.popleft())
        elif (deal := self._deal_due()) is not None and now >= deal:
            self.open_replay.replay.deal()
            self._start_afresh()
            self.tell(*self.open_replay.timeline[-1].events())
        elif late := [seat for seat, due in self._flags().items() if now >= due]:
            self.tell(TimedOut(late[0]))
            self.answer(_out_of_time(state, late[0]), now)
        elif gone := [seat for seat, due in self.attendance.grace_ends().items() if now >= due]:
            self.attendance.replaceable.update(gone)
            self.tell()
        elif (until := self.attendance.excused_until) is not None and now >= until:
            self.attendance.excused, self.attendance.excused_until = set(), None
            self.tell()

    def next_deadline(self, now: float) -> float | None:
        """When `proceed` will have something to do, or the state to resume from will change."""
        times = [*self._flags().values(), *self.attendance.grace_ends().values(), self._deal_due()]
        times.append(self._bots_due if self._bot_moves else None)
        times.append(self.attendance.excused_until)
        if self.clock and not self.options.slow:
            times.append(self.clock.next_to_store(now))
        return min((time for time in times if time is not None), default=None)

    def _flags(self) -> dict[int, float]:
        return self.clock.deadlines() if self.clock else {}

    def _deal_due(self) -> float | None:
        """With a clock, nobody can keep those who are ready waiting longer than a reserve.

        In a slow game, the first who is ready has the cards dealt.
        """
        if not self.state.over or self.open_replay.replay.finished:
            return None
        if self.options.unattended or self.all_ready() or (self.options.slow and self.ready):
            return float("-inf")
        stopped = self.attendance.excused or self.agreed.paused
        if self.options.clock and self.ready and not stopped:
            return min(self.ready.values()) + RESERVE * self.options.clock
        return None


def _out_of_time(state: Round, seat: int) -> Move:
    if not state.table:
        return Attack(seat, (min(state.hands[seat], key=lambda card: cost(card, state.trump)),))
    return Take(seat) if seat == state.defender else Pass(seat)
