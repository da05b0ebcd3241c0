"""The values of the lines that come before the moves. Each reader raises NotationError."""

import datetime
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from durak_tui.engine.cards import UNKNOWN, Card, Suit
from durak_tui.engine.rules import OPTIONS, PRESETS, Rules, choices, nearest_preset
from durak_tui.replay.errors import Fault, Item, NotationError
from durak_tui.replay.lines import Player
from durak_tui.replay.notation.words import NOTHING, PRESET_WORDS, SUIT_WORDS, choice, quoted
from durak_tui.replay.typed_cards import CARD, SUIT, SUITS, read_card

_SLOT = re.compile(rf"[\s,+.]*+(?:(?P<card>{CARD})|(?P<unknown>\?)|(?P<other>[^\s,]+))", re.I)
_QUOTED = r'"(?:[^"\\]|\\.)*+"'
_PLAYER = re.compile(
    rf'\s*+(?P<name>{_QUOTED}|[^,()"]++)\s*+'
    rf"(?:\(\s*+(?P<bot>{_QUOTED}|[^\s()]++)\s*+(?P<revision>-?[0-9]{{1,19}})?\s*+\))?\s*+(?:,|$)"
)


def cards_in(value: Item) -> Iterator[tuple[Card, Item]]:
    """Each card, which may be unknown, and how it was typed."""
    if re.fullmatch(NOTHING, value.text, re.I):
        return
    for found in _SLOT.finditer(value.text.rstrip(", .+")):
        item = Item(found[found.lastgroup or 0], value.line)
        card = UNKNOWN if found["unknown"] else read_card(item.text)
        if card is None:
            raise NotationError(Fault.NOT_A_CARD, item)
        yield card, item


def trump_in(value: Item) -> Card | Suit:
    text = value.text.rstrip(".,")
    if re.fullmatch(SUIT, text.lower()):
        return SUITS[text[0].lower()]
    for suit, forms in SUIT_WORDS.items():
        if re.fullmatch(forms, text, re.I):
            return suit
    if card := read_card(text):
        return card
    raise NotationError(Fault.NOT_A_CARD, value)


def rules_in(value: Item | None, players: int) -> Rules:
    """A preset and the flags of `new`. A game is one round unless `--to` says otherwise."""
    words = re.sub("[–—]", "--", value.text.lower() if value else "")
    rest = re.sub("[=,]", " ", words).split()[::-1]
    named = re.fullmatch(choice(PRESET_WORDS), rest[-1]) if rest else None
    preset = (named and named.lastgroup) or ("duel" if players == 2 else "podkidnoy")
    del rest[len(rest) - bool(named) :]
    changes: dict[str, object] = {"target": 1}
    while value and rest:
        flag = rest.pop()
        name = "target" if flag == "--to" else flag.removeprefix("--").replace("-", "_")
        option = name.removeprefix("no_")
        is_switch = option in OPTIONS and choices(option) == (False, True)
        if not flag.startswith("--") or not (is_switch or name in (*OPTIONS, "players")):
            raise NotationError(Fault.UNKNOWN_FLAG, Item(flag, value.line))
        if is_switch:
            changes[option] = name == option
            continue
        typed = rest.pop() if rest else ""
        allowed = {
            str(each).lower(): each for each in (choices(name) if name in OPTIONS else [players])
        }
        if typed not in allowed:
            shown = (
                list(allowed)
                if len(allowed) < 5
                else [*list(allowed)[:2], "…", *list(allowed)[-2:]]
            )
            raise NotationError(
                Fault.BAD_VALUE, Item(f"{flag} {typed}", value.line), ", ".join(shown)
            )
        changes[name] = allowed[typed]
    changes.pop("players", None)
    return replace(PRESETS[preset], **changes)


def rules_text(rules: Rules) -> str:
    preset, options = nearest_preset(rules)
    flags = [preset]
    for option in options:
        value, flag = getattr(rules, option), option.replace("_", "-")
        if isinstance(value, bool):
            flags.append(f"--{flag}" if value else f"--no-{flag}")
        else:
            flags.append(f"--{flag} {str(value).lower()}")
    return " ".join(flags + [f"--to {rules.target}"] * (rules.target != 1))


def text_in(value: Item) -> str:
    """A text as it stands or, if it is in quotes, as JSON has it."""
    return str(json_in(value)) if re.fullmatch(_QUOTED, value.text) else value.text


def plain_or_quoted(text: str) -> str:
    return text if re.fullmatch(r"\w[\w/'.-]*(?: \w+)*", text) else quoted(text)


def json_in(value: Item) -> Any:
    try:
        return msgspec.json.decode(value.text)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        raise NotationError(Fault.BAD_VALUE, value, "JSON") from None


def date_in(value: Item) -> datetime.date:
    day_first = re.fullmatch(r"([0-9]{2})\.([0-9]{2})\.([0-9]{4})", value.text)
    with suppress(ValueError):
        text = "-".join(day_first.groups()[::-1]) if day_first else value.text
        return datetime.date.fromisoformat(text)
    raise NotationError(Fault.BAD_VALUE, value, "2025-12-31")


def players_in(value: Item) -> tuple[Player, ...]:
    players, at = [], 0
    while at < len(value.text):
        if not (found := _PLAYER.match(value.text, at)):
            raise NotationError(Fault.BAD_VALUE, value, "Ana, Boris (master 2)")
        name, bot = (
            text_in(Item((found[part] or "-").strip(), value.line)) for part in ("name", "bot")
        )
        revision = int(found["revision"]) if found["revision"] else None
        players.append(Player(name, None if found["bot"] in (None, "-") else bot, revision))
        at = found.end()
    return tuple(players)


def player_text(player: Player) -> str:
    name, bot = plain_or_quoted(player.name), player.bot
    if bot is None and player.revision is None:
        return name
    label = "-" if bot is None else bot if bot.isalnum() else quoted(bot)
    return f"{name} ({label}{'' if player.revision is None else f' {player.revision}'})"
