"""`durak-tui arena`: measuring one bot against another."""

import os
from argparse import ArgumentParser, Namespace
from collections import Counter
from contextlib import closing

from durak_tui.cli import options
from durak_tui.cli.console import emit, say
from durak_tui.cli.progress_bar import announce_compiling, progress
from durak_tui.engine.codec import encode
from durak_tui.text.bots import failure_text
from durak_tui.text.language import N_, Language
from durak_tui.text.plain import clean
from durak_tui.workers.arena import Pairing, Report, play_deals, report
from durak_tui.workers.pool import blocking

ABOUT = N_(
    "Measure bot A against bot B. Each deal is played from every side: A takes each seat (or "
    "team) in turn, and B the rest."
)
EXAMPLES = """
durak-tui arena medium greedy --deals 500
durak-tui arena master greedy --players 4 --json
durak-tui arena "exec:python3 mybot.py" easy --timeout 2
"""


def arguments(parser: ArgumentParser, lang: Language) -> None:
    parser.add_argument("a", type=options.bot, metavar="A", help=options.bot_help(lang))
    parser.add_argument("b", type=options.bot, metavar="B")
    parser.add_argument(
        "--deals",
        type=options.number(1, 10**6),
        default=100,
        metavar="N",
        help=lang("default: {value}").format(value=100),
    )
    parser.add_argument(
        "--seed",
        type=options.seed,
        metavar=lang("SEED"),
        default="arena",
        help=lang("default: {value}").format(value="arena"),
    )
    parser.add_argument(
        "--jobs", type=options.number(1, 256), metavar="J", help=lang("default: every core")
    )
    parser.add_argument("--json", action="store_true", help=lang("print one JSON object"))
    options.add_timeout(parser, lang)
    options.add_rules(parser, lang)


def run(args: Namespace) -> None:
    pairing = Pairing((args.a, args.b), *options.chosen_rules(args), args.seed, args.timeout)
    announce_compiling(args.lang, pairing.bots)
    jobs = args.jobs or os.cpu_count() or 1
    with closing(blocking(play_deals(pairing, args.deals, jobs))) as playing:
        deals = list(progress(playing, args.deals, args.lang("Playing")))
    failures = Counter(
        failure_text(args.lang, each.error()) for deal in deals for each in deal.failures
    )
    for cause, count in failures.most_common(10):
        say(f"{cause} ({args.lang.plural('resigned {n} round', 'resigned {n} rounds', count)})")
    result = report(pairing, deals)
    if args.json:
        emit(encode(result) + b"\n")
    else:
        print(_in_words(args.lang, result))


def _in_words(lang: Language, result: Report) -> str:
    (a, b), (low, high) = map(clean, result.bots), result.interval
    lines = [
        lang("{a} scores {score} against {b} (95%: {low} to {high}; Elo {elo})").format(
            a=a,
            b=b,
            score=f"{result.score:.1%}",
            low=f"{low:.1%}",
            high=f"{high:.1%}",
            elo=f"{result.elo:+.0f}",
        ),
        lang("Rounds: {rounds}; won {wins}, lost {losses}, drawn {draws}").format(
            rounds=result.rounds, wins=result.wins, losses=result.losses, draws=result.draws
        ),
    ]
    for bot, mean, slow in zip((a, b), result.ms_per_move, result.ms_p99, strict=True):
        pace = lang("{bot}: {mean} ms a decision, 99% within {slow} ms")
        lines.append(pace.format(bot=bot, mean=f"{mean:.2f}", slow=f"{slow:.2f}"))
    return "\n".join(lines)
