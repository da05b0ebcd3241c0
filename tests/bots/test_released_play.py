"""Without house rules, every request and every bot's answer is what version 1.0 gave.

That is for the levels that have had no new revision since.
"""

import json
from hashlib import sha256

import pytest

from durak_tui import Rules, new_game
from durak_tui.bots.levels import LEVELS
from durak_tui.engine.codec import encode
from tests.support import DATA

GAMES = [json.loads(line) for line in (DATA / "version-1" / "play.jsonl").read_bytes().splitlines()]


@pytest.mark.parametrize("released", GAMES, ids=lambda released: released["seed"])
def test_a_series_goes_as_it_did(released):
    game = new_game(released["seed"], Rules(**released["rules"]), released["bots"])
    digest = sha256()
    while not game.finished:
        view = game.view()
        move = LEVELS[released["bots"][view.seat]].load()(view)
        digest.update(encode(view) + encode(move))
        game.play(move)
    assert digest.hexdigest()[:16] == released["digest"]
