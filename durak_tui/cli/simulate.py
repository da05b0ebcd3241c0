"""`durak-tui simulate`: a series between bots."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import aclosing

from durak_tui.cli import options
from durak_tui.cli.console import add_output, emit, output_path
from durak_tui.cli.progress_bar import announce_compiling
from durak_tui.engine.rules import Rules
from durak_tui.match.hooks import MatchOptions
from durak_tui.match.new_series import bot_player, new_seed
from durak_tui.match.open_replay import OpenReplay
from durak_tui.match.runner import MatchRunner
from durak_tui.replay.lines import Header
from durak_tui.replay.record import Replay
from durak_tui.text.language import N_, Language
from durak_tui.workers.bot_client import DEFAULT_TIMEOUT, BotClient
from durak_tui.workers.pool import running


async def simulate(
    bots: Sequence[str], seed: str, rules: Rules, timeout: float = DEFAULT_TIMEOUT
) -> Replay:
    players = tuple(bot_player(bot, seat, f"{bot} {seat}") for seat, bot in enumerate(bots))
    open_replay = OpenReplay(
        None, Replay.new(Header(version=1, seed=seed, rules=rules, players=players))
    )
    open_replay.bots = dict(enumerate(bots))
    async with aclosing(BotClient(timeout)) as bot_client:
        await MatchRunner(open_replay, bot_client, MatchOptions(unattended=True)).run()
    return open_replay.replay


ABOUT = N_("Let bots play a series with no screen, one bot a seat, and write its replay.")
EXAMPLES = """
durak-tui simulate --bots greedy,random --seed 42 -o game.jsonl
durak-tui simulate --bots greedy,greedy,greedy --rules perevodnoy | durak-tui export -
"""


def arguments(parser: ArgumentParser, lang: Language) -> None:
    parser.add_argument(
        "--bots", type=options.bots, required=True, metavar="A,B,...", help=lang("one a seat")
    )
    parser.add_argument(
        "--seed",
        type=options.seed,
        metavar=lang("SEED"),
        help=lang("any text; it fixes every deal"),
    )
    add_output(parser, lang, lang("write here, not to standard output"))
    options.add_timeout(parser, lang)
    options.add_rules(parser, lang)


def run(args: Namespace) -> None:
    rules, _count = options.chosen_rules(args, len(args.bots))
    path = output_path(args)
    announce_compiling(args.lang, args.bots)
    with running() as wait:
        replay = wait(simulate(args.bots, args.seed or new_seed(), rules, args.timeout))
    emit(replay.to_bytes(), path)
