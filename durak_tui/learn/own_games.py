"""The user's own games, and what their rounds add up to."""

import datetime
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import cache
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct

from durak_tui.bots.levels import LEVELS
from durak_tui.engine.rules import Rules, nearest_preset, side
from durak_tui.learn.rating import Rated, bot_anchor
from durak_tui.replay.lines import Header, Player
from durak_tui.storage.games import RECEIVED
from durak_tui.storage.library import SavedGame, Summary
from durak_tui.storage.played import PlayRecord, RoundSummary, file_label
from durak_tui.storage.settings import Settings


class OwnGame(NamedTuple):
    date: datetime.date
    stem: str
    """The file's name without its extension, which sorts the games of one day."""
    summary: Summary
    seat: int
    saved: SavedGame
    rounds: tuple[tuple[RoundSummary, bool], ...]
    """The rounds that count, each with whether it had help. No other game has the same."""

    @property
    def rivals(self) -> list[tuple[int, Player]]:
        """Each seat that is not on the user's side, with its player."""
        header = self.summary.header
        own_side = side(header.rules, len(header.players), self.seat)
        return [seated for seated in enumerate(header.players) if seated[0] not in own_side]


class WinCount(Struct):
    won: int = 0
    lost: int = 0
    drawn: int = 0

    @property
    def rounds(self) -> int:
        return self.won + self.lost + self.drawn

    def add(self, shares: list[float]) -> None:
        self.won += shares.count(1)
        self.lost += shares.count(0)
        self.drawn += shares.count(0.5)


class EpauletteCount(Struct):
    given: int = 0
    received: int = 0


class Record(Struct):
    """Rounds won, lost and drawn. Only `assisted` has those that had help."""

    levels: dict[str, WinCount]
    assisted: dict[str, WinCount]
    rules: dict[str, WinCount]
    """Against bots, by the nearest preset."""
    friends: dict[str, WinCount]
    """Head to head: a round in which neither of the two was the durak is drawn."""
    epaulettes: EpauletteCount


def own_seat(file_name: str, header: Header, settings: Settings, played: PlayRecord) -> int | None:
    """The user's seat as it was recorded or, in a game with no record, as their names tell it."""
    if header.is_puzzle or header.is_study or file_name.startswith(RECEIVED):
        return None
    if played.seats:
        seated = next((seat for seat in played.seats.values() if seat is not None), None)
        seat = played.seats.get(file_label(file_name), seated)
        return seat if seat in header.people else None
    return seat_by_name(header, settings)


def seat_by_name(header: Header, settings: Settings) -> int | None:
    """By the user's name, or else the latest of their former ones.

    None if they have also been called what a table would call a second person of that name.
    """
    people = [player.name if player.bot is None else None for player in header.players]
    known = (settings.name, *reversed(settings.other_names), *sorted(settings.own_names))
    ours = [name for name in known if name in people]
    if not ours:
        return None
    alike = [name for name in people if name in ours and _unnumbered(name) == _unnumbered(ours[0])]
    return people.index(ours[0]) if len(alike) == 1 else None


def _unnumbered(name: str | None) -> str:
    return re.sub(r" \d$", "", name or "").casefold()


