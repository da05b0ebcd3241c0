"""The app: its settings, and the way from one screen to another."""

from __future__ import annotations

import asyncio
import traceback
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from threading import Thread
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, cast

from msgspec.structs import replace
from rich.text import Text
from textual import events, work
from textual.app import App
from textual.binding import Binding, BindingType
from textual.dom import DOMNode
from textual.filter import LineFilter
from textual.screen import Screen

from durak_tui.files.errors import UserError
from durak_tui.match.open_replay import OpenReplay
from durak_tui.render.palette import NO_COLOUR, palette
from durak_tui.storage.settings import Settings, save_changes
from durak_tui.text.errors import error_text
from durak_tui.text.language import Language, language_for
from durak_tui.text.plain import clean
from durak_tui.tui import themes
from durak_tui.tui.common.keyboard_layouts import meant_key
from durak_tui.tui.common.repeats import RepeatFilter, Repeats
from durak_tui.tui.common.routes import Route
from durak_tui.tui.common.screen import BaseScreen
from durak_tui.tui.shutdown import leaving_on_signals, set_deadline

if TYPE_CHECKING:
    from durak_tui.net.table_client import TableClient

T = TypeVar("T")
_PRECOMPILE_AFTER = 1.0
"""Seconds from the start, which leave the first frame the machine to itself."""


class DurakApp(App[None]):
    """It is the `Shell` of every screen, which documents the methods that they share."""

    TITLE = "Durak"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+z", "suspend_process", priority=True),
        Binding("ctrl+c", "quit", priority=True),
    ]

    def __init__(
        self,
        first: Callable[[], Screen[Any]],
        settings: Settings,
        *,
        lang: Language | None = None,
        ascii_only: bool = False,
    ) -> None:
        """`lang` overrides the language of the settings, until the user changes that."""
        super().__init__()
        self.lang = lang or language_for(settings.language)
        self._first = first
        self.repeats = Repeats()
        self._repeat_filter = RepeatFilter(self, self.repeats)
        self._always_ascii = ascii_only
        self._ascii = themes.AsciiOnly()
        self.played: list[OpenReplay] = []
        """The games played in this run, for the words that the terminal shows after it."""
        self.visited: list[TableClient] = []
        """Likewise the tables with friends."""
        self.remarks: list[str] = []
        """Warnings to show at the start."""
        for light in (False, True):
            self.register_theme(themes.theme(light))
        self.use(settings)

    def use(self, settings: Settings) -> None:
        self.settings = settings.named_in(self.lang.code)
        colours = palette(light=settings.theme == "light", four_colour=settings.four_colour)
        self.palette = NO_COLOUR if self.no_color else colours
        self._ascii.enabled = settings.ascii or self._always_ascii
        self.theme = f"durak-{settings.theme}"

    @property
    def ascii_only(self) -> bool:
        return self._ascii.enabled

    def change(self, settings: Settings) -> None:
        """Use new settings, and keep them."""
        before = self.settings
        if settings.language != before.language:
            self.lang = language_for(settings.language)
        self.use(settings)
        for widget in self.screen.query("*"):
            widget.refresh()
        try:
            if kept := save_changes(before, settings):
                self.tell(
                    self.lang("The damaged settings were kept as {path}").format(
                        path=clean(str(kept))
                    )
                )
        except UserError as error:
            self.tell(error_text(self.lang, error), error=True)

    def prefer(self, **changes: Any) -> None:
        self.change(replace(self.settings, **changes))

    def go(self, route: Route, *args: Any, in_place: bool = False, **options: Any) -> None:
        try:
            screen = route.screen(*args, **options)
        except UserError as error:
            self.tell(self.explain(error), error=True)
            return
        if in_place:
            self.switch_screen(screen)
        else:
            self.push_screen(screen)

    def go_home(self) -> None:
        while not isinstance(self.screen, BaseScreen) or self.screen.may_close():
            if len(self.screen_stack) <= 2:  # Textual keeps a blank screen at the bottom.
                self.go(Route.HOME, in_place=True)
                return
            self.pop_screen()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded:
            key = meant_key(event.key, lambda key: key in self.screen._bindings.key_to_bindings)
            if key is None:
                return
            event.key = key
        for passed in self._repeat_filter.filter(event):
            await super().on_event(passed)

    def get_line_filters(self) -> Sequence[LineFilter]:
        """Textual's own would turn ANSI colours, which we never use, into RGB on every line."""
        filters: list[LineFilter] = [themes.COLOURLESS] if self.no_color else []
        return [*filters, self._ascii] if self._ascii.enabled else filters

    async def run_async(self, **options: Any) -> None:
        on_screen = not options.get("headless")
        with leaving_on_signals(lambda code: self.exit(return_code=code), has_terminal=on_screen):
            await super().run_async(**options)

    def _fatal_error(self) -> None:
        """Report a crash as Python does. Textual would print every variable, hidden cards too."""
        if not self.is_headless:
            set_deadline(1)
        self.panic(Text(traceback.format_exc()))

    def on_mount(self) -> None:
        self.push_screen(self._first())
        self.set_timer(_PRECOMPILE_AFTER, self._precompile)
        for remark in self.remarks:
            self.tell(remark, error=True)

    @work
    async def _precompile(self) -> None:
        from durak_tui.workers.bot_pool import precompile

        await precompile()

    async def in_background(self, work: Callable[[], T]) -> T:
        outcome: Future[T] = Future()
        outcome.set_running_or_notify_cancel()

        def run() -> None:
            try:
                outcome.set_result(work())
            except Exception as error:
                outcome.set_exception(error)

        Thread(target=run, daemon=True).start()
        return await asyncio.wrap_future(outcome)

    def explain(self, error: UserError) -> str:
        return error_text(self.lang, error)

    def tell(self, message: str, *, error: bool = False) -> None:
        self.notify(message, severity="error" if error else "information", markup=False)


def app_of(node: DOMNode) -> DurakApp:
    """The whole app, for a screen that needs more than its `Shell`."""
    return cast(DurakApp, node.app)
