"""A screen's keys, declared once for its bindings, its key bar and its help."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rich.cells import cell_len
from textual.binding import Binding
from textual.content import Content
from textual.screen import Screen

from durak_tui.render.canvas import Box, Canvas
from durak_tui.render.palette import Palette
from durak_tui.render.prose import wrap
from durak_tui.text.language import N_, Language


class Key(NamedTuple):
    shown: str
    actions: dict[str, str]
    """Each key's action, which is "" if the focused widget has a binding of its own for it."""
    label: str
    """For the key bar; with none, the key is only in the help."""
    meaning: str

    @property
    def name(self) -> str:
        """The key that a click on the key bar stands for."""
        return list(self.actions)[-1]

    @property
    def action(self) -> str:
        return self.actions[self.name]


BACK = Key("esc", {"escape": "back"}, N_("back"), N_("go back, and in the end to the home screen"))
HELP = Key("?", {"question_mark": "help"}, N_("help"), N_("show this help"))
QUIT = Key("q", {"q": "app.quit"}, N_("quit"), N_("quit: a game is always saved"))
EVERYWHERE = (BACK, HELP, QUIT)

# The keys of lists, tables and forms.
CHOOSE = Key("↑↓", {"up": "", "down": ""}, N_("choose"), N_("choose a row"))
CHANGE = Key("←→", {"left": "", "right": ""}, N_("change"), N_("change the value"))
OPEN = Key("enter", {"enter": ""}, N_("open"), N_("open the chosen row (or click it)"))


def bindings(keys: Iterable[Key]) -> list[Binding]:
    return [Binding(name, action) for key in keys for name, action in key.actions.items() if action]


class KeyHint(NamedTuple):
    key: Key
    label: str


def draw_key_bar(
    width: int, height: int, palette: Palette, lang: Language, hints: tuple[KeyHint, ...]
) -> Canvas:
    """Hints that do not fit are left out from the end, but never the way back or the help."""
    canvas, page = Canvas(width, height, palette.page.text), palette.page
    shown = list(hints)
    spare = [hint for hint in hints if hint.key not in (BACK, HELP)]
    while spare and sum(cell_len(key.shown + label) + 3 for key, label in shown) > width + 1:
        shown.remove(spare.pop())
    x = 1
    for key, label in shown:
        end = canvas.put(canvas.put(x, 0, key.shown, page.accent) + 1, 0, label, page.text)
        canvas.target(Box(x, 0, end - x, 1), key.action or key)
        x = end + 2
    return canvas


Section = tuple[str, Sequence[str]]


def help_screen(
    lang: Language, keys: Sequence[Key], sections: Iterable[Section], title: str = ""
) -> Screen[None]:
    from durak_tui.tui.common.dialogs import Reader  # Too slow to load for a first frame.

    lines = [
        Content.assemble((("" if at else key.shown).ljust(11), "bold"), line)
        for key in keys
        for at, line in enumerate(wrap(lang(key.meaning), 61))
    ]
    if lines:
        lines.insert(0, Content.styled(lang("Keys"), "bold $primary"))
    for heading, paragraphs in sections:
        lines += [Content(""), Content.styled(heading, "bold $primary")]
        for paragraph in paragraphs:
            rows = enumerate(wrap(paragraph, 70))
            lines += [Content(("  " if at else "- ") + row) for at, row in rows]
    return Reader(title or lang("Help"), Content("\n").join(lines if keys else lines[1:]))
