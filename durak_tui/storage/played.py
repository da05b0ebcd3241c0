"""What the user's own games cannot say, as their files are the same for everybody.

That is which seat was the user's, which rounds had help, how a round ended before any help, and
from which round on a bot was of a later revision than the file says.
Lines are only ever added to played.jsonl, and their order decides.
"""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import blake2b
from pathlib import Path

from msgspec import Struct
from msgspec.structs import astuple

from durak_tui.bots.levels import LEVELS
from durak_tui.engine.codec import DECODE_ERRORS, decoder, encode
from durak_tui.engine.knowledge import epaulettes
from durak_tui.engine.layout import Deal
from durak_tui.files.errors import as_write_error
from durak_tui.files.locks import Lock
from durak_tui.files.writing import append_to_file, make_folder
from durak_tui.replay.lines import Header
from durak_tui.replay.record import Replay, RoundRecord
from durak_tui.storage.paths import games_folder, home

_LOCK_SECONDS = 5
_CARD_FIELDS = 6
"""The fields of a layout that say where its cards lie. Stored keys are made from these."""


class RoundSummary(Struct, frozen=True, array_like=True, gc=False):
    """A finished round."""

    number: int
    durak: tuple[int, ...]
    epaulettes: int
    dealt: bool
    """Whether its cards came from the seed, and were not laid out."""
    key: str
    play: str
    """As `key`, but the same whether its cards were dealt or laid out."""

    @classmethod
    def of(cls, record: RoundRecord) -> "RoundSummary":
        pinned = epaulettes(record.end)
        return cls(
            record.start.number,
            record.end.durak or (),
            len(pinned.cards) if pinned else 0,
            isinstance(record.layout, Deal),
            round_key(record),
            _digest([record.start.rules, astuple(record.layout)[:_CARD_FIELDS], record.moves]),
        )

    def share(self, seat: int) -> float:
        return 0.0 if seat in self.durak else 1.0 if self.durak else 0.5


class _Sat(Struct, frozen=True, gc=False, tag="seat"):
    game: str
    file: str
    seat: int | None


class _Helped(Struct, frozen=True, gc=False, tag="help"):
    game: str
    round: int


class _Counted(Struct, frozen=True, gc=False, tag="result"):
    game: str
    round: RoundSummary


class _Revised(Struct, frozen=True, gc=False, tag="revision"):
    game: str
    round: int
    revision: int


_Line = _Sat | _Helped | _Counted | _Revised
_decode = decoder(_Line).decode


@dataclass
class PlayRecord:
    """What is known of one game, in whatever files it is."""

    seats: dict[str, int | None] = field(default_factory=dict)
    """The user's seat, by the name of the file that it was played in. A watcher has None."""
    helped: set[int] = field(default_factory=set)
    counted: dict[str, RoundSummary] = field(default_factory=dict)
    """The rounds that ended with no help, by their keys. They stand, whatever came after."""
    revisions: dict[int, int] = field(default_factory=dict)
    """The revision of the game's only bot, by the round in which that one took over."""

    def revision_in(self, number: int) -> int | None:
        """None if it is the one that the header gives."""
        since = max((first for first in self.revisions if first <= number), default=0)
        return self.revisions.get(since)

    def had_help(self, header: Header, played: RoundSummary) -> bool:
        """Of an assisted game that is not on record here, any round may have had."""
        if header.origin and header.origin.kind == "branch":
            return True
        unknown = header.assisted and not self.helped
        return played.key not in self.counted and (unknown or played.number in self.helped)

    def take_in(self, line: _Line) -> None:
        if isinstance(line, _Sat):
            self.seats[line.file] = line.seat
        elif isinstance(line, _Helped):
            self.helped.add(line.round)
        elif isinstance(line, _Revised):
            self.revisions[line.round] = line.revision
        elif line.round.number not in self.helped:
            self.counted[line.round.key] = line.round


def round_key(record: RoundRecord) -> str:
    """A name for a round's cards and moves, which is the same in any file."""
    return _digest([record.start.rules, record.layout, record.moves])


def game_key(header: Header) -> str:
    """A name for a game, which stays the same as it is played, copied or renamed."""
    names = [player.name for player in header.players]
    return _digest([header.seed, header.rules, header.date, header.origin, names])


