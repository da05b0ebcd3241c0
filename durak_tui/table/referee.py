"""The state of a table, and every way that it changes. It is handed the time, and never waits."""

from collections import deque
from collections.abc import Iterable, Sequence
from copy import copy
from typing import Self

from durak_tui.bots.levels import DEFAULT_LEVEL
from durak_tui.engine.cards import cost
from durak_tui.engine.legality import refusal
from durak_tui.engine.moves import Attack, Move, Pass, Take
from durak_tui.engine.round import Round
from durak_tui.play.session import Session
from durak_tui.replay.timeline import positions_of
from durak_tui.table.clock import RESERVE, Clock
from durak_tui.table.company import Company
from durak_tui.table.messages import Began, Event, Presence, Said, TakenBack, TimedOut, TooLate
from durak_tui.table.terms import Standing, Terms
from durak_tui.table.throw_ins import HeldAnswers, asks_anew, may_add


class Referee:
    """Each change adds its events to `news`, which the host takes to make the next update."""

    def __init__(self, session: Session, terms: Terms, has_rematch: bool) -> None:
        self.terms, self.has_rematch = terms, has_rematch
        self.company = Company()
        self.serial = terms.first_serial - 1
        """That of the last update."""
        self.news: list[Event] | None = None
        """None while there is nothing new to tell."""
        self.saved: bool | None = None
        """Whether the last save worked. None for a game that is not kept."""
        self.clock: Clock | None
        self.begin(session)
        self._take_up(terms.standing)

    @property
    def state(self) -> Round:
        return self.session.replay.rounds[-1].end

    def begin(self, session: Session) -> None:
        """Take up a series: mend what a crash left behind, and deal if it is time.

        People who are apart say for themselves when they are ready for a later round.
        """
        self.session = session
        session.replay.supply_results()
        between_rounds = bool(session.replay.rounds) and self.terms.apart
        if not (session.replay.current or session.replay.finished or between_rounds):
            session.replay.deal()
        for seat, bot in self.company.stand_ins.items():
            session.note_stand_in(seat, bot)
        self.company.asides.clear()
        self._start_afresh()
        self.tell(Began())

    def _take_up(self, standing: Standing) -> None:
        if self.clock and standing.round == self.state.number:
            self.clock = self.clock.with_reserves(standing.reserves)
        for seat in set(standing.stand_ins).intersection(self.session.people):
            self.company.away[seat] = 0
            self.company.stand_ins[seat] = DEFAULT_LEVEL

    def open(self, absent: Iterable[int], now: float) -> None:
        """Begin without the `absent`, who have had no chance to know that the game goes on."""
        for seat in absent:
            self.set_away(seat, True, now)
        self.company.excused = set(self.company.away)
        self.company.count_heads(self.session.people, now)

    @property
    def stalled(self) -> bool:
        """Whether the table is waiting for the disk."""
        return self.saved is False and self.terms.apart

    def as_it_was(self, session: Session) -> Self:
        """A copy to show a stalled table by, with the `session` that was saved and no news."""
        earlier = copy(self)
        earlier.session, earlier.held, earlier.ready = session, HeldAnswers(), {}
        earlier.company = copy(self.company)
        unsaid = set(map(id, self.news or ()))
        earlier.company.asides = deque(a for a in self.company.asides if id(a[1]) not in unsaid)
        return earlier

    def standing(self, now: float) -> Standing:
        stand_ins = tuple(sorted(self.company.stand_ins))
        if self.clock and not self.state.over and (reserves := self.clock.reserves_to_store(now)):
            return Standing(self.state.number, reserves, stand_ins)
        return Standing(stand_ins=stand_ins)

    def _start_afresh(self) -> None:
        self.round_from = self.bout_from = self.question_from = self.move_from = self.serial + 1
        """The first serials that show this round, this bout, these ranks to add to, this move."""
        self.unsaved = True
        self.held = HeldAnswers()
        self.ready: dict[int, float] = {}
        """Since when each seat has been ready for the next round or series."""
        self._bot_moves: deque[Move] = deque()
        self._bots_due = 0.0
        seconds = self.terms.clock
        self.clock = Clock.for_round(seconds, len(self.state.hands)) if seconds else None

    def tell(self, *events: Event) -> None:
        self.news = [*(self.news or ()), *events]
        for event in events:
            if isinstance(event, Said | Presence | TimedOut):
                self.company.asides.append((len(self.session.timeline) - 1, event))

    def take_news(self, now: float) -> list[Event]:
        """The events of the next update, from whose sending the clocks run."""
        news, self.news = self.news or [], None
        self.serial += 1
        if self.clock:
            timed = [] if self.state.over else [s for s in self.awaited() if s in self.people()]
            self.clock = self.clock.running_for(timed, now, stopped=self.company.excused)
        return news

    def people(self) -> list[int]:
        """The seats that a person is playing now."""
        return [seat for seat in self.session.people if seat not in self.company.stand_ins]

    def bot_of(self, seat: int) -> str | None:
        return self.session.bots.get(seat) or self.company.stand_ins.get(seat)

    def bot_to_ask(self) -> str | None:
        """The bot whose move it is, unless it has answered."""
        return None if self.state.over or self._bot_moves else self.bot_of(self.state.to_move)

    def awaited(self) -> list[int]:
        if self.state.over:
            return [seat for seat in self.people() if seat not in self.ready]
        asked = may_add(self.state) if self.terms.apart else []
        return [seat for seat in asked or [self.state.to_move] if not self.held.of(seat)]

    def all_ready(self) -> bool:
        """At one keyboard, one answers for all."""
        return bool(self.ready) and not (self.terms.apart and self.awaited())

    def answer(self, move: Move, now: float) -> None:
        """Play a legal move or, if it is an early answer, hold it until its turn."""
        if self.clock:
            self.clock = self.clock.answered(move.seat, now)
        if refusal(self.state, move):
            self.held.hold(move)
            self.tell()
        else:
            self._play(move)

    def _play(self, move: Move) -> None:
        before = self.state
        self.session.replay.play(move)
        self.unsaved, self.move_from = True, self.serial + 1
        self.tell(*self.session.timeline[-1].events())
        if asks_anew(before, self.state):
            self.question_from = self.move_from
        if not self.state.table:
            self.bout_from = self.move_from
        if self.state.over:
            self._bot_moves.clear()
        if self.terms.apart:
            self.tell(*map(TooLate, self.held.played(move, before, self.state)))

    def bots_answered(self, moves: Sequence[Move], due: float) -> None:
        """Play `moves`, one after the other, when the time is `due`."""
        self._bot_moves, self._bots_due = deque(moves), due

    def take_back(self, seat: int) -> None:
        self.session.take_back(seat)
        self._start_afresh()
        self.tell(TakenBack())
        for position in positions_of(self.session.replay.rounds[-1]):
            self.tell(*position.events())

    def mark_assisted(self) -> None:
        self.session.mark_assisted()
        self.unsaved = True
        self.tell()

    def get_ready(self, seat: int, now: float) -> None:
        self.ready[seat] = now
        self.tell()

    def set_away(self, seat: int, away: bool, now: float) -> None:
        company = self.company
        if away == (seat in company.away):
            return
        if seat in company.stand_ins:
            if not self.session.replay.finished:  # Others may have the file by now.
                self.session.note_stand_in(seat, None)
            self.unsaved = True
            self._bot_moves.clear()
        if away:
            company.away[seat] = now
        else:
            company.come_back(seat)
        company.count_heads(self.session.people, now)
        self.tell(Presence(seat, away))

    def stand_in(self, seat: int, bot: str) -> None:
        self.company.stand_in(seat, bot)
        if not self.session.replay.finished:
            self.session.note_stand_in(seat, bot)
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
            self.session.replay.deal()
            self._start_afresh()
            self.tell(*self.session.timeline[-1].events())
        elif late := [seat for seat, due in self._flags().items() if now >= due]:
            self.tell(TimedOut(late[0]))
            self.answer(_out_of_time(state, late[0]), now)
        elif gone := [seat for seat, due in self.company.grace_ends().items() if now >= due]:
            self.company.replaceable.update(gone)
            self.tell()
        elif (until := self.company.excused_until) is not None and now >= until:
            self.company.excused, self.company.excused_until = set(), None
            self.tell()

    def next_deadline(self, now: float) -> float | None:
        """When `proceed` will have something to do, or the standing will change."""
        times = [*self._flags().values(), *self.company.grace_ends().values(), self._deal_due()]
        times.append(self._bots_due if self._bot_moves else None)
        times += self.company.excused_until, self.clock.next_to_store(now) if self.clock else None
        return min((time for time in times if time is not None), default=None)

    def _flags(self) -> dict[int, float]:
        return self.clock.deadlines() if self.clock else {}

    def _deal_due(self) -> float | None:
        """With a clock, nobody can keep those who are ready waiting longer than a reserve."""
        if not self.state.over or self.session.replay.finished:
            return None
        if self.terms.unattended or self.all_ready():
            return float("-inf")
        if self.terms.clock and self.ready and not self.company.excused:
            return min(self.ready.values()) + RESERVE * self.terms.clock
        return None


def _out_of_time(state: Round, seat: int) -> Move:
    if not state.table:
        return Attack(seat, (min(state.hands[seat], key=lambda card: cost(card, state.trump)),))
    return Take(seat) if seat == state.defender else Pass(seat)
