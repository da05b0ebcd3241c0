"""The timeline, and the place on it that is shown: moved by keys, by mouse or by itself."""

from collections.abc import Callable

from textual import events
from textual.timer import Timer

from durak_tui.render.timeline import Track, draw_timeline
from durak_tui.replay.timeline import Position, Timeline
from durak_tui.replay.tree import Address
from durak_tui.tui.common.picture import Picture
from durak_tui.tui.viewer.viewed_game import ViewedGame


class Scrubber(Picture):
    """Picks the place on the timeline that the pointer is over."""

    _track: Track | None = None

    def on_mouse_down(self, event: events.MouseDown) -> None:
        track = self.target_under(event)
        if isinstance(track, Track):
            self._track = track
            self.capture_mouse()
            self.on_mouse_move(event)

    def on_mouse_move(self, event: events.MouseEvent) -> None:
        if self._track:
            self.post_message(self.Picked(self._track.place(event.x), False))

    def on_mouse_up(self) -> None:
        self.release_mouse()

    def on_mouse_release(self) -> None:
        self._track = None


_SPEEDS = (0.25, 0.5, 1, 2, 4, 8)
_SECONDS_A_MOVE = 0.8


class Playhead(Scrubber):
    def __init__(self, viewed: ViewedGame, index: int, moved: Callable[[], object]) -> None:
        """`moved` is called whenever the place, or the autoplay, has been changed."""
        super().__init__("timeline")
        self._viewed, self.address, self._moved = viewed, Address(index), moved
        self._speed = _SPEEDS.index(1)
        self._autoplay: Timer | None = None

    @property
    def timeline(self) -> Timeline:
        return self._viewed.timeline

    @property
    def position(self) -> Position:
        return self._viewed.tree[self.address]

    @property
    def index(self) -> int:
        """The place on the timeline, from which any variation that is shown starts."""
        return self.address.place

    @property
    def at_end(self) -> bool:
        return self.address == Address(len(self.timeline) - 1)

    @property
    def speed(self) -> float | None:
        """None while autoplay is off."""
        return _SPEEDS[self._speed] if self._autoplay else None

    def show(self, position: Position, spoilers: bool) -> None:
        self.paint(draw_timeline, self.timeline, position, spoilers)

    def seek(self, index: int | None) -> None:
        if index is not None:
            self.go(Address(min(max(index, 0), len(self.timeline) - 1)))

    def go(self, address: Address) -> None:
        self.address = address
        self._moved()

    def toggle(self) -> None:
        """Start or stop autoplay. At the end of the game it starts again from the deal."""
        if self._autoplay:
            self.pause()
        else:
            self.address = Address(0) if self.at_end else self.address
            self._play()
        self._moved()

    def change_speed(self, step: int) -> None:
        self._speed = min(max(self._speed + step, 0), len(_SPEEDS) - 1)
        if self._autoplay:
            self._play()
            self._moved()

    def pause(self) -> None:
        if self._autoplay:
            self._autoplay.stop()
            self._autoplay = None

    def _play(self) -> None:
        self.pause()
        self._autoplay = self.set_interval(_SECONDS_A_MOVE / _SPEEDS[self._speed], self._advance)

    def _advance(self) -> None:
        tree = self._viewed.tree
        address = tree.step(self.address, 1)
        if tree.step(address, 1) == address:
            self.pause()
        self.go(address)
