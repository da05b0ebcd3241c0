"""How the search shares its playouts among the moves."""

from durak_tui.bots.decision import Decision
from durak_tui.bots.kernel.rules import WIN
from durak_tui.bots.sampling import sample
from tests.support import series


def test_a_watched_move_is_measured_closely_however_far_behind_it_is():
    game = series(seed="watched")
    game.deal()
    worst = Decision(game.view()).moves[-1]
    hasty, close = (
        sample(Decision(game.view()), 2_000_000, watched=watched)[-1] for watched in ([], [worst])
    )
    assert close.noise <= WIN // 100 < hasty.noise
