"""New games made from old ones: a branch, the same table again, and a friend's deal."""

import datetime

from msgspec.structs import replace

from durak_tui.bots.levels import DEFAULT_LEVEL, LEVELS
from durak_tui.engine.layout import Deal
from durak_tui.match.new_series import bot_player, new_series
from durak_tui.replay.lines import Header, Origin, Outcome, Player
from durak_tui.replay.record import Replay, RoundRecord
from durak_tui.replay.seedless import as_first_round
from durak_tui.replay.timeline import Position, Timeline


def branch(replay: Replay, position: Position | None, seat: int | None, name: str) -> Replay:
    """A copy of `replay` up to `position` (by default all of it), to be played on as `seat`.

    The default bot takes the seats that people leave. With no `seat`, people keep theirs.
    """
    count = Timeline(replay).lines_through(position) if position else len(replay.lines)
    copy, header = replay.prefix(count), replay.header
    players, copy.from_code = header.players, False
    if seat is not None or not header.people:
        replay.check_seat(seat or 0)
        players = with_one_person(players, seat or 0, name)
    origin = Origin("branch", move=copy.move_count, players=header.players)
    copy.change_header(replace(header, players=players, assisted=True, origin=origin))
    return copy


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
            seed=theirs.seed,
            rules=replace(theirs.rules, target=1),
            players=tuple(players),
            date=datetime.date.today(),
            origin=origin,
        )
    )
    layout = record.layout
    # Only round 1 can follow from the seed; a later one is laid out card by card.
    game.add(layout if number == 1 and isinstance(layout, Deal) else as_first_round(record))
    for move in record.moves[: max(origin.move or 0, 0)]:  # A puzzle may begin in mid-bout.
        game.play(move)
    return game
