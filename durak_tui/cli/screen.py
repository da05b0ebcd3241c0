"""Running the app from a command, and what the terminal shows afterwards."""

from __future__ import annotations

import os
import shlex
import shutil
import subprocess
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from durak_tui.cli.console import UsageError, output_path, say
from durak_tui.files.errors import FileError
from durak_tui.match.open_replay import OpenReplay
from durak_tui.replay.record import Replay
from durak_tui.storage.games import save_new, seats_owed
from durak_tui.storage.seats import Reach
from durak_tui.text.errors import error_text, settings_warning, warnings
from durak_tui.text.language import Language
from durak_tui.text.plain import clean, sentence

if TYPE_CHECKING:
    from durak_tui.net.table_client import TableClient
    from durak_tui.tui.app import DurakApp
    from durak_tui.tui.common.screen import BaseScreen


def need_terminal(args: Namespace) -> None:
    if "-" in (getattr(args, "file", None), getattr(args, "output", None)):
        raise UsageError(
            args.lang("this command uses the terminal, so it needs a file in place of -")
        )
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        raise UsageError(args.lang("this command needs a terminal"))


def save_as_asked(args: Namespace, replay: Replay, source: str | None = None) -> OpenReplay:
    """Save a new game where `-o` says, or else with the saved games."""
    path = output_path(args, source)
    return OpenReplay.create(path, replay, overwrite=args.force) if path else save_new(replay)


def play(args: Namespace, open_replay: OpenReplay, remarks: Sequence[str] = ()) -> int:
    from durak_tui.tui.solo.opening import screen_for

    open_replay.timeout = args.timeout
    return show(
        args,
        lambda: screen_for(open_replay),
        [*remarks, *map(sentence, warnings(args.lang, open_replay.replay))],
    )


def show(args: Namespace, first: Callable[[], BaseScreen], remarks: Sequence[str] = ()) -> int:
    """Run the app. The `remarks` are warnings that its screen would otherwise hide."""
    app = new_app(args, first, remarks)
    app.run()
    return part(args.lang, app)


def new_app(
    args: Namespace, first: Callable[[], BaseScreen], remarks: Sequence[str] = ()
) -> DurakApp:
    from durak_tui.tui.app import DurakApp

    unicode = sys.stderr.encoding.lower().startswith("utf")
    app = DurakApp(first, args.settings, lang=args.lang, ascii_only=args.ascii or not unicode)
    if args.settings_fault:
        app.remarks.append(settings_warning(args.lang, args.settings_fault))
    app.remarks += remarks
    return app


def part(lang: Language, app: DurakApp) -> int:
    """Say where the app's games are kept, and give its exit status."""
    unsaved = [open_replay for open_replay in app.played if open_replay.save_error]
    for open_replay in unsaved or app.played[-1:]:
        _farewell(lang, open_replay)
    lost = [client for client in app.visited if client.unsaved]
    for client in lost or app.visited[-1:]:
        say_where_kept(lang, client)
    return app.return_code or int(
        bool(lost) or any(open_replay.save_error for open_replay in unsaved)
    )


def _farewell(lang: Language, open_replay: OpenReplay) -> None:
    if open_replay.save_error:
        open_replay.save()
    if open_replay.save_error:
        say(error_text(lang, open_replay.save_error))
        _say_code(lang, open_replay.replay, "resume")
    else:
        _say_saved(lang, open_replay.file.path, resumable=not open_replay.replay.finished)


def say_where_kept(lang: Language, client: TableClient) -> None:
    seat, finished = client.seat, bool(client.replay and client.replay.finished)
    if client.unsaved and client.save_error:
        say(error_text(lang, client.save_error))
        for replay in client.unsaved:
            _say_code(lang, replay, "replay")
    elif client.path:
        seated = seat is not None and seat.reach is not Reach.GONE
        _say_saved(lang, client.path, resumable=seated and not finished)
        with suppress(FileError):
            if seat and finished and seats_owed(seat):
                told = lang("A guest lacks the game. Their link gives it while you run: {command}")
                say(told.format(command=command_line("resume", client.path.absolute())))


def _say_code(lang: Language, replay: Replay, command: str) -> None:
    from durak_tui.replay.share import to_code

    say(lang("So that the game is not lost, keep this line, which opens it:"))
    say(command_line(command, to_code(replay)))


def _say_saved(lang: Language, path: Path, *, resumable: bool) -> None:
    path = path.absolute()
    if not path.exists():  # Deleted in the library.
        return
    say(lang("Saved as {path}").format(path=clean(str(path))))
    if resumable:
        say(lang("Resume it with: {command}").format(command=command_line("resume", path)))
    else:
        say(lang("Review it with: {command}").format(command=command_line("replay", path)))


def command_line(*words: Any) -> str:
    """A command line that can be pasted, also where the program is not on the PATH."""
    started = Path(sys.argv[0])
    program = "durak-tui" if shutil.which("durak-tui") or started.stem != "durak-tui" else started
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return clean(join([str(word) for word in (program, *words)]))
