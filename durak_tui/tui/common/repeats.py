"""Keeps a key or a click that is repeated from acting on something that nobody has seen yet.

Only the same key, or a click on the same spot, is ever held back, and only if the first one has
changed what is on the screen. Different keys act at once, however fast they come.
"""

from collections.abc import Callable, Iterator
from enum import Enum, auto
from time import monotonic
from typing import Any

from textual import events
from textual.app import App
from textual.screen import Screen
from textual.timer import Timer

_DOUBLE_PRESS, _DOUBLE_CLICK = 0.3, 0.4
"""Presses closer together than this are one gesture."""
_GLANCE = 0.2
"""Nobody takes in a new position sooner than this."""
_FIRST_REPEAT = 0.7
"""A held key repeats for the first time within this long."""
NEXT_REPEAT = 0.1
"""And again within this long, which is how it is told from a second press."""

Spot = tuple[int, int]


class Ruling(Enum):
    ACT = auto()
    DROP = auto()
    DEFER = auto()
    """Act after NEXT_REPEAT, unless the key has come again by then."""


class Repeats:
    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self.clock = clock
        self._last: str | Spot | None = None
        self._pressed = float("-inf")
        self._changed: float | None = None
        """When the screen last changed, if it has since a press last acted."""

    def moved_on(self, *, just_now: bool = True) -> None:
        """Note that a key now means something else: there is a new position or a new screen.

        If that was not `just_now`, it is taken to have come with the last press.
        """
        self._changed = self.clock() if just_now else self._changed or self._pressed

    def acted(self) -> None:
        self._changed = None

    def rule_on(self, press: str | Spot) -> Ruling:
        """What to do with a key, by its name, or with a click."""
        now, last = self.clock(), self._last
        gap, self._last, self._pressed = now - self._pressed, press, now
        is_key = isinstance(press, str)
        if self._changed is not None and _same(press, last):
            if gap < (_DOUBLE_PRESS if is_key else _DOUBLE_CLICK) or now - self._changed < _GLANCE:
                return Ruling.DROP
            if is_key and gap < _FIRST_REPEAT:
                return Ruling.DEFER
        self.acted()
        return Ruling.ACT


def _same(press: str | Spot, last: str | Spot | None) -> bool:
    if isinstance(press, tuple) and isinstance(last, tuple):
        return abs(press[0] - last[0]) <= 1 and abs(press[1] - last[1]) <= 1
    return press == last


_ALWAYS = {"left", "right", "up", "down", "pageup", "pagedown", "escape", "backspace", "q"}
"""Keys that are held down on purpose, or that only lead away."""


class RepeatFilter:
    def __init__(self, app: App[Any], repeats: Repeats) -> None:
        self._app, self._repeats = app, repeats
        self._screen: Screen[Any] | None = None
        self._deferred: tuple[events.Key, Timer] | None = None
        self._due: events.Key | None = None
        self._dropping_click = False

    def filter(self, event: events.Event) -> Iterator[events.Event]:
        """The events to handle now in place of `event`."""
        fresh = isinstance(event, events.InputEvent) and not event.is_forwarded
        if not fresh or event is self._due:
            yield event
        elif isinstance(event, events.Key):
            yield from self._filter_key(event)
        elif isinstance(event, events.MouseDown):
            self._dropping_click = self._ruling((event.screen_x, event.screen_y)) is Ruling.DROP
            yield from [event] * (not self._dropping_click)
        elif not (isinstance(event, events.MouseUp) and self._dropping_click):
            yield event

    def _ruling(self, press: str | tuple[int, int]) -> Ruling:
        if self._screen is not self._app.screen:
            self._screen = self._app.screen
            self._repeats.moved_on(just_now=False)
        return self._repeats.rule_on(press)

    def _filter_key(self, event: events.Key) -> Iterator[events.Key]:
        if self._deferred:
            (earlier, timer), self._deferred = self._deferred, None
            timer.stop()
            if earlier.key != event.key:
                yield earlier
        focused, ruling = self._app.focused, self._ruling(event.key)
        typed = focused is not None and focused.check_consume_key(event.key, event.character)
        if ruling is Ruling.ACT or typed or event.key in _ALWAYS or event.key.startswith("ctrl+"):
            yield event
        elif ruling is Ruling.DEFER:
            self._deferred = event, self._app.set_timer(NEXT_REPEAT, self._release)

    def _release(self) -> None:
        if self._deferred:
            earlier, self._deferred = self._deferred[0], None
            self._due = events.Key(earlier.key, earlier.character)
            self._repeats.acted()
            self._app.post_message(self._due)
