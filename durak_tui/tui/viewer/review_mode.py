"""Where the reader is in the review, in a round's story or at a move, and where keys take them."""

from collections.abc import Callable
from functools import partial

from textual.content import Content

from durak_tui.present.recorded.presenter import ReplayPresenter
from durak_tui.replay.record import RoundRecord
from durak_tui.replay.timeline import first_index
from durak_tui.review.messages import Option
from durak_tui.review.results import Review
from durak_tui.review.story import heroes
from durak_tui.review.themes import Theme
from durak_tui.tui.common.dialogs import Reader
from durak_tui.tui.common.keys import help_screen
from durak_tui.tui.common.routes import Route
from durak_tui.tui.common.screen import BaseScreen
from durak_tui.tui.play.selection import ChosenMove
from durak_tui.tui.viewer.mover import Mover
from durak_tui.tui.viewer.next_steps import offer_next
from durak_tui.tui.viewer.panel import Panel, figures
from durak_tui.tui.viewer.playhead import Playhead
from durak_tui.tui.viewer.practice import Practice
from durak_tui.tui.viewer.review_progress import ReviewProgress
from durak_tui.tui.viewer.review_view import ReviewView
from durak_tui.tui.viewer.viewed_game import ViewedGame


class ReviewMode:
    """A key's action names one of the methods from `toggle` on, and the page then redraws."""

    def __init__(
        self,
        screen: BaseScreen,
        viewed: ViewedGame,
        playhead: Playhead,
        presenter: Callable[[], ReplayPresenter],
        practice: Practice,
        mover: Mover,
    ) -> None:
        self._screen, self._viewed, self._playhead = screen, viewed, playhead
        self._presenter, self._practice, self._mover = presenter, practice, mover
        records = [record for record in viewed.replay.rounds if not viewed.is_secret(record)]
        client = viewed.table.client if viewed.table else None
        self.progress = ReviewProgress(screen, Review(viewed.replay, records), self._graded, client)
        self.panel = Panel()
        self.on = False
        self.telling = False
        """Whether the story stands in front of the table."""
        self.from_story = False
        """Whether the reader came from the story, and so would go back to it."""
        self.chosen: Option | None = None
        """The candidate that has the cursor."""
        self._hero = viewed.seat
        self._sought: set[int] = set()
        """The places that the reader has asked about, whose next move is no spoiler."""
        self._pending: tuple[int, Callable[[], object]] | None = None
        """Something asked for at a place, which has to wait for more grades."""

    @property
    def review_view(self) -> ReviewView:
        presenter, (place, turns) = self._presenter(), self._playhead.address
        foresees = not turns and (presenter.spoilers or place in self._sought)
        return ReviewView(self.progress, self._playhead.position, presenter, foresees)

    def hero(self, record: RoundRecord, spoilers: bool) -> int | None:
        """Whose round it is with all cards up: the user's or, if that may be told, the loser's."""
        if self._hero is not None or not spoilers:
            return self._hero
        seats = heroes(self.progress.review, record)
        return next((seat for seat in seats if seat in (record.end.durak or ())), seats[0])

    def keep_up(self) -> None:
        """Have the round in sight graded first, unless another is being waited for."""
        if not self._pending:
            self.progress.put_first(self._playhead.position.state.number)

    def _turn_on(self) -> None:
        self.on = True
        self.keep_up()
        self.progress.start()

    def _wait_for(self, record: RoundRecord, then: Callable[[], object]) -> None:
        self.progress.put_first(record.start.number)
        self._pending = self._playhead.index, then

    def _graded(self) -> None:
        pending, self._pending = self._pending, None
        if pending and pending[0] == self._playhead.index and self._screen.is_active:
            pending[1]()
        self._screen.redraw()

    def can(self, action: str) -> bool:
        """Whether one of the keys' actions works now."""
        match action:
            case "moment" | "pick":
                return self.on
            case "why":
                return self.on and not self.telling
            case "line":
                return self.chosen is not None
            case "play_out":
                known = not self._playhead.position.state.has_unknown
                return known and not self.telling and self._mover.selection is not None
            case "numbers":
                return self.on and bool(self.review_view.story)
            case "lesson":
                return bool(self._theme)
            case "story":
                review_view = self.review_view
                return (
                    review_view.may_tell
                    if review_view.graded
                    else bool(self.progress.review.records)
                )
        return True

    @property
    def _theme(self) -> Theme | None:
        if self.telling:
            return self.panel.lesson(self.review_view)
        return self.review_view.theme if self.on and not self._practice.riddle else None

    def next_step(self) -> tuple[str, Callable[[], object]] | None:
        """What Enter is called here, and what it does."""
        lang = self._screen.lang
        if self.telling and (chosen := self.panel.story.chosen) is not None:
            return lang("open"), partial(self.moment, chosen)
        if self._practice.riddle:
            return lang("show"), self._give_up
        if self.chosen:
            return lang("play"), partial(self._mover.choose, ChosenMove(self.chosen.move))
        review_view = self.review_view
        waits = self.telling or (self.on and review_view.has_candidates)
        ends = self._playhead.at_end and review_view.graded and not waits
        return (lang("what next"), self.onward) if ends else None

    def _give_up(self) -> None:
        self._practice.riddle = None

    def toggle(self) -> None:
        if self.on:
            self.on = self.telling = self.from_story = False
            self._pending = self._practice.riddle = None
        elif self._playhead.address.turns or not self._viewed.replay.move_count:
            self._turn_on()
        else:
            self.story()

    def story(self) -> None:
        """Open or close the story of this round or, from one in progress, of the one before."""
        self._turn_on()
        self._playhead.pause()
        if self.telling:
            self.telling, self.from_story = False, True
            return
        if not self.review_view.graded and (records := self.progress.review.records):
            self._playhead.seek(first_index(records[-1]))
        self._playhead.seek(self._playhead.index)
        self.telling = self.review_view.may_tell

    def read(self, step: int) -> None:
        (self.panel.story if self.telling else self.panel.sheet).step(step)

    def pick(self, number: int) -> None:
        """A click chooses a candidate, and a second one plays it."""
        if self.panel.sheet.chosen == number:
            self.enter()
        else:
            self.panel.sheet.choose(number)

    def why(self) -> None:
        lang = self._screen.lang
        self._screen.app.push_screen(Reader(lang("Why"), Content(self.panel.said)))

    def enter(self) -> None:
        if step := self.next_step():
            self._screen.shell.repeats.moved_on()
            step[1]()

    def moment(self, number: int) -> None:
        review_view = self.review_view
        if review_view.may_tell and self.progress.waiting(review_view.record):
            self._wait_for(review_view.record, partial(self.moment, number))
        elif number < len(review_view.links):
            self.panel.show_story(review_view)
            self.panel.story.choose(number)
            self._screen.shell.repeats.moved_on()
            self.explain(review_view.links[number].place)

    def explain(self, place: int | None) -> None:
        """Show the candidates that the move at `place` was chosen from, or else those here."""
        self._turn_on()
        self.from_story, self.telling = self.from_story or self.telling, False
        if place is not None:
            self._sought.add(place - 1)
            self._playhead.seek(place - 1)

    def mistake(self, step: int, then: Callable[[], object] | None = None) -> None:
        """Go to the next idea got wrong by the seat in view or, with all cards up, a person."""
        self._turn_on()
        progress, position = self.progress, self._playhead.position
        # A mistake is shown a place before its own. One that has not been shown is the next.
        index = position.index + (
            step < 0 or self.chosen is not None or bool(self._practice.riddle)
        )
        if self.telling and step > 0:
            index = first_index(position.record)
        for record in progress.review.records[::step]:
            if (record.start.number - position.state.number) * step < 0:
                continue
            if progress.waiting(record):
                self._wait_for(record, partial(self.mistake, step, then))
                return
            found = [moment for seat in self._seats() for moment in progress.moments(record, seat)]
            beyond = [moment for moment in found if (moment.place - index) * step > 0]
            if moment := min(beyond, key=lambda each: each.place * step, default=None):
                self._hero = moment.seat
                self.explain(moment.place)
                if then:
                    then()
                return
        if step > 0 and self.review_view.graded:
            self.onward(self._screen.lang("No more mistakes."))
        else:
            self._screen.shell.tell(self._screen.lang("No more mistakes."))

    def _seats(self) -> list[int]:
        header = self._viewed.replay.header
        for seat in (self._presenter().seat, self._viewed.seat):
            if seat is not None:
                return [seat]
        return header.people or list(range(len(header.players)))

    def try_again(self) -> None:
        """Keep back the candidates of the mistake here or, with none, of the next."""
        if self.on and not self.telling and (error := self.review_view.error):
            self._hero = error.played.move.seat
            self._practice.riddle = self._playhead.address, error
        else:
            self.mistake(1, self.try_again)

    def line(self) -> None:
        if self.chosen:
            verdict, client = self.review_view.verdict, self.progress.client
            self._practice.show_line(self.chosen.move, verdict, client)

    def play_out(self) -> None:
        seat, practice = self._playhead.position.state.to_move, self._practice
        practice.riddle, practice.sparring = None, (self._playhead.index, seat)
        self._mover.holding = True
        self._mover.say(self._screen.lang("Play on: the strongest bot answers for the others."))

    def numbers(self) -> None:
        lang = self._screen.lang
        self._screen.app.push_screen(
            help_screen(lang, (), figures(self.review_view), lang("Numbers"))
        )

    def lesson(self) -> None:
        self._screen.go(Route.LESSON_ON, self._theme)

    def onward(self, text: str = "") -> None:
        worst = self.review_view.costliest if self.on else None
        offer_next(self._screen, self._viewed, worst.theme if worst else None, text)
