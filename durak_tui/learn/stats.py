"""What the user's games add up to: for the progress screen, for `stats`, and after a round."""

import datetime
from pathlib import Path
from typing import NamedTuple

from durak_tui.bots.levels import DEFAULT_LEVEL
from durak_tui.learn.habits import Habits, habits_of
from durak_tui.learn.own_games import (
    OwnGame,
    Record,
    Unrated,
    WinCount,
    anchor_of,
    own_games,
    rated_rounds,
    record_of,
)
from durak_tui.learn.progress_file import Done, load_done
from durak_tui.learn.rating import FIRST_RATING, Rating, even_level, ratings
from durak_tui.learn.streak import Streak, streak_of
from durak_tui.storage.library import SavedGame
from durak_tui.storage.paths import games_folder
from durak_tui.storage.settings import Settings


class Stats(NamedTuple):
    games: list[OwnGame]
    history: list[Rating]
    """The rating after each rated round."""
    record: Record
    habits: Habits
    daily: Streak
    done: Done

    @property
    def rating(self) -> Rating | None:
        return self.history[-1] if self.history else None

    @property
    def level(self) -> str:
        """The level to play next."""
        return even_level(self.rating.value) if self.rating else DEFAULT_LEVEL


def stats_of(saved: list[SavedGame], settings: Settings) -> Stats:
    games = own_games(saved, settings)
    return Stats(
        games,
        ratings(rated for _round, rated in rated_rounds(games)),
        record_of(games),
        habits_of(games),
        streak_of(games, datetime.date.today()),
        load_done(),
    )


_ENOUGH_ROUNDS = 3
"""Fewer say too little to send anybody to another level."""


class RatingChange(NamedTuple):
    rating: Rating
    gain: int
    match: str | None
    """The level that would give the most even game."""


class RoundResult(NamedTuple):
    game: OwnGame
    change: RatingChange | Unrated
    friends: dict[str, WinCount]
    """The score over all games against each person who is a rival in this one."""

    @property
    def better_match(self) -> str | None:
        match = self.change.match if isinstance(self.change, RatingChange) else None
        return None if match in (rival.bot for _seat, rival in self.game.rivals) else match


def result_after(path: Path, saved: list[SavedGame], settings: Settings) -> RoundResult | None:
    """After the last finished round of a file. None if that is no game of the user's library."""
    games, at_home = own_games(saved, settings), path.parent.resolve() == games_folder().resolve()
    game = next((game for game in games if at_home and game.saved.name == path.name), None)
    if game is None or not game.summary.rounds:
        return None
    people = [rival.name for _seat, rival in game.rivals if rival.bot is None]
    scores = record_of(games).friends if people else {}
    friends = {name: scores[name] for name in people if name in scores}
    return RoundResult(game, _change(games, game), friends)


def _change(games: list[OwnGame], game: OwnGame) -> RatingChange | Unrated:
    """The gain is against the rating without that round, which may not be the latest by date."""
    header, last, rounds = game.summary.header, game.summary.rounds[-1], list(rated_rounds(games))
    anchor = anchor_of(header)
    if anchor not in (Unrated.FRIENDS, Unrated.CROWD) and game.saved.played.had_help(header, last):
        return Unrated.ASSISTED
    if isinstance(anchor, Unrated):
        return anchor
    others = [rated for played, rated in rounds if played != last]
    if len(others) == len(rounds):
        return Unrated.KNOWN_DEAL
    rating = ratings(rated for _played, rated in rounds)[-1]
    gain = round(rating.value) - round(ratings(others)[-1].value if others else FIRST_RATING)
    return RatingChange(
        rating, gain, even_level(rating.value) if len(rounds) >= _ENOUGH_ROUNDS else None
    )
