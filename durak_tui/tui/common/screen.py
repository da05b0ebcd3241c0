"""What every full screen has: a key bar, help, a way back, and a notice when it cannot fit."""

from __future__ import annotations

from collections.abc import Callable, Coroutine, Iterable, Sequence
from typing import Any, ClassVar, TypeVar

from textual import events
from textual.actions import parse
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.screen import Screen
from textual.worker import Worker

from durak_tui.render.canvas import Canvas
from durak_tui.render.palette import Palette
from durak_tui.render.prose import wrap
from durak_tui.text.language import Language
from durak_tui.text.rules import BASICS
from durak_tui.tui.common.keys import (
    BACK,
    EVERYWHERE,
    Key,
    KeyHint,
    Section,
    bindings,
    draw_key_bar,
    help_screen,
)
from durak_tui.tui.common.picture import Picture
from durak_tui.tui.common.routes import Route
from durak_tui.tui.common.shell import Shell, shell_of

LIVE = "live"
"""The group of the workers that last as long as their screen."""
T = TypeVar("T")
LEAST_WIDTH, LEAST_HEIGHT = 60, 22
_LOG_WIDTH = 78
"""Below this width the log makes way for the cards."""


def _draw_too_small(width: int, height: int, palette: Palette, lang: Language) -> Canvas:
    canvas = Canvas(width, height, palette.page.text)
    notice = lang("The window is too small. Durak needs at least {width}x{height}.")
    lines = wrap(notice.format(width=LEAST_WIDTH, height=LEAST_HEIGHT), width)
    for y, line in enumerate(lines, max(height - len(lines), 0) // 2):
        canvas.centre(y, line, palette.page.accent)
    return canvas


class BaseScreen(Screen[None]):
    """A screen gives its `KEYS`, the widgets of its `body`, and a way to `draw` its state."""

    KEYS: ClassVar[tuple[Key, ...]] = ()
    """Bound to the screen's actions, and listed in its key bar and its help."""
    BINDINGS: ClassVar[list[BindingType]] = [*bindings(EVERYWHERE)]

    def __init_subclass__(cls, **options: Any) -> None:
        cls.BINDINGS = [*vars(cls).get("BINDINGS", ()), *bindings(vars(cls).get("KEYS", ()))]
        super().__init_subclass__(**options)

    def __init__(self) -> None:
        super().__init__()
        self._key_bar = Picture("keys", "bar")
        self._size_notice = Picture("too-small")

    @property
    def shell(self) -> Shell:
        return shell_of(self)

    @property
    def lang(self) -> Language:
        return self.shell.lang

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def draw(self) -> None:
        """Show the screen's state in its widgets. Call `redraw` to have this called."""

    def keys_now(self) -> Sequence[Key]:
        """The keys for the key bar, if there are more than `KEYS` just now."""
        return self.KEYS

    def label(self, key: Key) -> str:
        """What the key bar says of `key`: nothing while `check_action` turns its action off.

        Override this to reword a key, or to hide one that still answers with a refusal.
        """
        if not key.label or not self._works(key):
            return ""
        return self.lang("home") if key is BACK and self._is_first else self.lang(key.label)

    def help_sections(self) -> Iterable[Section]:
        yield self.lang("How to play"), [self.lang(paragraph) for paragraph in BASICS]

    def picked(self, target: object, secondary: bool) -> None:
        """A click on a picture's target, other than an action: None for bare background."""

    def may_close(self) -> bool:
        """Whether the user may leave. If not, the page has asked them what to do."""
        return True

    def go(self, route: Route, *args: Any, in_place: bool = False, **options: Any) -> None:
        """As `Shell.go`, but only from the screen on top, so that a double click opens one."""
        if self.is_active:
            self.shell.go(route, *args, in_place=in_place, **options)

    def spawn(
        self,
        work: Callable[[], Coroutine[None, None, None]],
        group: str,
        *,
        exclusive: bool = False,
    ) -> Worker[None]:
        """Run `work` for as long as the screen is open. It may be cancelled before it begins."""
        return self.run_worker(work, group=group, exclusive=exclusive)

    def menu(
        self,
        title: str,
        options: Sequence[tuple[str, T]],
        chosen: Callable[[T | None], None],
        text: str = "",
        *,
        aside: bool = False,
    ) -> None:
        """Open a `Menu`. A first screen uses this, so as not to load the dialogs at the start."""
        from durak_tui.tui.common.dialogs import Menu

        self.app.push_screen(Menu(title, options, text, aside=aside), chosen)

    def compose(self) -> ComposeResult:
        yield from self.body()
        yield self._key_bar
        yield self._size_notice

    def redraw(self) -> None:
        """It is safe to call this late: a screen that has been closed is left alone."""
        if self._key_bar.is_attached and self in self.app.screen_stack:
            self.draw()
            self._draw_keys()

    def _draw_keys(self) -> None:
        hints = (KeyHint(key, self.label(key)) for key in (*self.keys_now(), *EVERYWHERE))
        self._key_bar.paint(draw_key_bar, tuple(hint for hint in hints if hint.label))

    def _works(self, key: Key) -> bool:
        typed = key.shown if len(key.shown) == 1 else None
        if self.focused and self.focused.check_consume_key(key.name, typed):
            return False
        namespace, action, parameters = parse(key.action)
        return bool(namespace or not action or self.check_action(action, parameters))

    def refit(self) -> None:
        """Arrange the widgets for the size of the window."""
        width, height = self.app.size
        self.set_class(width < LEAST_WIDTH or height < LEAST_HEIGHT, "too-small")
        self.set_class(width < _LOG_WIDTH, "narrow")
        self.set_class(width >= 120, "wide")
        self.set_class(height >= 36, "tall")
        self._size_notice.paint(_draw_too_small)

    def on_mount(self) -> None:
        self.refit()
        self.redraw()

    def on_resize(self) -> None:
        self.refit()

    def on_screen_resume(self) -> None:
        self.refit()
        self.redraw()

    def on_descendant_focus(self) -> None:
        self._draw_keys()

    def on_key(self, event: events.Key) -> None:
        if self.has_class("too-small") and event.key != "q":
            event.stop()

    async def on_picture_picked(self, event: Picture.Picked) -> None:
        if not self.is_active:
            return
        if isinstance(event.target, str):
            await self.run_action(event.target)
        elif isinstance(event.target, Key):
            self.app.simulate_key(event.target.name)
        else:
            self.picked(event.target, event.secondary)

    @property
    def _is_first(self) -> bool:
        return self not in self.app.screen_stack[2:]  # Textual keeps a blank screen at the bottom.

    def action_back(self) -> None:
        if not (self.is_active and self.may_close()):
            return
        if self._is_first:
            self.go(Route.HOME, in_place=True)
        else:
            self.dismiss()

    def action_home(self) -> None:
        self.shell.go_home()

    def action_help(self) -> None:
        keys = (*self.KEYS, *EVERYWHERE)
        self.app.push_screen(help_screen(self.lang, keys, self.help_sections()))
