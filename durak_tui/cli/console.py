"""A command's input, output and messages."""

import glob
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from durak_tui.cli.streams import is_unicode
from durak_tui.files.errors import WriteError, WriteFault
from durak_tui.replay.errors import Fault, ReplayFileError
from durak_tui.replay.reader import is_game, read_bytes, stream_bytes
from durak_tui.replay.record import Replay
from durak_tui.storage.games import read_saved
from durak_tui.text.errors import warnings
from durak_tui.text.language import N_, Language
from durak_tui.text.plain import ASCII, clean

SOURCE_HELP = N_("a replay, a share code, the notation, or - for standard input")
NOTES_HELP = N_("with --seat, keep the notes and variations, which may name hidden cards")


class CommandError(Exception):
    """A command cannot do its work. The message is for the user."""


class UsageError(CommandError):
    """The command line asks for something impossible."""


def say(message: str) -> None:
    print(message, file=sys.stderr)


def names_code(source: str) -> bool:
    """Whether a FILE argument is the game itself: a share code, or the notation."""
    return is_game(source) and not os.path.lexists(source)


def expanded(sources: list[str]) -> Iterator[str]:
    """FILE arguments with their wildcards filled in, which a Windows shell leaves to us."""
    for source in sources:
        # No name there may hold * or ?, but any may hold brackets.
        wild = sys.platform == "win32" and set("*?") & set(source) and not is_game(source)
        matches = glob.glob(source.replace("[", "[[]")) if wild else []  # noqa: PTH207
        yield from sorted(matches) or [source]


def read(source: str) -> Replay:
    """The game in a file, in a share code, or on standard input for `-`."""
    if names_code(source):
        return read_bytes(source.encode(errors="replace"))
    if source == "-":
        return read_bytes(stream_bytes(sys.stdin.buffer), "-")
    return read_saved(Path(source))


def load(lang: Language, source: str) -> Replay:
    """Read a game, and print its warnings."""
    replay = read(source)
    warn(lang, replay, source)
    return replay


def count_as_help(replay: Replay, source: str) -> None:
    """A command shows more of the round in progress than the user's seat knows."""
    from durak_tui.storage.played import record_a_look

    with suppress(WriteError):
        record_a_look(replay, None if source == "-" or names_code(source) else Path(source))


def warn(lang: Language, replay: Replay, source: str) -> None:
    for warning in warnings(lang, replay):
        say(f"{clean(source)}: {lang('warning')}: {warning}")


def add_output(parser: ArgumentParser, lang: Language, meaning: str) -> None:
    parser.add_argument("-o", "--output", metavar=lang("FILE"), help=meaning)
    parser.add_argument("--force", action="store_true", help=lang("let -o overwrite a file"))


def output_path(args: Namespace, source: str | None = None) -> Path | None:
    """Where `-o` points, once it is known to be safe to write there."""
    if args.output in (None, "-"):
        return None
    path = Path(args.output)
    if os.path.isdir(path):  # noqa: PTH112
        raise ReplayFileError(Fault.FOLDER, source=args.output)
    if os.path.isfile(path):  # noqa: PTH113
        if source and _is_input(path, source):
            raise UsageError(args.lang("-o names the input file, which is never overwritten"))
        if not args.force:
            raise WriteError(WriteFault.EXISTS, source=args.output)
    return path


def _is_input(path: Path, source: str) -> bool:
    try:
        return os.path.samestat(path.stat(), os.stat(0 if source == "-" else source))  # noqa: PTH116
    except (OSError, ValueError):
        return False


def emit(data: bytes, path: Path | None = None) -> None:
    """Write a command's result to a file, or else to standard output."""
    if path is None and sys.stdout.isatty():
        text = data.decode()
        sys.stdout.write(text if is_unicode(sys.stdout) else text.translate(ASCII))
    elif path is None:
        sys.stdout.flush()
        sys.stdout.buffer.write(data)
    else:
        from durak_tui.files.writing import write_whole

        write_whole(path, data)
