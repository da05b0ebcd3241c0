"""Where the user stands after a round: their rating, or their score against friends."""

from pathlib import Path
from typing import NamedTuple

from durak_tui.home.paths import games_folder
from durak_tui.home.settings import Settings
from durak_tui.progress.library import SavedGame
from durak_tui.progress.rating import FIRST_RATING, Rating, even_level, ratings
from durak_tui.progress.record import (
    OwnGame,
    Tally,
    Unrated,
    anchor_of,
    own_games,
    rated_rounds,
    record_of,
)

_ENOUGH_ROUNDS = 3
"""Fewer say too little to send anybody to another level."""


class Change(NamedTuple):
    rating: Rating
    gain: int
    match: str | None
    """The level that would give the most even game."""


class Standing(NamedTuple):
    game: OwnGame
    change: Change | Unrated
    friends: dict[str, Tally]
    """The score over all games against each person who is a rival in this one."""

    @property
    def better_match(self) -> str | None:
        match = self.change.match if isinstance(self.change, Change) else None
        return None if match in (rival.bot for _seat, rival in self.game.rivals) else match


def standing_after(path: Path, saved: list[SavedGame], settings: Settings) -> Standing | None:
    """After the last finished round of a file. None if that is no game of the user's library."""
    games, at_home = own_games(saved, settings), path.parent.resolve() == games_folder().resolve()
    game = next((game for game in games if at_home and game.saved.name == path.name), None)
    if game is None or not game.summary.rounds:
        return None
    people = [rival.name for _seat, rival in game.rivals if rival.bot is None]
    scores = record_of(games).friends if people else {}
    friends = {name: scores[name] for name in people if name in scores}
    return Standing(game, _change(games, game), friends)


def _change(games: list[OwnGame], game: OwnGame) -> Change | Unrated:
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
    return Change(rating, gain, even_level(rating.value) if len(rounds) >= _ENOUGH_ROUNDS else None)
