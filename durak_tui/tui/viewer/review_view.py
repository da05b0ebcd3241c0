"""What the review has to say at a position, cut down to what the view may show."""

from typing import NamedTuple

from durak_tui.present.recorded.presenter import ReplayPresenter
from durak_tui.replay.timeline import Position
from durak_tui.review.grades import Verdict
from durak_tui.review.story import Moment
from durak_tui.review.themes import Theme
from durak_tui.text.cards import names
from durak_tui.text.review import SIGNS, grade_text, verdict_text
from durak_tui.text.story import StoryPart, story_lines
from durak_tui.tui.viewer.review_progress import ReviewProgress


class ReviewView(NamedTuple):
    progress: ReviewProgress
    position: Position
    presenter: ReplayPresenter
    explained: bool
    """Whether the reader has asked why, and so for the better move."""

    @property
    def graded(self) -> bool:
        """The round that is being played is not."""
        return self.position.state.number <= len(self.progress.review.records)

    def verdict_at(self, index: int) -> Verdict | None:
        """Another seat's would name its cards, so a seat's view has none."""
        verdict = self.progress.review.verdicts.get(index)
        own = verdict and self.presenter.seat in (None, verdict.played.move.seat)
        return verdict if own else None

    def sign(self, index: int) -> str:
        verdict = self.verdict_at(index)
        return SIGNS[verdict.grade] if verdict else ""

    @property
    def verdict(self) -> Verdict | None:
        return self.verdict_at(self.position.index)

    @property
    def error(self) -> Verdict | None:
        return self.verdict if self.verdict and self.verdict.is_error else None

    @property
    def moment(self) -> Moment | None:
        """The one that the error here belongs to."""
        if not self.error:
            return None
        found = self.progress.moments(self.position.record, self.error.played.move.seat)
        return next(moment for moment in found if self.position.index in moment.places)

    @property
    def theme(self) -> Theme | None:
        """The idea behind the move here, once that may be told."""
        if not (self.explained and self.verdict):
            return None
        if self.moment:
            return self.moment.theme
        return self.verdict.reason.theme if self.verdict.reason else None

    @property
    def in_brief(self) -> str:
        """The verdict here in a line, for a window with no room for the pane."""
        lang, verdict = self.presenter.lang, self.verdict
        if not verdict:
            return ""
        return verdict_text(lang, verdict, "") if self.explained else grade_text(lang, verdict)

    @property
    def may_tell(self) -> bool:
        """Whether the round has a story that gives nothing away."""
        return self.graded and (self.presenter.spoilers or self.position.state.over)

    @property
    def story(self) -> list[StoryPart]:
        """Empty while there is none to tell."""
        presenter = self.presenter
        story = self.may_tell and self.progress.story(self.position.record, presenter.near)
        shown = names(presenter.lang, presenter.timeline.replay.header, 20)
        return story_lines(presenter.lang, story, shown) if story else []

    @property
    def links(self) -> list[StoryPart]:
        """The parts of the story that have a position."""
        return [told for told in self.story if told.place is not None]

    @property
    def costliest(self) -> Moment | None:
        """The round's dearest moment, for the seat that the viewer sits at."""
        found = self.progress.moments(self.position.record, self.presenter.near)
        return max(found, key=lambda moment: moment.loss, default=None)
