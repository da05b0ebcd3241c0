"""Taking a former member's name out of every table and game. It can be begun again at any point."""

from msgspec.structs import replace

from durak_tui.match import seating
from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.protocol.links import new_secret
from durak_tui.protocol.lobby import Stage
from durak_tui.replay.lines import Note
from durak_tui.replay.parsing import line_text, parse_header, rewritten_header
from durak_tui.storage.archive import may_withdraw
from durak_tui.storage.database import Database
from durak_tui.storage.members import FORMER_MEMBER
from durak_tui.storage.tables import TableStore, read_series


def former_members(database: Database) -> dict[int, set[str]]:
    """Those who have left and are not yet erased, each with the codes of their tables."""
    tables = """SELECT code FROM involved WHERE member = :id UNION SELECT code FROM played
        JOIN results ON result = results.id JOIN series ON results.series = series.id
        WHERE member = :id"""
    with database.transaction(writes=False) as db:
        gone = db.execute("SELECT id FROM members WHERE key IS NULL").fetchall()
        return {at: {code for (code,) in db.execute(tables, {"id": at})} for (at,) in gone}


def erase_from_table(store: TableStore, code: str, member: int) -> None:
    """The table must be asleep. In a game that goes on, a bot takes the seat. Raises FileError."""
    try:
        table = store.load(code)
    except NetError:
        return
    if not table:
        return
    setup, seat = table.setup, table.setup.seat_of_member(member)
    if may_withdraw(setup, table.stage, member):
        store.remove(code, NetErrorCode.TABLE_CLOSED)
        return
    setup = replace(setup, organiser=None) if setup.organiser == member else setup
    if seat is not None and (sitter := setup.sitters[seat]):
        standing = setup.standing
        standing = replace(
            standing,
            stand_ins=(*standing.stand_ins, seat) * (table.stage is Stage.PLAYING),
            said=tuple(line for line in standing.said if line[1].seat != seat),
            ready=(),
        )
        chat = tuple(remark for remark in setup.chat if remark.name != sitter.name)
        setup = replace(setup, standing=standing, chat=chat)
        if table.stage is Stage.WAITING:
            setup = seating.seated(setup, seat, None)
        else:
            setup = seating.resat(setup, seat, name=FORMER_MEMBER, member=None, secret=new_secret())
        table = table._replace(data=_without_name(table.data, seat))
    store.save(table._replace(setup=setup))


def erase_from_archive(database: Database, member: int) -> None:
    """The last step, after all their tables. Raises FileError."""
    query = """SELECT result, series, seat FROM played JOIN results ON result = id
        WHERE member = ? LIMIT 20"""
    while True:
        with database.transaction() as db:  # A few at a time, so that no move waits for long.
            games = db.execute(query, (member,)).fetchall()
            for game, series, seat in games:
                data = _without_name(read_series(db, series), seat)
                db.execute("DELETE FROM parts WHERE series = ?", (series,))
                db.execute("INSERT INTO parts VALUES (?, 0, ?)", (series, data))
                db.execute("DELETE FROM pages WHERE result = ?", (game,))
                db.execute("DELETE FROM played WHERE member = ? AND result = ?", (member, game))
            if not games:
                db.execute("DELETE FROM involved WHERE member = ?", (member,))
                db.execute("DELETE FROM members WHERE id = ?", (member,))
                return


def _without_name(data: bytes, seat: int) -> bytes:
    """The name is in the header, and begins the notes that say who was away."""
    first, rest = data.decode().split("\n", 1)
    header = parse_header(first)
    players = list(header.players)
    old, players[seat] = players[seat].name, replace(players[seat], name=FORMER_MEMBER)
    noted, instead = (line_text(Note(f"{name} is "))[:-2] for name in (old, FORMER_MEMBER))
    first = rewritten_header(first, replace(header, players=tuple(players)))
    return f"{first}\n{rest.replace(noted, instead)}".encode()
