"""The kernel's data. Each class names the fields of a numpy record, which is what is passed."""

from typing import Annotated, Any, get_type_hints

import numpy as np

Small = Annotated[int, np.int8]
Wide = Annotated[int, np.int64]

MOST_MOVES = 256
MOST_DEPTH = 400
WORDS, HIDDEN, SECOND = 18, 256, 16
"""The net's shape: 64-bit words of binary inputs, then the units of its two hidden layers."""
TABLE_SIZE = 1 << 19
MEMORIES, REMEMBERED_MOVES = 1 << 14, 30
NODES, LONGEST_TRAIL = 1 << 13, 48
PLAYING, DRAWN = -1, 0


class State:
    """A position with its rules. States sit in an array: each one's scratch copy is the next."""

    hand: Annotated[list[int], np.int64, 6]
    open: Wide
    beaten: Wide
    """The covered attack cards on the table, and their covers."""
    discard: Wide
    seen: Wide
    deck: Wide
    stock: Annotated[list[int], np.int8, 52]
    """Bottom first, so the turned-up card is at 0."""
    left: Small
    mover: Small
    opener: Small
    attacker: Small
    defender: Small
    taking: Small
    passed: Small
    out: Small
    idle: Small
    durak: Small
    """PLAYING, DRAWN, or the losing seats. Like `passed` and `out`, it has a bit a seat."""
    showed: Small
    """Whether this bout has had its show."""
    lowest_played: Small
    """Under `exchange`, whether the lowest trump was on the table in an earlier bout."""
    players: Small
    any_suit: Small
    sets: Small
    limit: Small
    first_limit: Small
    pile_on: Small
    transfer: Small
    neighbours: Small
    teams: Small
    first_out: Small
    attacker_only: Small
    no_draws: Small
    no_first_transfer: Small
    show: Small
    exchange: Small
    even_suits: Small
    """The rule `redeal`: no hand is dealt five of a suit."""
    # The rest is working space, which a copy leaves behind.
    choices: Wide
    tried: Wide
    key: Wide
    loop: Wide
    hasty: Wide
    reach: Wide
    alpha: Wide
    beta: Wide
    moves: Annotated[list[int], np.int64, MOST_MOVES]
    scores: Annotated[list[int], np.int32, MOST_MOVES]


class Brain:
    """The net's weights, and all else that thinking needs."""

    w1: Annotated[Any, np.int16, (64 * WORDS, HIDDEN)]
    w2: Annotated[Any, np.int16, (SECOND, HIDDEN)]
    sums: Annotated[Any, np.int16, (6, HIDDEN)]
    """For each seat, the first layer's sums over the inputs in `summed`."""
    units: Annotated[Any, np.int16, HIDDEN]
    totals: Annotated[Any, np.int32, SECOND]
    """The first layer's outputs and the second's sums, in the latest score."""
    b2: Annotated[Any, np.int32, SECOND]
    w3: Annotated[Any, np.int32, SECOND]
    summed: Annotated[Any, np.int64, (6, WORDS)]
    inputs: Annotated[list[int], np.int64, WORDS]
    changes: Annotated[list[int], np.int16, 64 * WORDS + 4]
    changed: Wide
    """How many `changes` of the inputs led to the latest score."""
    b3: Wide
    dice: Wide
    work: Wide
    """Effort so far, in steps that each take about as long as a node of the solver."""
    salt: Wide
    table: Annotated[list[int], np.int64, TABLE_SIZE]
    """What the solver has proved."""
    recalled: Annotated[list[int], np.int64, MEMORIES]
    memories: Annotated[Any, np.int32, (MEMORIES, REMEMBERED_MOVES)]
    """The scores of the moves in positions met before, whose hashes are in `recalled`."""
    latest: Wide
    """The hash of the latest of them."""
    node_views: Annotated[list[int], np.int64, NODES]
    visits: Annotated[list[int], np.int32, NODES]
    tries: Annotated[Any, np.int32, (NODES, REMEMBERED_MOVES)]
    surprises: Annotated[Any, np.int64, (NODES, REMEMBERED_MOVES)]
    """For each node of the search's tree and each move, its results less the net's chances."""
    trail: Annotated[Any, np.int64, (LONGEST_TRAIL, 4)]
    """This playout's `steps` in the tree: a view, its move, the net's chance, and whether ours."""
    steps: Wide
    new_nodes: Wide


def dtype_of(fields: type) -> np.dtype[Any]:
    hints = get_type_hints(fields, include_extras=True)
    return np.dtype([(name, *hint.__metadata__) for name, hint in hints.items()], align=True)


STATE, BRAIN = dtype_of(State), dtype_of(Brain)
assert STATE.fields
POSITION_BYTES: int = STATE.fields["choices"][1]


def allocate(dtype: np.dtype[Any], count: int) -> Any:
    """Zeroed records whose fields are attributes, aligned for vector instructions."""
    memory = np.zeros(dtype.itemsize * count + 64, np.uint8)
    start = -memory.ctypes.data % 64
    return memory[start : start + dtype.itemsize * count].view((np.record, dtype))
