"""Narrowing the library down by words, rules, result and date."""

import datetime
from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from durak_tui.engine.rules import Rules
from durak_tui.learn.own_games import own_seat, preset_of
from durak_tui.replay.lines import NO_SEED, Player
from durak_tui.storage.library import SavedGame
from durak_tui.storage.settings import Settings

Result = Literal["won", "lost", "unfinished"]
TableWords = Callable[[tuple[Player, ...], Rules], str]
"""Gives the words that a game can be found by."""
DAILY_DEALS, PUZZLES = "daily", "puzzles"


def result_of(game: SavedGame, settings: Settings) -> Result | None:
    """How the series went for the user. None for a finished one that is not theirs."""
    summary = game.summary
    if summary is None or not summary.finished:
        return "unfinished" if summary else None
    header = summary.header
    seat = own_seat(game.name, header, settings, game.played)
    if header.is_puzzle or seat is None:
        return None
    return "won" if summary.score[seat] >= header.rules.target else "lost"


class Search(NamedTuple):
    """What a game must have to be listed. Puzzles are many, so they are listed only on request."""

    words: str = ""
    """Each must be part of a player's name or level, the rules' name, the date or the file's."""
    rules: str | None = None
    """A preset, which takes in the house rules nearest to it; or DAILY_DEALS, or PUZZLES."""
    result: Result | None = None
    days: int | None = None
    """Begun within so many days, today being the first."""

    def among(
        self, games: Iterable[SavedGame], settings: Settings, shown: TableWords
    ) -> list[SavedGame]:
        found = [game for game in games if self._has_rules(game)]
        if self.result:
            found = [game for game in found if result_of(game, settings) == self.result]
        if self.days:
            today = datetime.date.today()
            found = [game for game in found if (today - game.date).days < self.days]
        if words := self.words.casefold().split():
            found = [game for game in found if all(map(_text(game, shown).__contains__, words))]
        return _under_parents(found)

    def _has_rules(self, game: SavedGame) -> bool:
        if game.summary is None:
            return self.rules is None
        header = game.summary.header
        if header.is_puzzle or self.rules == PUZZLES:
            return header.is_puzzle and self.rules == PUZZLES
        if self.rules == DAILY_DEALS:
            return header.is_daily
        return self.rules is None or self.rules == preset_of(header.rules)


def is_branch(game: SavedGame) -> bool:
    origin = game.summary.header.origin if game.summary else None
    return origin is not None and origin.kind == "branch"


def _under_parents(games: list[SavedGame]) -> list[SavedGame]:
    """Each branch follows the game that it comes from, in the place of the latest of them."""
    if not any(map(is_branch, games)):
        return games
    families: dict[object, list[SavedGame]] = {}
    branched = {_family(game) for game in games if is_branch(game)}
    for game in games:
        families.setdefault(key if (key := _family(game)) in branched else game.name, []).append(
            game
        )
    return [game for family in families.values() for game in sorted(family, key=is_branch)]


def _family(game: SavedGame) -> object:
    """What a game and its branches share. The branch of a study has a seed of its own."""
    if game.summary is None:
        return game.name
    header = game.summary.header
    if header.seed.partition("/")[0] != NO_SEED:
        return header.seed, header.rules, header.date
    return header.rules, header.date, (header.origin and header.origin.players) or header.players


def _text(game: SavedGame, shown: TableWords) -> str:
    header = game.summary.header if game.summary else None
    table = shown(header.players, header.rules) if header else ""
    return f"{game.name.removesuffix('.jsonl')} {game.date} {table}".casefold()