def own_games(games: Iterable[SavedGame], settings: Settings) -> list[OwnGame]:
    """The games that the user played, the earliest first. A copy, whole or stale, is left out."""
    found = []
    for saved in games:
        if summary := saved.summary:
            seat = own_seat(saved.name, summary.header, settings, saved.played)
            if seat is not None:
                stem = saved.name.removesuffix(".jsonl")
                found.append(OwnGame(saved.date, stem, summary, seat, saved, ()))
    found.sort(key=lambda game: (-len(game.summary.rounds), game[:2]))
    in_files = {each.key for game in found for each in game.summary.rounds}
    originals, keys, plays = [], set[tuple[str, int]](), defaultdict[object, set[str]](set)
    for game in found:
        header, played = game.summary.header, game.saved.played
        met = plays[game.seat, *((each.name, each.bot) for each in header.players)]
        counted = played.counted.values() if header.assisted else ()
        taken_back = (each for each in counted if each.key not in in_files)
        rounds = {each.play: each for each in (*taken_back, *game.summary.rounds)}
        new = sorted((each for each in rounds.values() if each.play not in met), key=_number)
        if new or not (rounds or (game.summary.key, game.seat) in keys):
            judged = tuple((each, played.had_help(header, each)) for each in new)
            originals.append(game._replace(rounds=judged))
        met.update(rounds)
        keys.add((game.summary.key, game.seat))
    return sorted(originals, key=lambda game: game[:2])


_number = attrgetter("number")


@cache
def preset_of(rules: Rules) -> str:
    return nearest_preset(rules)[0]


def record_of(games: Iterable[OwnGame]) -> Record:
    levels, assisted, rules, friends = (defaultdict[str, WinCount](WinCount) for _kind in range(4))
    epaulettes = EpauletteCount()
    for game in games:
        header, seat = game.summary.header, game.seat
        fair = [each for each, helped in game.rounds if not helped]
        if len(header.people) > 1:
            for at, rival in game.rivals if fair else ():
                if rival.bot is None:
                    friends[rival.name].add([_between(each, seat, at) for each in fair])
        else:
            bots = LEVELS.keys() & {rival.bot for _at, rival in game.rivals}
            for each, helped in game.rounds:
                tallies = [(assisted if helped else levels)[level] for level in bots]
                for tally in tallies if helped else [*tallies, rules[preset_of(header.rules)]]:
                    tally.add([each.share(seat)])
        for each in fair:
            epaulettes.received += each.epaulettes * (seat in each.durak)
            epaulettes.given += each.epaulettes * (seat not in each.durak)
    by_rounds = sorted(friends.items(), key=lambda friend: -friend[1].rounds)
    return Record(_by_level(levels), _by_level(assisted), dict(rules), dict(by_rounds), epaulettes)


def _between(played: RoundSummary, seat: int, rival: int) -> float:
    return (1 + (rival in played.durak) - (seat in played.durak)) / 2


def _by_level(tallies: dict[str, WinCount]) -> dict[str, WinCount]:
    return {level: tallies[level] for level in LEVELS if level in tallies}


class Unrated(Enum):
    """Why a round does not count for the rating."""

    FRIENDS = auto()
    CROWD = auto()
    ASSISTED = auto()
    OTHER_BOT = auto()
    KNOWN_DEAL = auto()


def anchor_of(header: Header, revision: int | None = None) -> int | Unrated:
    """The rating of the one bot in a person's game, or why the game is not rated.

    A later `revision` than the header's may have taken over.
    """
    bots = [player for player in header.players if player.bot is not None]
    if len(header.players) - len(bots) > 1:
        return Unrated.FRIENDS
    if len(bots) > 1:
        return Unrated.CROWD
    if header.origin:
        return Unrated.KNOWN_DEAL
    try:
        return bot_anchor(str(bots[0].bot), revision or bots[0].revision, preset_of(header.rules))
    except KeyError:
        return Unrated.OTHER_BOT


def rated_rounds(games: Iterable[OwnGame]) -> Iterator[tuple[RoundSummary, Rated]]:
    """The rounds that count for the rating. A deal counts only the first time that it is played."""
    played = defaultdict[str, set[int]](set)
    for game in games:
        header = game.summary.header
        anchor, known = anchor_of(header), played[header.seed]
        for each, helped in game.rounds:
            if each.number not in known:
                known.add(each.number)
                if revision := game.saved.played.revision_in(each.number):
                    anchor = anchor_of(header, revision)
                if each.dealt and not helped and isinstance(anchor, int):
                    yield each, Rated(game.date, anchor, each.share(game.seat))
