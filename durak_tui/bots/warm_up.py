"""Getting the whole kernel ready, so that no decision has to. Run it to compile ahead of need."""

import numpy as np

from durak_tui.bots import master
from durak_tui.bots.compiling import record_complete, turn_to_compile, will_compile
from durak_tui.bots.decision import blank
from durak_tui.bots.kernel.bouts import BOUT, follow_moves
from durak_tui.bots.kernel.compiler import Cache
from durak_tui.bots.kernel.seat_chances import AS_IT_IS, seat_chances
from durak_tui.engine.rules import Rules


def warm_up() -> None:
    """Load the kernel from the cache, or else compile it, one process at a time."""
    if not will_compile():
        _use_every_part()
        return
    with turn_to_compile():
        _use_every_part()
        if Cache.writable and will_compile():
            record_complete()


def _use_every_part() -> None:
    master.warm_up()
    seat_chances(*blank(Rules(), 2, 0), AS_IT_IS, 0, 0, np.zeros(2, np.int64))
    no_deals, no_moves = np.zeros((0, 6), np.int64), np.zeros(0, np.int64)
    follow_moves(*blank(Rules(), 2, 0), no_deals, no_moves, 0, np.zeros((0, 0, 2), BOUT))


if __name__ == "__main__" and Cache.writable:
    warm_up()
