import pytest

from durak_tui.engine.bout import advance
from durak_tui.engine.moves import Attack
from durak_tui.engine.rules import PRESETS, Rules
from durak_tui.engine.view import in_endgame
from durak_tui.match.branches import challenge
from durak_tui.replay.reader import read_bytes
from durak_tui.review.grading import verdict
from durak_tui.review.messages import HARDEST, BotsPuzzles, OwnPuzzles, SeededPuzzle
from durak_tui.review.puzzles import find
from durak_tui.review.themes import Theme
from tests.support import cards, minimax, missed_win_game


def game_of(puzzle):
    return read_bytes(puzzle.game.encode())


@pytest.mark.parametrize("seed", "abcd")
def test_an_endgame_has_one_solution_and_is_an_ordinary_replay(seed):
    (puzzle,) = find(SeededPuzzle(seed))
    game = game_of(puzzle)
    state = game.current
    wins = [
        move for move in game.legal_moves() if minimax(advance(state, move), state.to_move) == 1
    ]
    assert tuple(wins) == puzzle.answers == (puzzle.options[0].move,)
    assert game.header.people == [state.to_move]
    assert game.lines == challenge(game, 1, "Vera").lines


def test_a_seed_sets_the_puzzle_that_it_set_in_the_first_release():
    start = game_of(*find(SeededPuzzle("7"))).current
    assert start.hands == (cards("KC KS AD"), cards("KD AH AS"))


def test_the_review_calls_every_move_of_a_middle_game_but_its_answer_an_error():
    puzzles = [
        each for each in find(BotsPuzzles("a", Rules(), 2)) if game_of(each).view().stock > 1
    ]
    assert puzzles
    for puzzle in puzzles:
        view = game_of(puzzle).view()
        assert not in_endgame(view)
        assert tuple(m for m in view.legal if not verdict(view, m).is_error) == puzzle.answers
        assert len(puzzle.answers) == 1 <= puzzle.level <= HARDEST
        assert puzzle.theme is puzzle.reasons[0].theme


def test_a_theme_can_be_sought():
    theme = Theme.TRANSFERRING
    rounds = (find(BotsPuzzles(seed, PRESETS["perevodnoy"], 2, theme)) for seed in "abcdefgh")
    assert any(puzzle.theme is theme for found in rounds for puzzle in found)


def test_a_missed_win_is_a_puzzle_for_the_seat_that_missed_it():
    text = missed_win_game().to_bytes().decode()
    (puzzle,) = find(OwnPuzzles(text, 0, "missed/"))
    assert (puzzle.played, *puzzle.answers) == (Attack(0, cards("6C")), Attack(0, cards("AH")))
    assert find(OwnPuzzles(text, 1, "missed/")) == []
