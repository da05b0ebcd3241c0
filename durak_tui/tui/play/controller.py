"""The person at the screen: their turn, and the commands that they send."""

from collections.abc import Callable, Sequence
from functools import partial

from durak_tui.engine.cards import Cards
from durak_tui.engine.events import BoutEnded, Dealt
from durak_tui.engine.moves import Attack, Move, Pass, Resign
from durak_tui.match.shared_keyboard import SharedKeyboard
from durak_tui.present.live.presenter import SeatPresenter, move_in
from durak_tui.present.scene import arrange
from durak_tui.protocol.messages import Action, Began, Command, Play, SeatChannel, Snapshot, Update
from durak_tui.tui.common.screen import BaseScreen
from durak_tui.tui.play.coach import Coach, Notice
from durak_tui.tui.play.pacing import PacedSeat
from durak_tui.tui.play.selection import CardSelection, ChosenMove


class SeatController:
    def __init__(self, screen: BaseScreen, seat: SeatChannel, coaches: Sequence[Coach]) -> None:
        self._screen, self._seat, self._coaches = screen, seat, coaches
        self.paced = PacedSeat(seat, lambda: screen.shell.settings.beat)
        self._selection: CardSelection | None = None
        self.notice = Notice()
        """The answer to the last key, which stands until the next move."""
        self.sending: Move | None = None
        """A move that is on its way to the referee."""
        self._revealed: int | None = None
        """At a shared keyboard, the person who has turned up their hand."""
        self._to_add: Cards = ()

    @property
    def now(self) -> Snapshot:
        assert self.paced.now
        return self.paced.now

    @property
    def selection(self) -> CardSelection | None:
        """There is one while a card can be chosen."""
        busy = self.paced.finished_bout or self.sending
        return self._selection if self.revealed and not busy else None

    @property
    def asked(self) -> bool:
        """Whether the person has a choice that they have not yet made."""
        return bool(self._selection and not self.sending)

    @property
    def shared(self) -> bool:
        """Whether several people take turns at this keyboard."""
        return isinstance(self._seat, SharedKeyboard)

    @property
    def revealed(self) -> bool:
        """Whether the seat's hand is face up."""
        return self._revealed == self.now.seat if self.shared else not self.now.watching

    @property
    def curtained(self) -> bool:
        """Whether a person is to move whose hand is still face down."""
        return bool(self.now.legal) and not self.revealed and not self.paced.finished_bout

    @property
    def waiting(self) -> bool:
        """Whether the game is moving on without this person."""
        playing = self.now.durak is None and not (self.selection or self.curtained)
        return playing or bool(self.paced.finished_bout)

    @property
    def may_skip(self) -> bool:
        """Whether only bots are left in the round."""
        now = self.now
        return not now.apart and now.durak is None and set(now.people) <= set(now.view.out)

    @property
    def replaceable(self) -> int | None:
        """A seat that this person may give to a bot."""
        away = (seat for seat, player in enumerate(self.now.players) if player.replaceable)
        return None if self.now.watching else next(away, None)

    def may(self, action: Action) -> bool:
        return action in self.now.actions and (self.revealed or self.now.durak is not None)

    def lift_curtain(self) -> None:
        self._revealed = self.now.seat

    def take_in(self, update: Update) -> bool:
        """Go on from an update that has come into sight. Returns whether the position is new."""
        now, selection = update.now, self._selection
        dealt = any(isinstance(event, Dealt) for event in update.events)
        moved = move_in(update)
        if dealt or now.seat != self._revealed:
            self._revealed = None
        if dealt or any(isinstance(event, BoutEnded) for event in update.events):
            self._to_add = ()
        if dealt or now.held or (moved and self.sending and moved.move.seat == self.sending.seat):
            self.sending = None
        if dealt or moved:
            self.notice = Notice()
        if Began() not in update.events[:1] and (mishaps := self.presenter.mishaps(update)):
            self.notice = Notice(mishaps, alarm=True)
        if (
            selection
            and now.legal == selection.legal
            and now.view.table == selection.view.table
            and not dealt
        ):
            return False
        self._selection = None
        if now.legal and not self._answer_unasked():
            by_suit = self._screen.shell.settings.hand_order == "suit"
            self._selection = CardSelection(
                now.view,
                now.legal,
                self.presenter.menu,
                arrange(now.view.hand, now.view.trump, by_suit),
            )
        return bool(dealt or moved or self._selection)

    @property
    def presenter(self) -> SeatPresenter:
        return SeatPresenter(self._screen.lang, self.now, self.paced.told)

    @property
    def names(self) -> tuple[str, ...]:
        return self.presenter.names

    def _answer_unasked(self) -> bool:
        """Add the next card of a set, or make a pass that is the only move and tells nothing."""
        now, settings = self.now, self._screen.shell.settings
        if self.sending:
            return False
        if self._to_add and self.revealed:
            move, self._to_add = Attack(now.seat, self._to_add[:1]), self._to_add[1:]
            if move in now.legal:
                self._send_unasked(move)
                return True
            self._to_add = ()
        quiet = settings.auto_pass if now.apart else not self.shared
        if quiet and now.legal == (Pass(now.seat),):
            self._send_unasked(now.legal[0])
            return True
        return False

    def _send_unasked(self, move: Move) -> None:
        self.sending = move
        self.send(Play(move))

    def choose(self, choice: ChosenMove) -> None:
        """Send a move, unless a coach objects. The referee says if it is illegal."""
        move, now = choice.move, self.now
        if move in now.legal:
            objections = (coach.objection(now, move) for coach in self._coaches)
            if objection := next(filter(None, objections), ""):
                self.say(objection, alarm=True)
                return
        if move in now.legal or isinstance(move, Resign):
            self.sending = self.paced.expected = move
            self._to_add = choice.then
            if now.apart:  # On this machine the move itself is there before the next frame.
                self._screen.redraw()
        self.send(Play(move))

    def send(self, command: Command, then: Callable[[], object] | None = None) -> None:
        """Send without waiting. `then` is called if the command is accepted."""
        sending = partial(self._send, command, self.now.serial, then)
        self._screen.run_worker(sending, group="send")  # type: ignore[arg-type]

    async def _send(self, command: Command, seen: int, then: Callable[[], object] | None) -> None:
        rejected = await self._seat.send(command, seen)
        if not rejected:
            if then:
                then()
            return
        self.paced.keep_pace()
        if self.sending and command == Play(self.sending):
            asked, self.sending, self._to_add = self.paced.expected == self.sending, None, ()
            if not asked:
                if self.now.serial > seen and self.now.legal:
                    self._answer_unasked()
                self._screen.redraw()
                return
        self.say(self.presenter.why_not(rejected), alarm=True)

    def say(self, text: str, *, alarm: bool = False, why: str = "") -> None:
        self.notice = Notice(text, alarm, why)
        self._screen.redraw()
