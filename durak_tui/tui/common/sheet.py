"""A pane of prose that scrolls if it must, and whose links can be chosen with the arrows."""

from collections.abc import Iterable

from durak_tui.present.scene import Buttons
from durak_tui.render.sheet import Bookmark, Part, Scroll, SheetLayout, draw_sheet, lay_out
from durak_tui.tui.common.picture import Picture

_STEP = 2


class Sheet(Picture):
    def __init__(self, id: str) -> None:
        super().__init__(id, "pane")
        self._parts: tuple[Part, ...] = ()
        self._buttons: Buttons = ()
        self._about: object = None
        self._mark = Bookmark()

    def show(self, about: object, parts: Iterable[Part], link: int | None = None) -> None:
        """A text `about` something new starts at its top, with the cursor on a `link`, if any."""
        self._parts = tuple(parts)
        if about != self._about:
            self._about = about
            self._mark = Bookmark(0, None if link is None else self._links[link])
        self._paint()

    def offer(self, buttons: Iterable[tuple[str, str]]) -> None:
        """Each button's label and action."""
        self._buttons = tuple(buttons)
        self._paint()

    @property
    def _links(self) -> list[int]:
        return [at for at, part in enumerate(self._parts) if part.action]

    @property
    def chosen(self) -> int | None:
        """Which of the links has the cursor, counted from 0."""
        return None if self._mark.chosen is None else self._links.index(self._mark.chosen)

    @property
    def overflows(self) -> bool:
        return self.size.width > 0 and self._laid_out().last_top > 0

    def choose(self, link: int) -> None:
        """Put the cursor on a link, and bring that into sight."""
        top = self._mark.top_in(self._laid_out()) if link and self.size.width else 0
        self._mark = Bookmark(top, self._links[link], follows=True)
        self._paint()

    def step(self, by: int) -> None:
        """Choose the next link up or down or, past the last of them, scroll."""
        if self.chosen is not None and 0 <= self.chosen + by < len(self._links):
            self.choose(self.chosen + by)
        else:
            self._slide(by * _STEP)

    def _slide(self, rows: int) -> None:
        self._mark = Bookmark(self._mark.top_in(self._laid_out()) + rows, self._mark.chosen)
        self._paint()

    def _laid_out(self) -> SheetLayout:
        return lay_out(self.size.width, self.size.height, self._parts, self._buttons)

    def _paint(self) -> None:
        self.paint(draw_sheet, self._parts, self._buttons, self._mark)

    def on_picture_wheeled(self, event: Picture.Wheeled) -> None:
        if self.overflows:
            event.stop()
            self._slide(event.step * _STEP)

    def on_picture_picked(self, event: Picture.Picked) -> None:
        if isinstance(event.target, Scroll):
            event.stop()
            self._slide(event.target.rows)
