"""New games made from old ones: a branch, the same table again, and a friend's deal."""

import datetime
from random import Random

from msgspec.structs import astuple, replace

from durak_tui.bots.levels import DEFAULT_LEVEL, LEVELS
from durak_tui.engine.layout import Deal, Setup
from durak_tui.match.new_series import bot_player, new_seed, new_series
from durak_tui.replay.dealing_out import dealt_out
from durak_tui.replay.lines import NO_SEED, Header, Origin, Outcome, Player
from durak_tui.replay.record import Replay, RoundRecord
from durak_tui.replay.timeline import Position, Timeline


def branch(replay: Replay, position: Position | None, seat: int | None, name: str) -> Replay:
    """A copy of `replay` up to `position` (by default all of it), to be played on as `seat`.

    The position may be a variation's. Unknown cards are dealt at random. The default bot takes
    the seats that people leave. With no `seat`, people keep theirs.
    """
    copy, header = _up_to(replay, position), replay.header
    if not copy.can_be_run:
        records = [*copy.rounds[:-1], position.record] if position else copy.rounds
        copy = _without_unknown(copy, records)
    players, copy.from_code = header.players, False
    if seat is not None or not header.people:
        replay.check_seat(seat or 0)
        players = with_one_person(players, seat or 0, name)
    origin = Origin("branch", move=copy.move_count, players=header.players)
    copy.change_header(replace(copy.header, players=players, assisted=True, origin=origin))
    return copy


def _up_to(replay: Replay, position: Position | None) -> Replay:
    if position is None:
        return replay.prefix(len(replay.lines))
    timeline = Timeline(replay)
    start = timeline[position.index]
    copy = replay.prefix(timeline.lines_through(start))
    for move in position.record.moves[start.offset : position.offset]:
        copy.play(move)
    return copy


def _without_unknown(replay: Replay, records: list[RoundRecord]) -> Replay:
    """`records` are its rounds, with any later moves that tell where the unknown cards are."""
    header = replay.header
    seed = f"{NO_SEED}/{new_seed()}" if header.is_study else header.seed
    game = Replay.new(replace(header, version=1, seed=seed))
    for played, known in zip(replay.rounds, records, strict=True):
        layout = dealt_out(known, Random())
        game.add(Setup(*astuple(layout)) if header.is_study else layout)
        for move in played.moves:
            game.play(move)
    return game.with_notes(replay.notes)


def with_one_person(players: tuple[Player, ...], seat: int, name: str) -> tuple[Player, ...]:
    """`players` with a person in `seat`, called `name` if it was a bot's, and bots elsewhere."""
    seated = [
        player if player.bot is not None else bot_player(DEFAULT_LEVEL, at)
        for at, player in enumerate(players)
    ]
    seated[seat] = players[seat] if players[seat].bot is None else Player(name)
    return tuple(seated)


def same_table(header: Header, own_seat: int | None, name: str) -> Replay:
    """A series on new cards, with the rules and the players of `header`.

    If the user had no seat there, they take the first person's as `name`, and bots the others'.
    """
    players = [
        bot_player(player.bot, at, player.name) if player.bot in LEVELS else player
        for at, player in enumerate(header.players)
    ]
    if own_seat is None:
        seat = next(iter(header.people), 0)
        players = list(with_one_person(tuple(players), seat, name))
        players[seat] = Player(name)
    return new_series(header.rules, tuple(players))


def outcome_of(record: RoundRecord) -> Outcome | None:
    """How a round ended, if it has."""
    end = record.end
    if end.durak is None:
        return None
    return Outcome(end.durak, len(record.moves), tuple(map(len, end.hands)))


def challenge(replay: Replay, number: int, name: str) -> Replay:
    """A game of round `number` alone. It keeps the friend's result, and none of their moves."""
    theirs = replay.header
    record = replay.dealt().record(number)
    seat = next(iter(theirs.people), 0)
    players = [
        bot_player(player.bot, at, player.name)
        if player.bot in LEVELS
        else bot_player(DEFAULT_LEVEL, at)
        for at, player in enumerate(theirs.players)
    ]
    players[seat] = Player(name)
    origin = Origin("challenge", players=theirs.players, round=number, outcome=outcome_of(record))
    if theirs.is_puzzle and theirs.origin:
        origin = theirs.origin
    game = Replay.new(
        Header(
            version=1,
            seed=f"{NO_SEED}/{new_seed()}" if theirs.is_study else theirs.seed,
            rules=replace(theirs.rules, target=1),
            players=tuple(players),
            date=datetime.date.today(),
            origin=origin,
        )
    )
    layout = dealt_out(record, Random())
    # Only round 1 can follow from the seed; a later one is laid out card by card.
    dealt = number == 1 and isinstance(layout, Deal) and not theirs.is_study
    game.add(layout if dealt else Setup(1, *astuple(layout)[1:]))
    for move in record.moves[: max(origin.move or 0, 0)]:  # A puzzle may begin in mid-bout.
        game.play(move)
    return game
