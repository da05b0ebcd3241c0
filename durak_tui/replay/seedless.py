"""Parts of a series as games of their own, which give away no other deal."""

from hashlib import sha256

from msgspec.structs import astuple, replace

from durak_tui.engine.codec import encode
from durak_tui.engine.layout import Setup
from durak_tui.replay.lines import STAND_IN, Note
from durak_tui.replay.record import Replay, RoundRecord


def as_first_round(record: RoundRecord) -> Setup:
    """A round's start laid out card by card, so that it needs no seed."""
    return Setup(1, *astuple(record.layout)[1:])


def without_seed(replay: Replay, rounds: int | None = None, seed: str | None = None) -> Replay:
    """The first `rounds`, by default all, laid out card by card, with their notes.

    The `seed` that stands in for the real one is by default made from the first deal.
    """
    records = replay.rounds[:rounds]
    seed = seed or STAND_IN + _digest(as_first_round(replay.rounds[0]))
    game = Replay.new(replace(replay.header, seed=seed))
    for record in records:
        game.add(Setup(*astuple(record.layout)))
        for move in record.moves:
            game.play(move)
    return game.with_notes(replay.notes)


def _digest(setup: Setup) -> str:
    return sha256(encode(setup)).hexdigest()[:8]


def single_round(replay: Replay, number: int) -> Replay | None:
    """Round `number`, with its notes, played to one point under a stand-in for the seed.

    None if it is not over, and so has secrets. Raises ReplayFileError if there is no such round.
    """
    record, header = replay.record(number), replay.header
    if not record.end.over:
        return None
    setup = as_first_round(record)
    game = Replay.new(
        replace(
            header,
            seed=f"round/{number}/{_digest(setup)}",
            rules=replace(header.rules, target=1),
            origin=header.origin if len(replay.rounds) == 1 else None,
        )
    )
    game.add(setup)
    for made in range(len(record.moves) + 1):
        if made:
            game.play(record.moves[made - 1])
        for note in record.notes.get(made, ()):
            game.add(Note(note))
    return game
