"""Stepping through what the better move leads to."""

from functools import partial

from textual.app import ComposeResult

from durak_tui.present.recorded.continuation import ContinuationPresenter
from durak_tui.present.recorded.presenter import ReplayPresenter
from durak_tui.render.review import line_parts
from durak_tui.render.score_bar import draw_score_bar
from durak_tui.replay.timeline import Position
from durak_tui.review.grades import Verdict
from durak_tui.text.story import line_title
from durak_tui.tui.common.keys import Key
from durak_tui.tui.common.picture import Picture
from durak_tui.tui.common.screen import BaseScreen
from durak_tui.tui.common.sheet import Sheet
from durak_tui.tui.play.panes import Panes
from durak_tui.tui.viewer import keys
from durak_tui.tui.viewer.practice import play_out


class ContinuationScreen(BaseScreen):
    CSS_PATH = ["../play/play.tcss", "viewer.tcss"]  # noqa: RUF012
    KEYS = keys.LINE_KEYS

    def __init__(self, presenter: ReplayPresenter, mistake: Position, verdict: Verdict) -> None:
        """`mistake` is the position after the move that `verdict` is on."""
        super().__init__()
        assert verdict.line
        self._look, self._verdict = ContinuationPresenter(presenter, mistake, verdict.line), verdict
        self._practice = partial(play_out, presenter.timeline, mistake, verdict)
        self.step = 1
        """How many of the line's moves have been made."""
        self._score, self._note = Picture("score", "bar"), Sheet("note")
        self.panes = Panes(self._note, playing=False)
        self.add_class("reviewing")

    def body(self) -> ComposeResult:
        yield self._score
        yield self.panes

    def refit(self) -> None:
        super().refit()
        self.panes.fit(self.app.size.height)

    def on_resize(self) -> None:
        self.call_later(self.redraw)

    @property
    def _at_end(self) -> bool:
        return self.step == len(self._look.line.moves)

    def draw(self) -> None:
        lang, look, line = self.lang, self._look, self._look.line
        title = line_title(lang, line)
        onward = (lang("Back to the review") if self._at_end else lang("Next move"), "onward")
        prompt_bar = look.prompt_bar(self.step)._replace(buttons=(onward,))
        self.panes.show(
            lang, look.scene(self.step), prompt_bar, look.log(self.step), None, own=False
        )
        self._note.entitle(title)
        parts = line_parts(lang, self._verdict, line, why=self.has_class("tall"))
        self._note.show(line, parts)
        self._note.offer([(lang("Play it out"), "play_out")])
        status = f"{title} {self.step}/{len(line.moves)}"
        self._score.paint(draw_score_bar, look.scoreline, status)

    def label(self, key: Key) -> str:
        if key is keys.NEXT_STEP and self._at_end:
            return self.lang("back to the review")
        return super().label(key)

    def picked(self, target: object, secondary: bool) -> None:
        if type(target) is int:
            self.action_move(target - self.step)

    def on_picture_wheeled(self, event: Picture.Wheeled) -> None:
        self.action_move(event.step)

    def action_move(self, by: int) -> None:
        self.step = min(max(self.step + by, 0), len(self._look.line.moves))
        if by and self._at_end:  # Enter now leaves, which a held key must not do unseen.
            self.shell.repeats.moved_on()
        self.redraw()

    def action_start(self) -> None:
        self.action_move(-self.step)

    def action_end(self) -> None:
        self.action_move(len(self._look.line.moves))

    def action_onward(self) -> None:
        if self._at_end:
            self.action_back()
        else:
            self.action_move(1)

    def action_play_out(self) -> None:
        if self.is_active:
            self.app.switch_screen(self._practice())
