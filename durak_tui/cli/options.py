"""Flags that several commands share: rules, bots, seeds and names."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from durak_tui.bots.levels import LEVELS
from durak_tui.cli.console import UsageError
from durak_tui.cli.parsing import bad_value
from durak_tui.engine import rules as limits
from durak_tui.engine.rules import OPTIONS, PRESETS, Rules, choices, conflict
from durak_tui.replay.lines import HUMAN, MAX_NAME, MAX_SEED
from durak_tui.storage.settings import SavedTable
from durak_tui.text.errors import CAUSES
from durak_tui.text.language import N_, Language
from durak_tui.text.plain import clean
from durak_tui.workers.bot_client import DEFAULT_TIMEOUT, EXEC, command_of

_LEVELS = ", ".join(LEVELS)


def bot_help(lang: Language) -> str:
    return lang("{levels} or exec:COMMAND").format(levels=_LEVELS)


def with_default(lang: Language, meaning: str, value: object) -> str:
    return f"{meaning} ({lang('default: {value}').format(value=value)})"


def number(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if text.isascii() and text.isdigit() and len(text) < 20 and least <= int(text) <= most:
            return int(text)
        raise bad_value(
            N_("{text!r} is not a whole number from {least} to {most}"),
            text=text,
            least=least,
            most=most,
        )

    return parse


def _text(most: int) -> Callable[[str], str]:
    def parse(text: str) -> str:
        if not 1 <= len(text) <= most:
            raise bad_value(N_("needs 1 to {most} characters"), most=most)
        if text.encode(errors="replace").decode() != text:
            raise bad_value(N_("has bytes that are not text in this terminal's encoding"))
        return text

    return parse


name, seed = _text(MAX_NAME), _text(MAX_SEED)


def _limit(text: str) -> int | str:
    return "none" if text.lower() == "none" else number(limits.MIN_LIMIT, limits.MAX_LIMIT)(text)


def bot(text: str) -> str:
    if (level := text.strip().lower()) in LEVELS:
        return level
    if not level.startswith(EXEC):
        message = N_("no bot is called {text!r}: choose from {levels} or exec:COMMAND")
        raise bad_value(message, text=text, levels=_LEVELS)
    outside = EXEC + _text(2000)(text.strip())[len(EXEC) :]
    with suppress(ValueError):
        if command_of(outside):
            return outside
    raise bad_value(N_("{text!r} needs a command after exec:, with its quotes closed"), text=text)


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) <= 86400:
            return float(text)
    raise bad_value(N_("{text!r} is not a number of seconds above 0 and up to 86400"), text=text)


def add_timeout(parser: ArgumentParser, lang: Language) -> None:
    meaning = with_default(lang, lang("how long an exec: bot may think"), f"{DEFAULT_TIMEOUT:g}")
    parser.add_argument(
        "--timeout", type=_seconds, default=DEFAULT_TIMEOUT, metavar=lang("SECONDS"), help=meaning
    )


def bots(text: str) -> list[str]:
    return [bot(part) for part in text.split(",")]


def seats(text: str) -> list[str]:
    def seat(part: str) -> str:
        kind, colon, who = part.strip().partition(":")
        if kind.lower() != HUMAN:
            return bot(part)
        return f"{HUMAN}:{name(who.strip())}" if colon else HUMAN

    return [seat(part) for part in text.split(",")]


def add_rules(parser: ArgumentParser, lang: Language) -> None:
    add = parser.add_argument_group(
        lang("rules"), lang("A preset, and any changes to it.")
    ).add_argument
    switch = BooleanOptionalAction
    add(
        "--rules",
        metavar=lang("NAME"),
        help=lang(
            "duel, podkidnoy, perevodnoy, or a table saved on the new-game screen "
            "(default: duel, or podkidnoy for 3 or more)"
        ),
    )
    add(
        "--players",
        type=number(limits.MIN_PLAYERS, limits.MAX_PLAYERS),
        metavar="N",
        help=lang("2 to 6"),
    )
    add("--deck", type=int, choices=choices("deck"), help=lang("cards in the deck"))
    add("--teams", action=switch, help=lang("even seats against odd seats"))
    add(
        "--to",
        dest="target",
        type=number(1, limits.MAX_TARGET),
        metavar=lang("POINTS"),
        help=lang("points that win"),
    )
    add(
        "--cover",
        type=str.lower,
        choices=choices("cover"),
        help=lang("which higher cards cover"),
    )
    add(
        "--lead",
        type=str.lower,
        choices=choices("lead"),
        help=lang("one card, or several of a rank"),
    )
    add("--limit", type=_limit, metavar="N|none", help=lang("most attack cards in a bout, 4 to 26"))
    add(
        "--first-limit",
        type=_limit,
        metavar="N|none",
        help=lang("the same, until the first discard"),
    )
    add("--pile-on", action=switch, help=lang("attackers may add cards after a take"))
    add("--transfer", action=switch, help=lang("the defender may pass the attack on"))
    add("--throwers", type=str.lower, choices=choices("throwers"), help=lang("who may add cards"))
    add("--ending", type=str.lower, choices=choices("ending"), help=lang("how a round ends"))
    add(
        "--later-lead",
        type=str.lower,
        choices=choices("later_lead"),
        help=lang("who leads from round 2: the dealer's left or right, or the lowest trump"),
    )
    add("--draws", action=switch, help=lang("a round is drawn if nobody is left with cards"))
    add(
        "--first-transfer",
        action=switch,
        help=lang("transfers are allowed before the first discard"),
    )
    add("--show", action=switch, help=lang("the defender may transfer by showing a trump"))
    add(
        "--exchange",
        action=switch,
        help=lang("the lowest trump may be swapped for the turned-up card"),
    )
    add("--redeal", action=switch, help=lang("deal again if a hand has five cards of one suit"))


def refuse_with(args: Namespace, flag: str, *others: str) -> None:
    """`flag` fixes the rules and `others`, so giving any of them too is a mistake."""
    for option in ("rules", "players", *OPTIONS, *others):
        if getattr(args, option) is not None:
            other = "--to" if option == "target" else f"--{option.replace('_', '-')}"
            raise UsageError(
                args.lang("{flag} cannot be combined with {other}").format(flag=flag, other=other)
            )


def saved_table(args: Namespace) -> SavedTable | None:
    """The user's table that `--rules` names. None if it names a preset, or is not given."""
    if args.rules is None or args.rules.lower() in PRESETS:
        return None
    table: SavedTable | None = args.settings.table(args.rules)
    if table is None:
        known = ", ".join([*PRESETS, *(each.name for each in args.settings.tables)])
        message = args.lang('no rules are called "{name}": choose from {known}')
        raise UsageError(message.format(name=clean(args.rules), known=clean(known)))
    return table


def chosen_rules(args: Namespace, seated: int | None = None) -> tuple[Rules, int]:
    """The rules, and the number of players, which is `seated` if the seats were listed."""
    if seated and args.players and seated != args.players:
        message = args.lang("--players is {players}, but {seated} seats are listed")
        raise UsageError(message.format(players=args.players, seated=seated))
    table = saved_table(args)
    players = seated or args.players or (len(table.seats) if table else 4 if args.teams else 2)
    preset = (args.rules or ("duel" if players == 2 else "podkidnoy")).lower()
    given = {option: getattr(args, option) for option in OPTIONS}
    changes = {
        o: None if value == "none" else value for o, value in given.items() if value is not None
    }
    rules = replace(table.rules if table else PRESETS[preset], **changes)
    if problem := conflict(rules, players):
        raise UsageError(args.lang(CAUSES[problem]))
    return rules, players
