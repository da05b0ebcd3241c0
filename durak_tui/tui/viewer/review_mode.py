"""Where the reader is in the review, in a round's story or at a move, and where keys take them."""

from collections.abc import Callable
from functools import partial

from durak_tui.present.recorded.presenter import ReplayPresenter
from durak_tui.replay.record import RoundRecord
from durak_tui.replay.timeline import first_index
from durak_tui.review.results import Review
from durak_tui.review.story import heroes
from durak_tui.review.themes import Theme
from durak_tui.tui.common.keys import help_screen
from durak_tui.tui.common.routes import Route
from durak_tui.tui.common.screen import BaseScreen
from durak_tui.tui.viewer.continuation import ContinuationScreen
from durak_tui.tui.viewer.next_steps import offer_next
from durak_tui.tui.viewer.panel import Panel, figures
from durak_tui.tui.viewer.playhead import Playhead
from durak_tui.tui.viewer.practice import play_out, try_again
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
    ) -> None:
        self._screen, self._viewed, self._playhead = screen, viewed, playhead
        self._presenter = presenter
        records = [record for record in viewed.replay.rounds if not viewed.is_secret(record)]
        self.progress = ReviewProgress(screen, Review(viewed.replay, records), self._graded)
        self.panel = Panel()
        self.on = False
        self.telling = False
        """Whether the story stands in front of the table."""
        self.from_story = False
        """Whether the reader came from the story, and so would go back to it."""
        self._hero = viewed.seat
        self._explained: set[int] = set()
        self._pending: tuple[int, Callable[[], object]] | None = None
        """Something asked for at a place, which has to wait for more grades."""

    @property
    def review_view(self) -> ReviewView:
        position = self._playhead.position
        return ReviewView(
            self.progress, position, self._presenter(), position.index in self._explained
        )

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
            case "moment" | "read":
                return self.on
            case "line" | "play_out":
                return self.on and not self.telling and bool(self.review_view.error)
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
        return self.review_view.theme if self.on else None

    def next_step(self) -> tuple[str, Callable[[], object]] | None:
        """What Enter is called here, and what it does."""
        lang, review_view = self._screen.lang, self.review_view
        if self.telling and (chosen := self.panel.story.chosen) is not None:
            return lang("open"), partial(self.moment, chosen)
        if self.on and not self.telling and (verdict := review_view.verdict):
            if not review_view.explained and (verdict.is_error or verdict.reason):
                return lang("show") if verdict.is_error else lang("why"), self.explain
            if verdict.line:
                return lang("what follows"), self.line
        ends = self._playhead.at_end and review_view.graded and not self.telling
        return (lang("what next"), self.onward) if ends else None

    def toggle(self) -> None:
        if self.on:
            self.on = self.telling = self.from_story = False
            self._pending = None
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
        self.telling = self.review_view.may_tell

    def read(self, step: int) -> None:
        (self.panel.story if self.telling else self.panel.sheet).step(step)

    def enter(self) -> None:
        if step := self.next_step():
            self._screen.shell.repeats.moved_on()
            step[1]()

    def moment(self, number: int) -> None:
        review_view = self.review_view
        if review_view.may_tell and self.progress.waiting(review_view.position.record):
            self._wait_for(review_view.position.record, partial(self.moment, number))
        elif number < len(review_view.links):
            self.panel.show_story(review_view)
            self.panel.story.choose(number)
            self._screen.shell.repeats.moved_on()
            self.explain(review_view.links[number].place)

    def explain(self, index: int | None = None) -> None:
        """Say why a move, by default this one, was good or bad, and show the better one."""
        self._turn_on()
        self.from_story, self.telling = self.from_story or self.telling, False
        self._playhead.seek(index)
        moment = self.review_view.moment
        places = moment.places if moment else (self._playhead.index,)
        self._explained.update(range(places[0], places[-1] + 1))

    def mistake(self, step: int, then: Callable[[], object] | None = None) -> None:
        """Go to the next idea got wrong by the seat in view or, with all cards up, a person."""
        self._turn_on()
        progress, position = self.progress, self._playhead.position
        index = first_index(position.record) if self.telling and step > 0 else position.index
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
                self.from_story, self.telling = self.from_story or self.telling, False
                self._playhead.seek(moment.place)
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
        _, position, presenter, _ = review_view = self.review_view
        if self.on and not self.telling and review_view.error:
            table = try_again(presenter.timeline, position, review_view.error, self.explain)
            self._screen.app.push_screen(table)
        else:
            self.mistake(1, self.try_again)

    def line(self) -> None:
        _, position, presenter, _ = review_view = self.review_view
        if review_view.error and review_view.error.line:
            self.explain()
            self._screen.app.push_screen(ContinuationScreen(presenter, position, review_view.error))

    def play_out(self) -> None:
        _, position, presenter, _ = review_view = self.review_view
        if review_view.error:
            self.explain()
            self._screen.app.push_screen(play_out(presenter.timeline, position, review_view.error))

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
