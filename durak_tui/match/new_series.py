"""Who sits where in a new series."""

import datetime
import secrets
from collections.abc import Sequence

from durak_tui.bots.levels import DEFAULT_LEVEL, LEVELS
from durak_tui.engine.rules import Rules
from durak_tui.replay.lines import DAILY, DEFAULT_NAME, HUMAN, MAX_NAME, Header, Player
from durak_tui.replay.record import Replay
from durak_tui.workers.bot_client import check_available

FRIEND = "friend"
"""Stands for a seat that is left for a guest, where seats are named by their bots."""
_BOT_NAMES = ("Anya", "Boris", "Vera", "Grisha", "Dasha", "Zhenya")


def new_seed() -> str:
    return secrets.token_hex(10)


def bot_player(bot: str, seat: int, name: str = "") -> Player:
    revision = LEVELS[bot].revision if bot in LEVELS else None
    return Player(name[:MAX_NAME] or _BOT_NAMES[seat], bot, revision)


def seat_players(seats: Sequence[str], own_name: str) -> tuple[Player, ...]:
    """Players from seats written as a bot or `human[:NAME]`. The first person is `own_name`."""
    players: list[Player] = []
    for seat, text in enumerate(seats):
        kind, _colon, name = text.partition(":")
        name = name[:MAX_NAME]
        if kind != HUMAN:
            players.append(bot_player(text, seat))
        elif any(player.bot is None for player in players):
            players.append(Player(name or f"{DEFAULT_NAME} {seat + 1}"))
        else:
            players.append(Player(name or own_name))
    return tuple(players)


def is_person(seat: str) -> bool:
    return seat.partition(":")[0] == HUMAN


def at_this_keyboard(stored: Sequence[str]) -> list[str]:
    """Seats from the settings, with the usual bot for a friend or for anything unknown."""
    return [seat if seat in LEVELS or is_person(seat) else DEFAULT_LEVEL for seat in stored]


def among_friends(stored: Sequence[str]) -> list[str]:
    """Seats from the settings, with the user first. Bots stay if a seat is left for a friend."""
    others = [seat if seat in LEVELS else FRIEND for seat in stored[1:]]
    return [HUMAN, *(others if FRIEND in others else [FRIEND] * len(others))]


def new_series(rules: Rules, players: tuple[Player, ...], seed: str | None = None) -> Replay:
    """A series that begins today, before its first deal.

    Raises ChildError if one of its bots cannot run here.
    """
    for player in players:
        check_available(player.bot or HUMAN)
    today = datetime.date.today()
    return Replay.new(
        Header(version=1, seed=seed or new_seed(), rules=rules, players=players, date=today)
    )


def daily_series(name: str, bot: str = DEFAULT_LEVEL) -> Replay:
    """One round on a deal that is the same for everybody whose calendar has today's date."""
    seed = f"{DAILY}{datetime.date.today()}"
    return new_series(Rules(target=1), seat_players([HUMAN, bot], name), seed)
