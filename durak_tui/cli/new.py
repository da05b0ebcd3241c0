"""Start a series at once, with you in seat 0. Every move is saved as it is made.

examples:
  durak-tui new
  durak-tui new --name Ana --cover any-suit --to 3
  durak-tui new --seed 42 -o game.jsonl
"""

from argparse import ArgumentParser, Namespace

from durak_tui.bots.levels import DEFAULT_LEVEL, LEVELS
from durak_tui.cli import options
from durak_tui.cli.console import add_output
from durak_tui.cli.screen import need_terminal, play, start_session
from durak_tui.play.seating import DEFAULT_NAME, HUMAN, new_series, seat_players


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--seed", type=options.seed, help="any text; it fixes every deal")
    parser.add_argument("--name", type=options.name, help="your name")
    who = parser.add_mutually_exclusive_group()
    who.add_argument("--opponent", type=options.bot, metavar="BOT", help=", ".join(LEVELS))
    who.add_argument(
        "--seats", type=options.seats, metavar="S,S,...", help="each seat: a bot or human[:NAME]"
    )
    add_output(parser, "save here, not in the saved games folder")
    options.add_rules(parser)


def run(args: Namespace) -> int:
    rules, count = options.chosen_rules(args, args.seats and len(args.seats))
    seats = args.seats or [HUMAN] + [args.opponent or DEFAULT_LEVEL] * (count - 1)
    replay = new_series(rules, seat_players(seats, args.name or DEFAULT_NAME), args.seed)
    need_terminal(args)
    return play(args, start_session(args, replay))
