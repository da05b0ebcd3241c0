"""A link to carry to another device: as text, and as a QR code where that fits."""

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Static

from durak_tui.render.qr import draw_qr
from durak_tui.text.plain import clean
from durak_tui.tui.app import app_of
from durak_tui.tui.common.dialogs import Dialog
from durak_tui.tui.common.picture import Picture


class LinkBox(Dialog[None]):
    DEFAULT_CSS = """
    LinkBox > .box { height: 100%; }
    LinkBox #qr { height: 1fr; }
    """

    def __init__(self, title: str, text: str, link: str) -> None:
        super().__init__(title)
        self._text, self._link, self._qr = text, clean(link), Picture("qr")

    def compose(self) -> ComposeResult:
        with self.framed(Vertical()):
            yield Static(Content.assemble(self._text, "\n", (self._link, "bold $primary")))
            yield self._qr

    def on_mount(self) -> None:
        self._qr.display = not app_of(self).ascii_only
        self._qr.paint(draw_qr, self._link)
