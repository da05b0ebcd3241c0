import random
import subprocess
import sys
from functools import cache

import pytest
from msgspec.structs import replace

from durak_tui.bots.baselines import greedy
from durak_tui.bots.decision import Decision
from durak_tui.bots.levels import LEVELS
from durak_tui.bots.master import hard, master
from durak_tui.bots.rule_based import easy
from durak_tui.engine.bout import advance
from durak_tui.engine.guessing import is_possible
from durak_tui.engine.legality import legal_moves
from durak_tui.engine.moves import cards_of
from durak_tui.engine.view import idle_bouts
from durak_tui.replay.timeline import Timeline
from tests.support import CLEAN, minimax, position, random_game, series, small_endgame


@cache
def views(house=False):
    rng = random.Random(1)
    found = []
    for number in range(25):
        positions = [each for each in Timeline(random_game(number, 200, False, house)) if each.move]
        found += [each.mover_view() for each in rng.sample(positions, 2)]
    return found


@pytest.mark.parametrize("level", LEVELS)
def test_a_move_is_legal_and_depends_on_the_view_alone(level):
    choose = LEVELS[level].load()
    first = [choose(view) for view in views(house=True)]
    for view, move in reversed(list(zip(views(house=True), first, strict=True))):
        assert is_possible(view)
        assert move in view.legal
        assert choose(replace(view, legal=view.legal[::-1], discard=view.discard[::-1])) == move


@pytest.mark.parametrize("level", ["easy", "medium", "hard", "master"])
def test_a_level_plays_as_its_revision_did(level, snapshot):
    """On every machine. If this changes on purpose, raise the level's revision."""
    choose = LEVELS[level].load()
    picks = "".join(str(min(view.legal.index(choose(view)), 9)) for view in views())
    assert f"revision {LEVELS[level].revision}: {picks}" == snapshot


def test_easy_overlooks_cards_but_never_throws_a_trump_away():
    game, lapses = series(seed="easy"), 0
    while not game.finished:
        game.deal()
        while game.current:
            view = game.view()
            game.play(move := easy(view))
            wanted = greedy(view)
            lapses += move != wanted
            if view.table and view.seat != view.defender and view.stock:
                assert all(card.suit is not view.trump for card in cards_of(move))
    assert lapses > 10


def test_hard_strays_from_the_net_only_by_forgetting_cards_that_it_saw_picked_up():
    strayed = []
    for number in range(6):
        game = series(seed=f"hard/{number}", rules="perevodnoy")
        game.deal()
        while (view := game.view()).stock > 1:
            game.play(move := hard(view))
            if move != Decision(view).moves[0] and idle_bouts(view) < 8:
                strayed.append(view.known[1 - view.seat])
    assert len(strayed) > 3 and all(strayed)


def test_master_wins_what_is_won_and_does_not_circle():
    won = 0
    for number in range(60):
        game = small_endgame(number, rules_changes={"transfer": True})
        seat = game.current.to_move
        if minimax(game.current, seat) == 1:
            while game.current:
                game.play(master(game.view()))
            assert game.series.score[seat] == 1
            won += 1
    assert won > 15


def test_when_lost_master_leaves_the_opponent_a_way_to_go_wrong():
    def slips(state, seat):
        """Whether any play by the other seat lets `seat` win."""
        if state.over:
            return bool(state.durak) and seat not in state.durak
        return any(slips(advance(state, move), seat) for move in legal_moves(state))

    choices = 0
    for number in range(300):
        game = small_endgame(number, rules_changes={"transfer": False, "ending": "first-out"})
        state = game.current
        hopes = {move: slips(advance(state, move), state.to_move) for move in legal_moves(state)}
        if minimax(state, state.to_move) == 0 and len(set(hopes.values())) == 2:
            assert hopes[master(game.view())]
            choices += 1
    assert choices >= 3


def test_master_helps_its_partner():
    """Seat 2 will cover nothing for a while, so the lead that seat 1 must take comes first."""
    game = position("6C AH / 7C / KH / 8D 9D", rules="podkidnoy", teams=True)
    while game.current:
        view = game.view()
        game.play(master(view) if view.seat % 2 == 0 else view.legal[0])
    assert game.rounds[0].end.durak == (1, 3)


def test_casual_levels_and_files_never_import_numba(tmp_path):
    code = f"""
import sys
from durak_tui.cli.main import main
import durak_tui.tui.home.screen, durak_tui.tui.viewer.opening
main(["simulate", "--bots", "easy,medium", "--to", "1"])
main(["verify", {str(CLEAN)!r}])
main(["export", {str(CLEAN)!r}, "--format", "html"])
sys.exit(any(name in sys.modules for name in ("numba", "numpy")))
"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0
