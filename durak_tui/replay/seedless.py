"""Parts of a series as games of their own, which give away no other deal."""

from hashlib import sha256

from msgspec.structs import astuple, replace

from durak_tui.engine.cards import UNKNOWN, named
from durak_tui.engine.codec import encode
from durak_tui.engine.layout import Setup
from durak_tui.replay.errors import Fault, ReplayFileError
from durak_tui.replay.lines import NO_SEED, STAND_IN
from durak_tui.replay.record import Replay, RoundRecord
from durak_tui.replay.timeline import draws_of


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
    if not (record.end.over or header.is_study):
        return None
    setup = as_first_round(record)
    game = Replay.new(
        replace(
            header,
            seed=NO_SEED if header.is_study else f"round/{number}/{_digest(setup)}",
            rules=replace(header.rules, target=1),
            origin=header.origin if len(replay.rounds) == 1 else None,
        )
    )
    game.add(setup)
    for move in record.moves:
        game.play(move)
    return game.with_notes(n._replace(round=1) for n in replay.notes if n.round == number)


def own_file(replay: Replay, seat: int, *, notes: bool = False) -> Replay:
    """The game with no seed, and no card that `seat` did not see. Raises ReplayFileError."""
    replay.check_seat(seat)
    game = Replay.new(replace(replay.header, version=1, seed=NO_SEED, origin=None))
    for record in replay.dealt().rounds:
        game.add(_as_seen(record, seat))
        for move in record.moves:
            game.play(move)
    return game.with_notes(replay.notes) if notes else game


def part_of(replay: Replay, number: int | None, seat: int | None, *, notes: bool = False) -> Replay:
    """All of a game, or only round `number`, or only what `seat` saw. Raises ReplayFileError."""
    game = replay if seat is None else own_file(replay, seat, notes=notes)
    part = game if number is None else single_round(game, number)
    if part is None:
        raise ReplayFileError(Fault.ROUND_IS_SECRET, str(number))
    return part


def _as_seen(record: RoundRecord, seat: int) -> Setup:
    start = record.start
    seen = {at for _offset, drawer, at in draws_of(record) if drawer == seat}
    seen.add(len(start.stock) - 1)
    return Setup(
        start.number,
        start.dealer,
        start.attacker,
        start.trump,
        tuple(
            tuple(card if at == seat or card in start.seen else UNKNOWN for card in hand)
            for at, hand in enumerate(start.hands)
        ),
        tuple(card if at in seen else UNKNOWN for at, card in enumerate(start.stock)),
        known=tuple(card for hand in start.hands for card in hand if card in start.seen),
        shown=start.shown,
        discard=named(start.discard),
    )
