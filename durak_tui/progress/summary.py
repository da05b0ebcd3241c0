"""What is remembered of a saved game, so that it need not be played through again."""

from msgspec import Struct

from durak_tui.home.played import RoundSummary, game_key
from durak_tui.replay.lines import Header
from durak_tui.replay.record import Replay


class Summary(Struct, frozen=True, array_like=True, gc=False):
    header: Header
    score: tuple[int, ...]
    finished: bool
    rounds: tuple[RoundSummary, ...]
    """The finished rounds, but for those that a branch took over whole from another game."""
    key: str


def summarise(replay: Replay) -> Summary:
    header = replay.header
    inherited = (header.origin and header.origin.move) or 0
    rounds = tuple(
        RoundSummary.of(record)
        for record in replay.rounds
        if record.end.over and record.moves_before + len(record.moves) > inherited
    )
    return Summary(header, replay.series.score, replay.finished, rounds, game_key(header))
