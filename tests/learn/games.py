"""Saved games for the tests of progress."""

import datetime
import os
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from durak_tui.bots.levels import LEVELS
from durak_tui.engine.moves import Resign
from durak_tui.match.new_series import bot_player
from durak_tui.replay.lines import Player
from durak_tui.replay.reader import read_file
from durak_tui.review.results import Review
from durak_tui.storage.paths import games_folder
from tests.support import series

DAY = datetime.date(2026, 3, 1)
USER = Player("Player")


def _dated(game, **changes):
    game.change_header(replace(game.header, **{"date": DAY} | changes))
    return game


def played(level, rival, seed, preset="duel", target=1):
    """A series in which `level` plays under the user's name."""
    game = _dated(series(preset, (USER, bot_player(rival, 1)), seed, target=target))
    choosers = LEVELS[level].load(), LEVELS[rival].load()
    while not game.finished:
        game.deal()
        while state := game.current:
            game.play(choosers[state.to_move](game.view()))
    return game


def resigned(duraks, others=("medium",), seed="1", rules="duel", user=USER, **header):
    """A series whose rounds are given up by each of `duraks`. `others` are levels or Players."""
    rest = [bot_player(each, 1) if isinstance(each, str) else each for each in others]
    game = _dated(series(rules, (user, *rest), seed), **header)
    for seat in duraks:
        game.deal()
        game.play(Resign(seat))
    return game


def save(game, name):
    """Put a game in the folder, as if it had lain there for a day."""
    games_folder().mkdir(parents=True, exist_ok=True)
    path = games_folder() / f"{name}.jsonl"
    path.write_bytes(game.to_bytes())
    os.utime(path, (yesterday := path.stat().st_mtime - 86_400, yesterday))
    return path


def lost_bout():
    """A game whose first round the user loses by too dear a defence."""
    return read_file(Path(__file__).parents[1] / "data" / "lost-bout.jsonl")


@cache
def reviewed():
    """The user's decisions and the luck in that round. It is shared, so leave it as it is."""
    from durak_tui.review.worker import answer  # It needs numba, as the rest here does not.

    game = lost_bout()
    review = Review(game, game.rounds[:1])
    for question in list(review.questions(game.rounds[0])):
        if question.move is None or question.move.seat == 0:
            review.accept(question, answer(review.request(question)))
    return review
