"""A screen's keys, declared once for its bindings, its key bar and its help."""

from collections.abc import Iterable
from typing import NamedTuple

from textual.binding import Binding

from durak_tui.text.language import N_

# What the same physical keys send on a Russian layout.
_LATIN, _CYRILLIC = "qwertyuiopasdfghjklzxcvbnm", "йцукенгшщзфывапролдячсмить"
_RUSSIAN = dict(zip(_LATIN + _LATIN.upper(), _CYRILLIC + _CYRILLIC.upper(), strict=True)) | {
    "left_square_bracket": "х",
    "right_square_bracket": "ъ",
    "question_mark": "comma",
    "ctrl+r": "ctrl+к",
}


class Key(NamedTuple):
    shown: str
    actions: dict[str, str]
    """Each key's action. A click on the key bar runs the last."""
    label: str
    """For the key bar; with none, the key is only in the help."""
    meaning: str

    @property
    def action(self) -> str:
        return list(self.actions.values())[-1]


BACK = Key("esc", {"escape": "back"}, N_("back"), N_("go back"))
HELP = Key("?", {"question_mark": "help"}, N_("help"), N_("show this help"))
QUIT = Key("q", {"q": "app.quit"}, N_("quit"), N_("quit: a game is always saved"))
EVERYWHERE = (BACK, HELP, QUIT)


def bindings(keys: Iterable[Key]) -> list[Binding]:
    return [
        Binding(f"{name},{_RUSSIAN[name]}" if name in _RUSSIAN else name, action)
        for key in keys
        for name, action in key.actions.items()
    ]
