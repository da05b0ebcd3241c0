"""What the user prefers."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from durak_tui.play.seating import DEFAULT_NAME
from durak_tui.replay.lines import MAX_NAME

Speed = Literal["slow", "normal", "fast", "instant"]
_BEATS = {"slow": 1.0, "normal": 0.5, "fast": 0.2, "instant": 0.0}


class Settings(Struct, frozen=True, kw_only=True):
    name: Annotated[str, Meta(min_length=1, max_length=MAX_NAME)] = DEFAULT_NAME
    theme: Literal["dark", "light"] = "dark"
    four_colour: bool = False
    ascii: bool = False
    hand_order: Literal["rank", "suit"] = "rank"
    speed: Speed = "normal"

    @property
    def beat(self) -> float:
        """The seconds that a bot pauses before it moves."""
        return _BEATS[self.speed]
