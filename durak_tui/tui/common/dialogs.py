"""Small windows that ask one thing. Their text is never read as markup."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import ClassVar, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input, OptionList, Static

from durak_tui.files.errors import UserError
from durak_tui.text.language import Language
from durak_tui.text.plain import clean
from durak_tui.tui.common.shell import shell_of

T = TypeVar("T")


class Dialog(ModalScreen[T | None]):
    """Escape, or a click outside it, closes it with no answer."""

    CSS_PATH = Path(__file__).with_suffix(".tcss")
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "close"),
        Binding("q", "app.quit"),
    ]

    def __init__(self, title: str, classes: str = "") -> None:
        super().__init__(classes=classes)
        self._heading = title

    @property
    def lang(self) -> Language:
        return shell_of(self).lang

    def framed(self, box: Widget) -> Widget:
        box.add_class("box")
        box.border_title = Content(self._heading)
        box.border_subtitle = Content(f"esc {self.lang('back')}")
        return box

    def answer(self, value: T | None) -> None:
        if self.app.screen is self:  # Keys typed ahead may try to answer twice.
            self.dismiss(value)

    def action_close(self) -> None:
        self.answer(None)

    def on_click(self, event: events.Click) -> None:
        if not self.query_one(".box").region.contains_point(event.screen_offset):
            self.answer(None)


class Menu(Dialog[T]):
    """Choose one of a few things, by arrows, number or click."""

    def __init__(
        self, title: str, options: Sequence[tuple[str, T]], text: str = "", *, aside: bool = False
    ) -> None:
        """An `aside` menu leaves the table and the hand in sight."""
        wide = any(len(label) > 50 for label, _value in options)
        super().__init__(title, "aside" if aside else "broad" if wide else "")
        self._options, self._text = options, text

    def compose(self) -> ComposeResult:
        with self.framed(Vertical()):
            if self._text:
                yield Static(Content(self._text), classes="text")
            labels = enumerate((label for label, _value in self._options), 1)
            yield OptionList(*(Content(f" {number}  {label}") for number, label in labels))

    def on_key(self, event: events.Key) -> None:
        if event.key in list("123456789"[: len(self._options)]):
            event.stop()
            self.answer(self._options[int(event.key) - 1][1])

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.answer(self._options[event.option_index][1])


class Ask(Dialog[T]):
    """Type one line. `accept` acts on it; a `UserError` from it is shown, and the text stays."""

    def __init__(
        self,
        title: str,
        text: str,
        accept: Callable[[str], T],
        value: str = "",
        most: int = 0,
        *,
        optional: bool = False,
    ) -> None:
        """An empty line closes it with no answer, unless the value is `optional`."""
        super().__init__(title)
        self._optional = optional
        self._text, self._accept = text, accept
        self._input = Input(clean(value), max_length=most)
        self._input.cursor_blink = False

    def compose(self) -> ComposeResult:
        with self.framed(Vertical()) as box:
            box.border_subtitle = Content(f"enter {self.lang('confirm')} · esc {self.lang('back')}")
            yield Static(Content(self._text))
            yield self._input
            yield Static(classes="problem")

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.value != clean(event.value):  # A paste can bring control characters.
            self._input.value = clean(event.value)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if self.app.screen is not self:
            return
        try:
            typed = event.value.strip()
            self.answer(self._accept(typed) if typed or self._optional else None)
        except UserError as error:
            self.query_one(".problem", Static).update(Content(shell_of(self).explain(error)))


def typed_path(typed: str) -> Path:
    """A path as people type or paste it: perhaps in quotes, perhaps from `~`."""
    return Path(os.path.expanduser(typed.strip("\"'")))  # noqa: PTH111


class Reader(Dialog[None]):
    """A text to read, which scrolls."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,question_mark", "close")]

    def __init__(self, title: str, text: Content, classes: str = "") -> None:
        super().__init__(title, classes)
        self._text = text

    def compose(self) -> ComposeResult:
        box = self.framed(VerticalScroll(Static(self._text)))
        box.border_subtitle = Content(f"↑↓ {self.lang('scroll')} · esc {self.lang('back')}")
        yield box
