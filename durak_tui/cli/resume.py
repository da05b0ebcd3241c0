"""`durak-tui resume`: continuing or branching a game."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from durak_tui.bots.levels import LEVELS
from durak_tui.cli import options
from durak_tui.cli.console import (
    CommandError,
    UsageError,
    add_output,
    count_as_help,
    load,
    names_code,
    say,
)
from durak_tui.cli.screen import command_line, need_terminal, play, save_as_asked
from durak_tui.cli.table_flags import add_bot, add_listening, listening_flag
from durak_tui.match.branches import branch
from durak_tui.match.open_replay import OpenReplay
from durak_tui.protocol.errors import NetError
from durak_tui.replay.timeline import Timeline
from durak_tui.storage.games import game_to_resume, seat_of
from durak_tui.storage.seats import HeldSeat, Reach
from durak_tui.text.errors import error_text
from durak_tui.text.language import N_, Language
from durak_tui.text.study import DEALT_AT_RANDOM

ABOUT = N_(
    "Continue a game: by default the latest unfinished one in the saved games folder. With --at, "
    "--seat or -o, play goes on in a new file and the original stays as it is. A table with "
    "friends opens again at the same link."
)
EXAMPLES = """
durak-tui resume
durak-tui resume game.jsonl
durak-tui resume game.jsonl --at 2:10 --seat 1 -o other.jsonl
"""


def arguments(parser: ArgumentParser, lang: Language) -> None:
    parser.add_argument("file", nargs="?", metavar=lang("FILE"))
    parser.add_argument("--at", metavar="N", help=lang("branch after move N, or at ROUND:MOVE"))
    parser.add_argument(
        "--seat", type=int, metavar="K", help=lang("branch, and play seat K (from 0)")
    )
    parser.add_argument(
        "--opponent",
        type=options.bot,
        metavar=lang("BOT"),
        help=lang("who takes the seats of bots that are not built in"),
    )
    add_bot(parser, lang)
    options.add_timeout(parser, lang)
    add_output(parser, lang, lang("go on in this new file"))
    add_listening(parser, lang, lang("move a table that you host to this port"))


def run(args: Namespace) -> int:
    source = args.file or str(game_to_resume() or "")
    in_place = args.at is None and args.seat is None and not args.output
    if in_place and source and not names_code(source) and (seat := seat_of(Path(source))):
        return _back_to_the_table(args, seat, Path(source))
    if args.bot:
        raise UsageError(args.lang("--bot needs the saved game of a table with friends"))
    _refuse_listening(args)
    need_terminal(args)
    if not source:
        raise CommandError(args.lang("there is no unfinished game; start one with: durak-tui new"))
    replay, remarks = load(args.lang, source), []
    needs_a_branch = not (replay.can_be_run or replay.is_written_down)
    if args.at is not None or args.seat is not None or needs_a_branch:
        position = None if args.at is None else Timeline(replay).find(args.at)
        if not (position and position.record.end.over):
            count_as_help(replay, source)
        if replay.has_unknown:
            remarks.append(args.lang(DEALT_AT_RANDOM))
        open_replay = save_as_asked(
            args, branch(replay, position, args.seat, args.settings.name), source
        )
    elif args.output or replay.from_code:
        open_replay = save_as_asked(args, replay, source)
    else:
        open_replay = OpenReplay.open(Path(source))  # Read again, now under its lock.
    for vacant in open_replay.vacant_seats if args.opponent else ():
        open_replay.seat_bot(vacant, args.opponent)
    return play(args, open_replay, remarks)


def _refuse_listening(args: Namespace) -> None:
    if flag := listening_flag(args):
        message = args.lang("{flag} needs the saved game of a table that you host")
        raise UsageError(message.format(flag=flag))


def _back_to_the_table(args: Namespace, seat: HeldSeat, path: Path) -> int:
    from durak_tui.cli.friends import listening, play_at
    from durak_tui.net.hosting import reopen

    if not seat.hosted:
        _refuse_listening(args)
    asked_for = args.bot
    if seat.bot in LEVELS:  # An outside bot runs only if this command line names it.
        args.bot = args.bot or seat.bot
    try:
        return play_at(args, lambda: reopen(seat, args.opponent, args.timeout, listening(args)))
    except NetError as error:
        if args.file or asked_for or (other := game_to_resume()) in (None, path):
            raise
        say(f"durak-tui: {error_text(args.lang, error)}")
        if (after := seat_of(path)) and after.reach is Reach.SET_ASIDE:
            told = args.lang("Your other games now come first. To try this table again: {command}")
            say(told.format(command=command_line("resume", path)))
            return 1
    args.file, args.bot = str(other), None
    return run(args)
