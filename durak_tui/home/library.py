"""What the library says of each saved game, and the user's record. The files are the only store."""

from collections import Counter
from collections.abc import Container, Iterable
from pathlib import Path
from typing import NamedTuple

from durak_tui.bots.levels import LEVELS
from durak_tui.engine.series import share
from durak_tui.home.folder import RECEIVED
from durak_tui.replay.faults import ReplayError
from durak_tui.replay.lines import Header
from durak_tui.replay.reader import read_file
from durak_tui.replay.record import Replay
from durak_tui.replay.writer import ReplayFile, reporting


class Summary(NamedTuple):
    path: Path
    header: Header | None = None
    score: tuple[int, ...] = ()
    finished: bool = False
    shares: tuple[float, ...] = ()
    """The user's share of each round that counts for their record."""
    fault: ReplayError | None = None


def own_seat(path: Path, replay: Replay, own_names: Container[str]) -> int | None:
    """The user's seat, in a game that they played alone against bots."""
    header = replay.header
    if len(header.people) != 1 or header.is_puzzle or path.name.startswith(RECEIVED):
        return None
    return header.people[0] if header.players[header.people[0]].name in own_names else None


def summarise(path: Path, own_names: Container[str]) -> Summary:
    try:
        replay = read_file(path)
    except ReplayError as error:
        # A fresh error, so that the game and the traceback are not kept alive with it.
        return Summary(path, fault=ReplayError(error.reason, error.detail, line=error.line))
    header, seat = replay.header, own_seat(path, replay, own_names)
    inherited = (header.origin and header.origin.move) or 0
    shares = tuple(
        share(record.end, seat)
        for record in replay.rounds
        if seat is not None
        and record.end.over
        and record.moves_before + len(record.moves) > inherited
    )
    return Summary(path, header, replay.series.score, replay.finished, shares)


def record(summaries: Iterable[Summary], assisted: bool) -> dict[str, Counter[float]]:
    """For each level that was faced, how many rounds gave each share."""
    tally = {level: Counter[float]() for level in LEVELS}
    for summary in summaries:
        if summary.header and summary.header.assisted == assisted:
            for level in levels_faced(summary.header):
                tally[level].update(summary.shares)
    return {level: shares for level, shares in tally.items() if shares}


def levels_faced(header: Header) -> set[str]:
    partners = range(header.people[0] % 2, 6, 2) if header.rules.teams and header.people else ()
    bots = {player.bot for seat, player in enumerate(header.players) if seat not in partners}
    return {level for level in LEVELS if level in bots}


def delete(path: Path) -> None:
    """Remove a saved game, unless it is being played."""
    file = ReplayFile(path)
    try:
        with reporting(path):
            path.unlink(missing_ok=True)
    finally:
        file.close()
