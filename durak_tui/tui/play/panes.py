"""The table, hand and log panes that playing and replaying share."""

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widget import Widget

from durak_tui.present.scene import Log, PromptBar, Scene, hand_title
from durak_tui.render.cards import SIZES
from durak_tui.render.hand import Grip, draw_hand
from durak_tui.render.log import draw_log
from durak_tui.render.table import draw_table
from durak_tui.text.language import Language
from durak_tui.tui.common.picture import Picture


class Panes(Widget):
    def __init__(self, *extra: Widget, playing: bool) -> None:
        """`extra` panes go above the log."""
        super().__init__()
        self.table = Picture("table", "pane felt")
        self.hand = Picture("hand", "pane felt")
        self.story = Picture("log", "pane")
        self._extra = extra
        self._playing = playing
        self._log: Log | None = None

    def compose(self) -> ComposeResult:
        yield Vertical(self.table, self.hand, id="board")
        yield Vertical(*self._extra, self.story, id="side")

    def fit(self, screen_height: int) -> None:
        """Give the hand the rows for the largest cards that leave the table enough."""
        size = SIZES[0 if screen_height >= 38 else 1 if screen_height >= 29 else 2]
        self.hand.styles.height = size.height + (4 if self._playing else 2)

    def show(
        self,
        lang: Language,
        scene: Scene,
        prompt_bar: PromptBar,
        log: Log,
        grip: Grip | None,
        own: bool,
    ) -> None:
        self.table.entitle(lang("Table"))
        self.table.paint(draw_table, scene, prompt_bar)
        self.hand.entitle(hand_title(lang, scene.near, own))
        self.hand.paint(draw_hand, scene.near, scene.trump, grip, self._playing)
        self.story.entitle(lang("Log"))
        self._show_log(log)

    def _show_log(self, log: Log) -> None:
        self._log = log
        self.story.paint(draw_log, log)

    def on_picture_wheeled(self, event: Picture.Wheeled) -> None:
        if event.picture is self.story and (log := self._log):
            event.stop()
            anchor = min(max(log.anchor + 2 * event.step, 0), log.span[-1])
            self._show_log(log._replace(anchor=anchor))
