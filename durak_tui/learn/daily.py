"""Today's deal: the user's game on it, and how `master` does with the same cards."""

import datetime
import time
from collections.abc import Iterable
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from durak_tui.bots.levels import DEFAULT_LEVEL, LEVELS
from durak_tui.engine.cards import table_cards
from durak_tui.engine.codec import encode
from durak_tui.engine.moves import cards_of
from durak_tui.learn.own_games import OwnGame, own_seat
from durak_tui.learn.streak import Streak
from durak_tui.match.new_series import bot_player
from durak_tui.replay.errors import ReplayFileError
from durak_tui.replay.lines import Header
from durak_tui.replay.reader import file_bytes, read_bytes
from durak_tui.replay.record import Replay, RoundRecord
from durak_tui.replay.timeline import positions_of
from durak_tui.review.grades import Grade
from durak_tui.review.results import Account, Review
from durak_tui.storage.cache import CacheTable
from durak_tui.storage.games import saved_files
from durak_tui.storage.paths import games_folder
from durak_tui.storage.played import played_of, round_key
from durak_tui.storage.settings import Settings
from durak_tui.workers.bot_client import BotClient

_MASTERS = CacheTable("masters", str)
_RECENT_SECONDS = 2 * 86_400


def is_played(replay: Replay) -> bool:
    """Only the first round is the day's deal. After a draw, the game itself is not over."""
    return bool(replay.rounds) and replay.rounds[0].end.over


def attempt_at(seed: str, settings: Settings) -> tuple[Replay, Path] | None:
    """The user's first finished game on today's `seed`, or else their latest unfinished one.

    It looks only at the files of the last days, and so need not wait for the index.
    """
    found, since = [], time.time() - _RECENT_SECONDS
    for name in [name for name, status in saved_files() if status.st_mtime > since]:
        with suppress(ReplayFileError):
            data = file_bytes(path := games_folder() / name)
            if seed.encode() in data and (replay := read_bytes(data)).header.seed == seed:
                header = replay.header
                seat = own_seat(name, header, settings, played_of(header))
                if header.is_daily_deal and seat is not None:
                    found.append((replay, path))
    finished = [pair for pair in found if is_played(pair[0])]
    return min(finished, key=lambda pair: pair[1].stem, default=next(iter(found), None))


def is_first_try(games: Iterable[OwnGame], replay: Replay) -> bool:
    tries = (game.summary for game in games if game.summary.header.seed == replay.header.seed)
    first = next((each.rounds[0] for each in tries if each.rounds), None)
    return first is None or first.key == round_key(replay.rounds[0])


async def played_by_master(header: Header, bot_client: BotClient) -> Replay:
    """The game with `master` in the person's seat. Raises ChildError."""
    players = tuple(
        bot_player(player.bot if player.bot in LEVELS else DEFAULT_LEVEL, seat, player.name)
        if player.bot
        else bot_player("master", seat)
        for seat, player in enumerate(header.players)
    )
    game = Replay.new(replace(header, players=players, assisted=False))
    key = encode(game.header).decode()
    if kept := _MASTERS.some([key]):
        return read_bytes(kept[key].encode())
    game.deal()
    while state := game.current:
        game.play(await bot_client.choose(str(players[state.to_move].bot), game.view()))
    _MASTERS.put({key: game.to_bytes().decode()})
    return game


class Figures(NamedTuple):
    bouts: int
    picked_up: int
    trumps_played: int
    left: int


def figures(record: RoundRecord, seat: int) -> Figures:
    ends = (each.state.last_bout for each in positions_of(record) if each.ends_bout)
    taken = [bout for bout in ends if bout and bout.taken and bout.defender == seat]
    played = (card for move in record.moves if move.seat == seat for card in cards_of(move))
    return Figures(
        len({each.before.bout for each in positions_of(record)}),
        sum(len(table_cards(bout.table)) for bout in taken),
        sum(card.suit is record.start.trump for card in played),
        len(record.end.hands[seat]),
    )


class DailyResult(NamedTuple):
    """A finished daily deal, and as much as has been worked out about it so far."""

    replay: Replay
    masters: Replay | None = None
    review: Review | None = None
    streak: Streak | None = None
    days: frozenset[datetime.date] = frozenset()
    first_try: bool = True
    helped: bool = False

    @property
    def seat(self) -> int:
        return self.replay.header.people[0]

    @property
    def account(self) -> Account | None:
        return self.review.account(self.replay.rounds[:1], self.seat) if self.review else None

    def grades_by_bout(self) -> list[list[Grade]]:
        """Of the bouts in which the user had a choice."""
        record = self.replay.rounds[0]
        verdicts = self.review.of_round(record, self.seat) if self.review else {}
        graded = (each for each in positions_of(record) if each.index in verdicts)
        bouts = groupby(graded, key=lambda each: each.before.bout)
        return [[verdicts[each.index].grade for each in bout] for _number, bout in bouts]
