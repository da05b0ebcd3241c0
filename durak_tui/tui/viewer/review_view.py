"""What the review has to say at a position, cut down to what the view may show."""

from collections.abc import Sequence
from typing import NamedTuple

from durak_tui.engine.cards import UNKNOWN
from durak_tui.present.recorded.presenter import ReplayPresenter
from durak_tui.replay.record import RoundRecord
from durak_tui.replay.timeline import Position
from durak_tui.review.grades import Verdict, is_clearly_worse
from durak_tui.review.messages import Option, ReasonRequest
from durak_tui.review.story import Moment
from durak_tui.review.themes import Theme
from durak_tui.text.cards import names
from durak_tui.text.reasons import why_text
from durak_tui.text.story import StoryPart, mistake_text, story_lines
from durak_tui.tui.viewer.on_demand import PENDING
from durak_tui.tui.viewer.review_progress import ReviewProgress


class ReviewView(NamedTuple):
    progress: ReviewProgress
    position: Position
    presenter: ReplayPresenter
    foresees: bool
    """Whether the game's next move may be told: not in a variation, nor without spoilers."""

    @property
    def graded(self) -> bool:
        """The round that is being played is not."""
        return self.position.state.number <= len(self.progress.review.records)

    @property
    def record(self) -> RoundRecord:
        """The round as it was played."""
        return self.presenter.timeline[self.position.index].record

    def verdict_at(self, index: int) -> Verdict | None:
        """Another seat's would name its cards, so a seat's view has none."""
        verdict = self.progress.review.verdicts.get(index)
        own = verdict and self.presenter.seat in (None, verdict.played.move.seat)
        return verdict if own else None

    @property
    def verdict(self) -> Verdict | None:
        """On the move that was made from here."""
        return self.verdict_at(self.position.index + 1) if self.foresees else None

    @property
    def error(self) -> Verdict | None:
        return self.verdict if self.verdict and self.verdict.is_error else None

    @property
    def moment(self) -> Moment | None:
        """The one that the error made from here belongs to."""
        if not self.error:
            return None
        found = self.progress.moments(self.record, self.error.played.move.seat)
        return next(moment for moment in found if self.position.index + 1 in moment.places)

    @property
    def theme(self) -> Theme | None:
        """The idea behind the move made from here."""
        if self.moment:
            return self.moment.theme
        return self.verdict.reason.theme if self.verdict and self.verdict.reason else None

    @property
    def has_candidates(self) -> bool:
        state = self.position.state
        in_view = self.presenter.seat in (None, state.to_move)
        return self.graded and in_view and not (state.over or UNKNOWN in state.hands[state.to_move])

    @property
    def options(self) -> Sequence[Option]:
        """Of the seat to move, the best first. Empty until they are worked out."""
        if self.verdict:
            return self.verdict.options
        if not self.has_candidates:
            return ()
        found = self.progress.on_demand.get(self.position.view())
        return () if found is PENDING else found

    def why(self, option: Option) -> str:
        """What there is to say of one of the `options`."""
        lang, verdict, (best, *others) = self.presenter.lang, self.verdict, self.options
        if verdict and (moment := self.moment) and option in (best, verdict.played):
            return mistake_text(lang, moment, self.position.index + 1)
        worse = next((each for each in others if is_clearly_worse(each, best)), None)
        if option != best:
            if not is_clearly_worse(option, best):
                return lang("This is about as good as the best move.")
            worse = option
        elif verdict and verdict.reason and verdict.reason.better == best.move:
            return why_text(lang, verdict.reason)
        if worse is None:
            return lang("No other move is much worse.") if others else lang("The only move.")
        reason = self.progress.on_demand.get(ReasonRequest(self.position.view(), best, worse))
        if reason is None:
            return lang("The better move wins more often, but for no one simple reason.")
        return "…" if reason is PENDING else why_text(lang, reason)

    @property
    def may_tell(self) -> bool:
        """Whether the round has a story that gives nothing away."""
        presenter = self.presenter
        return self.graded and (
            presenter.spoilers or presenter.timeline[self.position.index].state.over
        )

    @property
    def story(self) -> list[StoryPart]:
        """Empty while there is none to tell."""
        presenter = self.presenter
        story = self.may_tell and self.progress.story(self.record, presenter.near)
        shown = names(presenter.lang, presenter.timeline.replay.header, 20)
        return story_lines(presenter.lang, story, shown) if story else []

    @property
    def links(self) -> list[StoryPart]:
        """The parts of the story that have a position."""
        return [told for told in self.story if told.place is not None]

    @property
    def costliest(self) -> Moment | None:
        """The round's dearest moment, for the seat that the viewer sits at."""
        found = self.progress.moments(self.record, self.presenter.near)
        return max(found, key=lambda moment: moment.loss, default=None)
