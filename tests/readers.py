"""Each reader of strangers' input as a function of bytes. Only our own errors may come out."""

import io
import zlib
from contextlib import suppress
from pathlib import Path

from durak_tui.bots.rule_based import medium
from durak_tui.engine.codec import encode
from durak_tui.learn.progress_file import parse_done, puzzle_level
from durak_tui.protocol.errors import NetError
from durak_tui.protocol.links import read_link
from durak_tui.replay import share
from durak_tui.replay.errors import ReplayFileError
from durak_tui.replay.notation.reader import read_notation
from durak_tui.replay.notation.writer import to_notation
from durak_tui.replay.reader import read_bytes, read_file
from durak_tui.storage.migration import parse_table_file
from durak_tui.storage.settings import SettingsError, parse_settings
from durak_tui.text.bots import failure_text
from durak_tui.text.errors import error_text
from durak_tui.text.language import ENGLISH
from durak_tui.workers.bot_client import read_answer
from durak_tui.workers.bot_worker import serve
from durak_tui.workers.errors import ChildError
from durak_tui.workers.loop import QuestionError
from tests.support import CLEAN, CONFORMANCE, DATA, STUDY

VIEW = read_file(CLEAN).view()


def code_of(tokens):
    """A code with a right checksum, so that what is inside it gets read."""
    packer = zlib.compressobj(9, wbits=-15)
    packed = packer.compress(tokens) + packer.flush()
    return share.PREFIX + share._with_checksum(packed)


def replay(data):
    try:
        game = read_bytes(data)
    except ReplayFileError as error:
        assert error_text(ENGLISH, error).encode()
    else:
        assert read_bytes(game.to_bytes()).lines == game.lines
        game.change_header(game.header)


def notation(data):
    """Whatever is read must also come back from the notation as it was."""
    try:
        game = read_notation(data.decode(errors="replace"))
    except ReplayFileError as error:
        assert error_text(ENGLISH, error).encode()
    else:
        assert read_bytes(game.to_bytes()).lines == game.lines
        again = read_bytes(to_notation(game).encode())
        assert (again.header, again.lines) == (game.header, game.lines)


def code(data):
    replay(share.PREFIX.encode() + data)
    replay(code_of(data).encode())


def settings(data):
    try:
        parsed = parse_settings(data)
    except SettingsError as error:
        assert error_text(ENGLISH, error).encode()
    else:
        assert parse_settings(encode(parsed)) == parsed


def bot(data):
    """As a bot's answer, and as a request to a bot."""
    try:
        assert read_answer("bot", data, VIEW) in VIEW.legal
    except ChildError as error:
        assert failure_text(ENGLISH, error).encode()
    with suppress(QuestionError):
        serve(medium, io.BytesIO(data), io.BytesIO())


def progress(data):
    done = parse_done(data)
    assert not done.fault or error_text(ENGLISH, done.fault).encode()
    assert 1 <= puzzle_level(done.puzzles) <= 5


def table(data):
    """The file that version 1.1 kept beside the replay of a table with friends."""
    with suppress(NetError):
        keys = parse_table_file(data)
        assert parse_table_file(encode(keys)) == keys


def link(data):
    with suppress(NetError):
        read = read_link(data.decode(errors="surrogateescape"))
        assert read_link(str(read)) == read


def _small(pattern):
    return [path for path in sorted(CONFORMANCE.glob(pattern)) if path.stat().st_size < 2500]


_GAMES = [read_file(path) for path in _small("rules/*") + _small("ordinary/*")]
SAMPLES = {
    replay: [path.read_bytes() for path in _small("*/*.jsonl")],
    notation: [
        *map(Path.read_bytes, _small("study/*.durak")),
        *(
            to_notation(game).encode()
            for game in (*_GAMES, read_file(STUDY / "variations-0.jsonl"))
        ),
    ],
    code: [share._unpack(share.to_code(game)) for game in _GAMES],
    settings: [*map(Path.read_bytes, sorted(DATA.glob("version-*/settings.json"))), b"{}"],
    progress: [path.read_bytes() for path in sorted(DATA.glob("version-*/progress.jsonl"))],
    table: [path.read_bytes() for path in sorted(DATA.glob("version-*/friends/*.table"))],
    link: [b"http://192.168.1.20:3636/#7KQM-3XHD-9BTF", b"<https://[::1]/a/%237kqm3xhd9btf>."],
    bot: [*map(encode, VIEW.legal), *(encode(game.view()) for game in _GAMES if game.current)],
}
