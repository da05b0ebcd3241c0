"""`durak-tui new`: starting a series."""

from argparse import ArgumentParser, Namespace

from durak_tui.bots.levels import DEFAULT_LEVEL
from durak_tui.cli import options
from durak_tui.cli.console import UsageError, add_output, count_as_help, load
from durak_tui.cli.screen import need_terminal, play, save_as_asked
from durak_tui.match.new_series import at_this_keyboard, daily_series, new_series
from durak_tui.replay.lines import HUMAN
from durak_tui.replay.record import Replay
from durak_tui.text.language import N_, Language
from durak_tui.text.seating import named_players
from durak_tui.workers.bot_client import EXEC

ABOUT = N_("Start a series at once, with you in seat 0. Every move is saved as it is made.")
EXAMPLES = """
durak-tui new
durak-tui new --name Ana --opponent master --cover any-suit --to 3
durak-tui new --rules perevodnoy --seats human:Ana,easy,human:Vera,hard
durak-tui new --daily
durak-tui new --deal friend.jsonl --round 2
"""


def arguments(parser: ArgumentParser, lang: Language) -> None:
    parser.add_argument(
        "--seed",
        type=options.seed,
        metavar=lang("SEED"),
        help=lang("any text; it fixes every deal"),
    )
    parser.add_argument("--name", type=options.name, metavar=lang("NAME"), help=lang("your name"))
    who = parser.add_mutually_exclusive_group()
    who.add_argument(
        "--opponent",
        type=options.bot,
        metavar=lang("BOT"),
        help=options.with_default(lang, options.bot_help(lang), DEFAULT_LEVEL),
    )
    who.add_argument(
        "--seats",
        type=options.seats,
        metavar="S,S,...",
        help=lang("each seat: a bot or human[:NAME]"),
    )
    which = parser.add_mutually_exclusive_group()
    which.add_argument(
        "--daily", action="store_true", help=lang("today's deal, the same for everybody")
    )
    which.add_argument(
        "--deal", metavar=lang("FILE"), help=lang("play one round of a friend's file or code")
    )
    parser.add_argument(
        "--round", type=int, metavar="R", help=lang("which round of --deal (default: 1)")
    )
    add_output(parser, lang, lang("save here, not in the saved games folder"))
    options.add_timeout(parser, lang)
    options.add_rules(parser, lang)


def run(args: Namespace) -> int:
    replay = _game(args, args.name or args.settings.name)
    need_terminal(args)
    open_replay = save_as_asked(args, replay, args.deal)
    players = replay.header.players
    # An outside bot runs because this command line names it, never because a file does.
    if not args.deal:
        open_replay.bots |= {
            at: p.bot for at, p in enumerate(players) if p.bot and p.bot.startswith(EXEC)
        }
    return play(args, open_replay)


def _game(args: Namespace, name: str) -> Replay:
    if args.deal:
        from durak_tui.match.branches import challenge

        options.refuse_with(args, "--deal", "seed", "opponent", "seats")
        theirs, number = load(args.lang, args.deal), 1 if args.round is None else args.round
        if number == len(theirs.rounds):
            count_as_help(theirs, args.deal)
        return challenge(theirs, number, name)
    if args.round is not None:
        raise UsageError(args.lang("--round needs --deal"))
    if args.daily:
        options.refuse_with(args, "--daily", "seed", "seats")
        return daily_series(name, args.opponent or DEFAULT_LEVEL)
    rules, count = options.chosen_rules(args, args.seats and len(args.seats))
    return new_series(rules, named_players(args.lang, _seats(args, count), name), args.seed)


def _seats(args: Namespace, count: int) -> list[str]:
    """The seats that are listed, or else a saved table's, unless a flag asks for others."""
    table = options.saved_table(args)
    if table and len(table.seats) == count and not (args.seats or args.opponent):
        return at_this_keyboard(table.seats)
    return args.seats or [HUMAN] + [args.opponent or DEFAULT_LEVEL] * (count - 1)