def all_played(only: str = "") -> dict[str, PlayRecord]:
    """By `game_key`, of all games or of `only` one. A line that cannot be read is passed over."""
    found: dict[str, PlayRecord] = defaultdict(PlayRecord)
    wanted = only.encode()
    with suppress(OSError):
        for row in _path().read_bytes().splitlines():
            if wanted in row:
                try:
                    line = _decode(row.decode("utf-8-sig"))
                except (*DECODE_ERRORS, UnicodeError):
                    continue
                found[line.game].take_in(line)
    return found


def played_of(header: Header) -> PlayRecord:
    key = game_key(header)
    return all_played(key)[key]


def record_seat(header: Header, path: Path, seat: int | None) -> None:
    """Raises WriteError."""
    _append([_Sat(game_key(header), file_label(path.name), seat)])


def file_label(name: str) -> str:
    """A file's name as valid text."""
    return name.encode(errors="replace").decode()


class PlayLog:
    """Keeps the record of one game at this keyboard up to date."""

    def __init__(self, replay: Replay) -> None:
        """Make it before the game is changed."""
        self.replay, self._game = replay, game_key(replay.header)
        self._was_assisted = replay.header.assisted
        self._first_round = 1 + sum(record.end.over for record in replay.rounds)
        self._known: PlayRecord | None = None
        self._due: list[_Line] = []
        self._summed: set[RoundRecord] = set()

    @property
    def known(self) -> PlayRecord:
        if self._known is None:
            self._known = played_of(self.replay.header)
            if self._was_assisted and not self._known.helped:
                self.add_help(*range(1, len(self.replay.rounds) + 1))
        return self._known

    def add_seat(self, path: Path, seat: int) -> None:
        if self.known.seats.get(name := file_label(path.name)) != seat:
            self._add(_Sat(self._game, name, seat))

    def add_help(self, *rounds: int) -> None:
        for number in sorted(set(rounds) - self.known.helped):
            self._add(_Helped(self._game, number))

    def save(self) -> None:
        """Add the rounds that have ended, and write what is due. Raises WriteError."""
        self._add_revision()
        for record in self.replay.rounds:
            if record.end.over and record not in self._summed:
                self._summed.add(record)
                played = RoundSummary.of(record)
                if played.number not in self.known.helped and played.key not in self.known.counted:
                    self._add(_Counted(self._game, played))
        _append(self._due)
        self._due = []

    def _add_revision(self) -> None:
        """A game that an earlier release began goes on against today's bot."""
        bots = [player for player in self.replay.header.players if player.bot is not None]
        level = LEVELS.get(str(bots[0].bot)) if len(bots) == 1 else None
        if level and level.revision:
            noted = self.known.revision_in(self._first_round) or bots[0].revision
            if noted != level.revision:
                self._add(_Revised(self._game, self._first_round, level.revision))

    def _add(self, line: _Line) -> None:
        self.known.take_in(line)
        self._due.append(line)


def record_a_look(replay: Replay, path: Path | None) -> bool:
    """The user has seen more of the round in progress than their seat knows, which is help.

    Returns whether that has changed how a game of theirs counts. Raises WriteError.
    """
    header = replay.header
    if not replay.current or len(header.people) != 1 or header.origin:
        return False
    log, number = PlayLog(replay), len(replay.rounds)
    in_library = path is not None and path.parent.resolve() == games_folder().resolve()
    if number in log.known.helped or not (in_library or log.known.seats):
        return False
    log.add_help(number)
    log.save()
    return True


def _path() -> Path:
    return home() / "played.jsonl"


def _append(lines: list[_Line]) -> None:
    if not lines:
        return
    make_folder(home())
    with as_write_error(_path()), Lock(_path(), _LOCK_SECONDS):
        with _path().open("a+b") as stream:
            stream.seek(max(stream.tell() - 1, 0))
            torn = stream.read() not in (b"", b"\n")
        append_to_file(_path(), b"\n" * torn + b"".join(encode(line) + b"\n" for line in lines))


def _digest(value: object) -> str:
    return blake2b(encode(value), digest_size=10).hexdigest()
