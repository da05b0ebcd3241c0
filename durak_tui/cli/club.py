"""`durak-tui club`: what the owner of a server does, whether it is running or not."""

from argparse import ArgumentParser, Namespace
from contextlib import closing, suppress
from datetime import date
from pathlib import Path

from durak_tui.cli.console import CommandError, UsageError, output_path, say
from durak_tui.protocol.errors import NetError
from durak_tui.protocol.links import Link
from durak_tui.storage.backup import back_up, restore
from durak_tui.storage.database import Database
from durak_tui.storage.erasing import erase_from_archive, erase_from_table, former_members
from durak_tui.storage.members import Member, MemberStore
from durak_tui.storage.paths import database_path
from durak_tui.storage.tables import TableStore
from durak_tui.text.language import N_, Language
from durak_tui.text.plain import clean

ABOUT = N_(
    "Look after the club that durak-tui serve keeps in this DURAK_TUI_HOME. members lists them; "
    "invite prints a link for a new one, and readmit for one who has lost their devices; close "
    "admits only the invited. All but restore work while the server runs."
)
EXAMPLES = """
durak-tui club members
durak-tui club close
durak-tui club invite
durak-tui club readmit Vera
durak-tui club remove Vera
durak-tui club backup club.sqlite
durak-tui club restore club.sqlite
"""
_ALONE, _WITH_TARGET = (
    ("members", "invite", "close", "open"),
    ("readmit", "remove", "backup", "restore"),
)
_PASS_SECONDS = 7 * 86_400


def arguments(parser: ArgumentParser, lang: Language) -> None:
    parser.add_argument("action", choices=(*_ALONE, *_WITH_TARGET))
    parser.add_argument("target", nargs="?", metavar=f"{lang('NAME')}|{lang('FILE')}")
    parser.add_argument("--force", action="store_true", help=lang("let backup overwrite a file"))


def run(args: Namespace) -> None:
    lang = args.lang
    if args.action in _WITH_TARGET and args.target in (None, "", "-"):
        raise UsageError(lang("{action} needs a name or a file").format(action=args.action))
    if args.action in _ALONE and args.target:
        raise UsageError(lang("unrecognized arguments: %s") % clean(args.target))
    if args.action == "restore":
        _restore(lang, Path(args.target))
        return
    if args.action not in ("close", "open") and not database_path().exists():
        raise CommandError(_no_club(lang))
    with closing(Database()) as database:
        _act(args, database)


def _no_club(lang: Language) -> str:
    told = lang("no server has run with {path}; set DURAK_TUI_HOME as for the server")
    return told.format(path=clean(str(database_path())))


def _act(args: Namespace, database: Database) -> None:
    lang, members = args.lang, MemberStore(database)

    def named() -> Member:
        if member := members.by_name(args.target):
            return member
        raise CommandError(lang("no member is called {name}").format(name=clean(args.target)))

    match args.action:
        case "members":
            for name, rating, games, joined in members.everybody():
                print(clean(name), round(rating), games, date.fromtimestamp(joined), sep="\t")
        case "invite" | "readmit":
            if not (base := database.setting("base")):
                raise CommandError(_no_club(lang))
            member = named().id if args.target else None
            print(Link(str(base), members.new_pass(member, _PASS_SECONDS)))
        case "close" | "open":
            members.set_closed(args.action == "close")
        case "remove":
            members.remove(named().id)
            _erase(database)
        case "backup":
            args.output = args.target
            if (path := output_path(args, str(database_path()))) is not None:
                back_up(path)


def _erase(database: Database) -> None:
    """A server that is running holds the lock, and does this itself within seconds."""
    with closing(TableStore()) as store, suppress(NetError), store.lock_served():
        for member, codes in former_members(database).items():
            for code in codes:
                erase_from_table(store, code, member)
            erase_from_archive(database, member)


def _restore(lang: Language, source: Path) -> None:
    with closing(TableStore()) as store, store.lock_served():
        if kept := restore(source):
            say(lang("What was there is kept as {path}").format(path=clean(str(kept))))
