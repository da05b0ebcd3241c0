"""Exporting a game, and copying its share code, from any screen."""

from __future__ import annotations

import os
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from textual.content import Content

from durak_tui.export.excerpt import Excerpt
from durak_tui.export.formats import FORMATS, REPLAYS, REVIEWED, export
from durak_tui.files.errors import UserError, WriteError, WriteFault
from durak_tui.files.writing import write_whole
from durak_tui.replay.record import Replay
from durak_tui.replay.share import to_code
from durak_tui.storage.played import record_a_look
from durak_tui.text.errors import error_text
from durak_tui.text.plain import clean
from durak_tui.tui.app import DurakApp
from durak_tui.tui.common.dialogs import Ask, Menu, Reader, typed_path


def copy_code(app: DurakApp, replay: Replay) -> None:
    copy_text(app, app.lang("Share code"), to_code(replay))


def copy_text(app: DurakApp, title: str, text: str) -> None:
    app.copy_to_clipboard(text)
    told = app.lang(
        "Copied, if your terminal allows it. If not, select it here with Shift and the mouse."
    )
    app.push_screen(Reader(title, Content(f"{told}\n\n{text}"), classes="bare"))


def offer_export(
    app: DurakApp, excerpt: Excerpt, path: Path | None, with_review: bool = False
) -> None:
    """Ask for a format and a file name, then export without holding up the screen."""

    def format_chosen(name: str | None) -> None:
        if name:
            suggestion = _free_name(path.stem if path else "durak", FORMATS[name][0])
            ask = Ask(
                excerpt.lang("Export"),
                excerpt.lang("The name of a new file:"),
                _new_path,
                suggestion,
            )
            app.push_screen(ask, lambda target: start(name, target))

    def start(name: str, target: Path | None) -> None:
        if target:
            app.run_worker(write(name, target), group="export")

    async def write(name: str, target: Path) -> None:
        # On a copy, since the screen goes on using the game.
        copy = replace(excerpt, replay=excerpt.replay.prefix(len(excerpt.replay.lines)))
        graded = with_review and name in REVIEWED
        if graded:
            app.tell(excerpt.lang("analysing…"))
        try:
            if graded or name in REPLAYS or copy.seat not in copy.replay.header.people:
                with suppress(WriteError):
                    record_a_look(copy.replay, path)
            await app.in_background(
                lambda: write_whole(target, export(name, copy.reviewed() if graded else copy))
            )
        except UserError as error:
            app.tell(error_text(excerpt.lang, error), error=True)
        else:
            app.tell(excerpt.lang("Saved as {path}").format(path=clean(str(target.absolute()))))

    options = [
        (f"{name:8} {excerpt.lang(what)}", name) for name, (_extension, what) in FORMATS.items()
    ]
    if excerpt.seat is None:
        text = excerpt.lang("With all cards face up.")
    else:
        text = excerpt.lang("With only what {name} knew.").format(name=excerpt.names[excerpt.seat])
    app.push_screen(Menu(excerpt.lang("Export"), options, text), format_chosen)


def _free_name(stem: str, extension: str) -> str:
    names = (f"{stem}{f'-{number}' * (number > 1)}{extension}" for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def _new_path(typed: str) -> Path:
    path = typed_path(typed)
    if os.path.lexists(path):
        raise WriteError(WriteFault.EXISTS, source=str(path))
    return path
