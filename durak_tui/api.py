"""The public Python API. It wraps the inner packages, which are free to change."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from durak_tui.engine.knowledge import view_of
from durak_tui.engine.legality import legal_moves, refusal
from durak_tui.engine.moves import Move
from durak_tui.engine.round import Round
from durak_tui.engine.rules import PRESETS, Rules
from durak_tui.engine.view import View
from durak_tui.files.errors import FileError
from durak_tui.replay import errors
from durak_tui.replay.lines import Header, Player
from durak_tui.replay.parsing import line_text, parse_line
from durak_tui.replay.reader import read_file
from durak_tui.replay.record import Replay
from durak_tui.text.errors import error_text
from durak_tui.text.language import ENGLISH


class IllegalMoveError(ValueError):
    """The rules do not allow a move. The message says which rule."""


class ReplayError(ValueError):
    """A replay cannot be read or written. `line` is None for a fault of the whole file."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


@contextmanager
def _raising(kind: type[ValueError]) -> Iterator[None]:
    try:
        yield
    except FileError as error:
        if kind is ReplayError:
            raise ReplayError(error_text(ENGLISH, error), error.line) from None
        raise kind(error_text(ENGLISH, error)) from None


class Game:
    """A series of Durak, from `new_game` or `read_replay`.

    The first move after a round deals the next, so there is always a move to make until the
    series is `finished`.
    """

    def __init__(self, replay: Replay) -> None:
        self._replay = replay

    @property
    def rules(self) -> Rules:
        return self._replay.header.rules

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(player.name for player in self._replay.header.players)

    @property
    def score(self) -> tuple[int, ...]:
        return self._replay.series.score

    @property
    def finished(self) -> bool:
        return self._replay.finished

    @property
    def moves(self) -> list[Move]:
        """Every move so far."""
        return [move for record in self._replay.rounds for move in record.moves]

    def legal_moves(self) -> list[Move]:
        """The moves of the seat to move, without resigning. Empty once the series is finished."""
        return legal_moves(self._round()[0])

    def view(self, seat: int | None = None) -> View:
        """What a seat knows, by default the seat to move."""
        with _raising(ValueError):
            self._replay.check_seat(seat or 0)
        state, history = self._round()
        return view_of(state, history, state.to_move if seat is None else seat)

    def play(self, move: Move) -> None:
        """Make a move, or raise IllegalMoveError and change nothing."""
        with _raising(IllegalMoveError):
            checked = parse_line(line_text(move))
            if not isinstance(checked, Move):
                raise TypeError(f"{move!r} is not a move")
            if refused := refusal(self._round()[0], checked):
                raise errors.ReplayFileError(refused)
        if not self._replay.current:
            self._replay.add_missing_result()
            self._replay.deal()
        self._replay.play(checked)

    def _round(self) -> tuple[Round, list[Move]]:
        """The round that the next move belongs to, and its moves so far."""
        if self._replay.current or self.finished:
            return self._replay.rounds[-1].end, self._replay.rounds[-1].moves
        return self._replay.series.deal()[1], []


def new_game(
    seed: str, rules: Rules | str = "duel", players: Sequence[str] = ("Player 1", "Player 2")
) -> Game:
    """Deal a series. `rules` may be a preset's name. Raises ValueError if it cannot be played."""
    if isinstance(rules, str) and rules.lower() not in PRESETS:
        raise ValueError(f"no preset is called {rules!r}: choose from {', '.join(PRESETS)}")
    chosen = PRESETS[rules.lower()] if isinstance(rules, str) else rules
    header = Header(version=1, seed=seed, rules=chosen, players=tuple(map(Player, players)))
    with _raising(ValueError):
        replay = Replay.new(header)
    replay.deal()
    return Game(replay)


def read_replay(path: str | os.PathLike[str]) -> Game:
    """Read a replay file, checking every move."""
    with _raising(ReplayError):
        return Game(read_file(Path(path)))


def write_replay(game: Game, path: str | os.PathLike[str]) -> None:
    """Write a replay file, replacing any that is there. A failure leaves that one as it was."""
    from durak_tui.replay.writer import ReplayFile

    with _raising(ReplayError):
        ReplayFile.create(Path(path), game._replay, overwrite=True).close()
