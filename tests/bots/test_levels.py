import random
import subprocess
import sys
from functools import cache

import numpy as np
import pytest
from msgspec.structs import replace

from durak_tui.bots import endgame
from durak_tui.bots.decision import Decision
from durak_tui.bots.kernel.bridge import card_bits
from durak_tui.bots.kernel.rules import WIN
from durak_tui.bots.levels import LEVELS
from durak_tui.bots.master import master
from durak_tui.bots.sampling import likely_hands
from durak_tui.engine.bout import advance
from durak_tui.engine.cards import deck
from durak_tui.engine.deal import shuffle
from durak_tui.engine.guessing import is_possible
from durak_tui.engine.layout import Setup
from durak_tui.engine.legality import legal_moves
from durak_tui.engine.view import unseen
from durak_tui.replay.timeline import Timeline
from tests.support import CLEAN, minimax, position, random_game, random_table, series, small_endgame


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


def test_the_solver_agrees_with_plain_minimax_in_every_two_player_variant():
    outcomes = set()
    for number in range(250):
        game = small_endgame(number)
        decision, state = Decision(game.view()), game.current
        proved = endgame.prove(decision, every_move=True)
        expected = [minimax(advance(state, move), state.to_move) for move in decision.moves]
        assert [proved[at] / WIN for at in range(len(expected))] == expected
        outcomes.update(expected)
    assert outcomes == {0, 0.5, 1}


def test_the_solvers_shortcuts_change_no_proof():
    compared = 0
    for number in range(150):
        rng = random.Random(number)
        rules = replace(random_table(rng, 2)[0], target=1)
        pool, game = rng.sample(deck(rules.deck)[: rng.choice([16, 24])], 11), series(rules)
        stock = (pool.pop(),) if number % 4 == 0 else ()
        trump, cut = stock[0].suit if stock else pool[0].suit, rng.randint(3, 7)
        game.add(Setup(1, 0, 0, trump, (pool[:cut], pool[cut:]), stock))
        found = []
        for for_hard in (True, False):
            decision = Decision(game.view(), for_hard=for_hard)
            proved = endgame.prove(decision, every_move=True, effort=50_000)
            found.append({decision.moves[at]: worth for at, worth in proved.items()})
        for move in found[0].keys() & found[1].keys():
            assert found[0][move] == found[1][move]
            compared += 1
    assert compared > 500


def test_the_solver_says_when_it_has_no_proof():
    shuffled = shuffle("big", 1, 36)
    big = [" ".join(map(str, shuffled[seat::2])) for seat in (0, 1)]
    assert (
        endgame.prove(Decision(position("/".join(big)).view()), every_move=True, effort=500) == {}
    )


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


def test_inference_guesses_more_hidden_cards_than_chance():
    guessed = by_chance = 0
    for seed in "abcdefgh":
        game = series(seed=seed)
        game.deal()
        while game.current.stock:
            view = game.view()
            if len(view.history) % 7 == 6:
                other = 1 - view.seat
                hidden = set(game.current.hands[other]) - set(view.known[other])
                hands = likely_hands(Decision(view))[:, other]
                guessed += np.bitwise_count(hands & card_bits(hidden, view.trump)).mean()
                by_chance += len(hidden) ** 2 / max(len(unseen(view)), 1)
            game.play(Decision(view).moves[0])
    assert guessed > 1.1 * by_chance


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
