"""A list of things to open or to change, with a line under it on the chosen one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple, TypeVar, cast

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.style import Style
from textual.widget import Widget
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from durak_tui.text.plain import clip
from durak_tui.tui.common.keys import CHANGE, OPEN, Key
from durak_tui.tui.common.screen import BaseScreen

T = TypeVar("T")
_MOST_VALUE = 32


class Field(NamedTuple):
    """One row, in the user's language. With nothing to `open` or `turn`, it is a heading."""

    name: str
    value: str = ""
    meaning: str = ""
    open: Callable[[], object] | None = None
    """What Enter does, and a click if there is no value to turn."""
    turn: Callable[[int], object] | None = None
    """What ← (-1), → (1) and a click do, and Enter if there is nothing to open."""
    verb: str = ""
    """What the key bar calls Enter here, if not "open"."""


GAP = Field("")


def turned(choices: Sequence[T], value: T, step: int) -> T:
    """The choice `step` places from `value`, going round."""
    return choices[(choices.index(value) + step) % len(choices) if value in choices else 0]


class _Rows(OptionList):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "turn(-1)"),
        Binding("right", "turn(1)"),
    ]

    def __init__(self) -> None:
        super().__init__(classes="pane")
        self.fields: Sequence[Field] = ()

    @property
    def chosen(self) -> Field:
        return GAP if self.highlighted is None else self.fields[self.highlighted]

    def action_turn(self, step: int) -> None:
        if self.chosen.turn:
            self.chosen.turn(step)
            cast(BaseScreen, self.screen).redraw()

    def action_select(self) -> None:
        # At once, and not by a message, so that keys typed ahead keep their order.
        if not self.screen.is_active:
            return
        if self.chosen.open:
            self.chosen.open()
            cast(BaseScreen, self.screen).redraw()
        else:
            self.action_turn(1)

    def on_click(self, event: events.Click) -> None:
        at = event.style.meta.get("option")
        if at is not None and at < len(self.fields) and self.fields[at].turn:
            event.prevent_default()
            self.highlighted = at
            self.action_turn(event.style.meta.get("step", 1))


class Form(Widget):
    """It takes the focus. Its page calls `show` from `draw`, and is redrawn after each change."""

    DEFAULT_CSS = """
    Form { width: 1fr; height: 1fr; }
    Form > Static { height: 2; padding: 0 1; }
    Form > .problem { color: $error; text-style: bold; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._rows, self._caption = _Rows(), Static()

    def compose(self) -> ComposeResult:
        yield self._rows
        yield self._caption

    def show(self, title: str, fields: Sequence[Field], problem: str = "") -> None:
        """The cursor keeps its row. A `problem` is shown in place of that row's meaning."""
        rows = self._rows
        prompts = _prompts(fields, rows.highlighted)
        before, rows.fields = rows.fields, fields
        if len(prompts) != rows.option_count:
            at = rows.highlighted and _moved(rows.highlighted, before, fields)
            with rows.prevent(OptionList.OptionHighlighted):
                rows.set_options(
                    Option(prompt, disabled=not (field.open or field.turn))
                    for prompt, field in zip(prompts, fields, strict=True)
                )
                rows.highlighted = at
                if at is None:
                    rows.action_first()
            prompts = _prompts(fields, rows.highlighted)
        for at, (prompt, field) in enumerate(zip(prompts, fields, strict=True)):
            rows.options[at].disabled = not (field.open or field.turn)
            if prompt != rows.options[at].prompt:
                rows.replace_option_prompt_at_index(at, prompt)
        if rows.highlighted is not None and rows.options[rows.highlighted].disabled:
            rows.action_cursor_down()  # A heading has come under it.
        if rows.highlighted == 1:  # Keep a heading in sight, which the cursor cannot reach.
            rows.scroll_home(animate=False)
        rows.border_title = Content(title)
        self._caption.set_class(bool(problem), "problem")
        self._caption.update(Content(problem or rows.chosen.meaning), layout=False)

    @property
    def at_first_row(self) -> bool:
        return not self._rows.highlighted

    def point_at(self, field: Field) -> None:
        """Move the cursor to one of the fields that are shown."""
        self._rows.highlighted = self._rows.fields.index(field)

    def label(self, key: Key, usual: str) -> str:
        """What the key bar says of `key` on the chosen row, given what it says elsewhere."""
        field = self._rows.chosen
        if key is OPEN:
            return (field.verb or usual) if field.open else ""
        return "" if key is CHANGE and not field.turn else usual

    def on_option_list_option_highlighted(self) -> None:
        cast(BaseScreen, self.screen).redraw()


def _moved(at: int, before: Sequence[Field], after: Sequence[Field]) -> int:
    """Where row `at` is now: it has moved if rows have come or gone only above it."""
    old, new = ([field.name for field in fields] for fields in (before, after))
    there = at + len(new) - len(old)
    return there if old[:at] != new[:at] and old[at + 1 :] == new[there + 1 :] else at


def _prompts(fields: Sequence[Field], chosen: int | None) -> list[Content]:
    names = max((cell_len(field.name) for field in fields if field.value), default=0) + 3
    values = max((cell_len(field.value) for field in fields if field.turn), default=0)
    values = min(max(values, 22), _MOST_VALUE)
    return [_prompt(field, at == chosen, names, values) for at, field in enumerate(fields)]


def _prompt(field: Field, chosen: bool, names: int, values: int) -> Content:
    if not (field.open or field.turn):
        return Content(f" {field.name}")
    name = f" {'▶' if chosen else ' '} {field.name}" + " " * (names - cell_len(field.name))
    if not field.turn:
        return Content(f"{name}   {field.value}")
    left, right = (
        Content(f" {arrow} ").stylize(Style.from_meta({"step": step}))
        for arrow, step in (("◀", -1), ("▶", 1))
    )
    value = clip(field.value, values)
    return Content.assemble(name, left, value + " " * (values - cell_len(value)), right)
