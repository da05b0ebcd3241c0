"""`durak-tui host`: opening a table for friends."""

from argparse import ArgumentParser, Namespace

from durak_tui.bots.levels import LEVELS
from durak_tui.cli import friends, options
from durak_tui.cli.console import UsageError, output_path
from durak_tui.cli.table_flags import address, listening_flag
from durak_tui.match.new_series import FRIEND, among_friends, is_person
from durak_tui.net.table_client import TableClient
from durak_tui.protocol.lobby import MAX_CLOCK, MIN_CLOCK, Plan
from durak_tui.replay.lines import HUMAN
from durak_tui.text.language import N_, Language

ABOUT = N_(
    "Open a table and get a link for your friends, which opens in a browser or with: "
    "durak-tui join. Your machine deals, so there is no --seed."
)
EXAMPLES = """
durak-tui host
durak-tui host --name Ana --rules podkidnoy --seats human,friend,medium,friend --clock 20
durak-tui host --bind 127.0.0.1 --public-url https://example.org/durak
durak-tui host --on https://example.org/durak
"""


def _seats(text: str) -> list[str]:
    parts = text.split(",")
    return [FRIEND if p.strip().lower() == FRIEND else options.seats(p)[0] for p in parts]


def arguments(parser: ArgumentParser, lang: Language) -> None:
    parser.add_argument(
        "--seats",
        type=_seats,
        metavar="S,S,...",
        help=lang("each seat: human (you), friend or a bot"),
    )
    parser.add_argument(
        "--clock",
        type=options.number(MIN_CLOCK, MAX_CLOCK),
        metavar=lang("SECONDS"),
        help=lang(
            "time for a decision, with a reserve of three times that a round; "
            "from 3600 a slow game, with no reserve"
        ),
    )
    parser.add_argument(
        "--on",
        type=address,
        metavar="URL",
        help=lang("open the table on somebody's durak-tui serve"),
    )
    friends.add_player(parser, lang)
    friends.add_new_listening(parser, lang)
    options.add_rules(parser, lang)


def run(args: Namespace) -> int:
    plan, output = _plan(args), output_path(args)
    if args.on:
        _check_for_a_server(args, plan)

    friends.remember_name(args)

    async def opening() -> TableClient:
        if args.on:
            from durak_tui.net.client.joining import open_on

            return await open_on(args.on, plan, output, args.bot)
        from durak_tui.net.hosting import open_table

        listen = friends.listening(args)
        return await open_table(plan, listen, output, bot=args.bot, timeout=args.timeout)

    return friends.play_at(args, opening)


def _plan(args: Namespace) -> Plan:
    rules, count = options.chosen_rules(args, args.seats and len(args.seats))
    table = options.saved_table(args)
    saved = among_friends(table.seats) if table and len(table.seats) == count else None
    seats = args.seats or saved or [HUMAN] + [FRIEND] * (count - 1)
    people = [seat for seat in seats if is_person(seat)]
    if len(people) != 1:
        raise UsageError(args.lang("--seats needs one human, who is you; a guest's seat is friend"))
    return Plan(
        rules=rules,
        seats=tuple(HUMAN if seat in people else seat for seat in seats),
        name=people[0].partition(":")[2] or friends.own_name(args),
        clock=args.clock,
    )


def _check_for_a_server(args: Namespace, plan: Plan) -> None:
    lang = args.lang
    if other := listening_flag(args):
        message = lang("{flag} cannot be combined with {other}")
        raise UsageError(message.format(flag="--on", other=other))
    if not {HUMAN, FRIEND, *LEVELS}.issuperset(plan.seats):
        raise UsageError(lang("a server runs only the built-in bots"))
