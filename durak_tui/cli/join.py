"""`durak-tui join`: sitting down at a friend's table."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from durak_tui.cli import friends
from durak_tui.cli.console import output_path
from durak_tui.cli.screen import need_terminal, show
from durak_tui.net.client.joining import is_new_address, join, knock, own_seat, watch
from durak_tui.net.table_client import TableClient
from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.protocol.links import read_link
from durak_tui.storage.seats import same_file
from durak_tui.text.language import N_, Language

ABOUT = N_("Take a free seat at a friend's table, or your own seat again, or watch.")
EXAMPLES = """
durak-tui join "http://192.168.1.20:3636/#7KQM-3XHD-9BTF"
durak-tui join "http://192.168.1.20:3636/#7KQM-3XHD-9BTF" --name Vera -o game.jsonl
durak-tui join "http://192.168.1.20:3636/#7KQM-3XHD-9BTF" --watch
"""


def arguments(parser: ArgumentParser, lang: Language) -> None:
    parser.add_argument("link", metavar=lang("LINK"), help=lang("the link that the host gave you"))
    parser.add_argument("--watch", action="store_true", help=lang("watch, and take no seat"))
    friends.add_player(parser, lang)


def run(args: Namespace) -> int:
    link = read_link(args.link)
    asked = Path(args.output) if args.output else None
    seat = None if args.watch else own_seat(link, args.name, asked)
    # The file of this very seat is gone on with, and so needs no --force.
    output = asked if asked and seat and same_file(asked, seat.path) else output_path(args)

    if seat and is_new_address(link, seat) and not args.bot:
        from durak_tui.tui.friends.screen import at_a_new_address

        need_terminal(args)
        return show(args, lambda: at_a_new_address(link, seat, output))

    friends.remember_name(args)

    async def opening() -> TableClient:
        if args.watch:
            return await watch(link, output, friends.own_name(args))
        if not (args.name or args.bot or seat):  # To see the rules and give a name first.
            return await knock(link, None, output)
        return await join(link, friends.own_name(args), seat, output, args.bot)

    try:
        return friends.play_at(args, opening)
    except NetError as error:
        if error.reason is not NetErrorCode.CLUB_LINK or args.bot:
            raise
    from durak_tui.tui.friends.screen import FriendsScreen

    return show(args, lambda: FriendsScreen(str(link)))
