"""The pauses, on a clock that jumps over them."""

from durak_tui.engine.moves import cards_of
from durak_tui.match.new_series import seat_players
from durak_tui.replay.timeline import positions_of
from durak_tui.storage.settings import Settings
from durak_tui.tui.play import pacing
from tests.benchmarks.pace import seconds_of
from tests.support import series


def test_only_cards_and_finished_bouts_are_waited_for():
    game = series("podkidnoy", seat_players(["human", "greedy", "greedy", "greedy"], "Ana"))
    beats = seconds_of(game) / Settings().beat
    moves = game.rounds[0].moves
    cards = sum(move.seat != 0 and bool(cards_of(move)) for move in moves)
    bouts = sum(position.ends_bout for position in positions_of(game.rounds[0]))
    assert (cards - bouts) * pacing.CARD + bouts * pacing.BOUT <= beats
    assert beats <= cards * pacing.CARD + (bouts + 1) * pacing.BOUT + 1
    assert len(moves) > cards + 3 * bouts  # So there were many passes, which cost nothing.
