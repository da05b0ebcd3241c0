"""What a club shows a member: their tables, their finished games, and the standings."""

import json
import sqlite3
import time
from collections.abc import Iterator

from durak_tui.match.seating import TableSetup
from durak_tui.protocol.club import ArchivedGame, FrontPage, ListedTable, Ranked, Rival, Standings
from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.protocol.links import new_code
from durak_tui.protocol.lobby import Chair, Stage
from durak_tui.protocol.messages import is_slow
from durak_tui.replay.parsing import parse_header
from durak_tui.storage.database import Database
from durak_tui.storage.members import Member
from durak_tui.storage.tables import decode_setup, read_series

MOST_TABLES, _MOST_OPEN, _GAMES_A_PAGE, _MOST_ROWS = 100, 30, 20, 100
_HEADER = """(SELECT substr(data, 1, instr(data, x'0a') - 1) FROM parts
    WHERE parts.series = series.id AND start = 0)"""
_TABLES = f"SELECT setup, stage, {_HEADER} FROM tables JOIN series USING (code, seed)"


class Archive:
    """Every method waits for the disk, and raises FileError if that fails."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def front_page(self, member: Member, before: int | None = None) -> FrontPage:
        with self._database.transaction(writes=False) as db:
            own = db.execute(
                f"""{_TABLES} WHERE code IN (SELECT code FROM involved WHERE member = ?)
                ORDER BY active DESC LIMIT ?""",
                (member.id, 2 * MOST_TABLES),
            )
            tables = [_listed(db, member.id, *row) for row in own.fetchall()]
            offered = db.execute(f"{_TABLES} WHERE listed ORDER BY active DESC LIMIT {_MOST_OPEN}")
            others = [_listed(db, member.id, *row) for row in offered.fetchall()]
            games = db.execute(
                f"""SELECT result, ended, score, seat, change, share, {_HEADER} FROM played
                JOIN results ON result = results.id JOIN series ON results.series = series.id
                WHERE member = ? AND result < ? ORDER BY result DESC LIMIT ?""",
                (member.id, before or 2**53, _GAMES_A_PAGE + 1),
            ).fetchall()
            query = "SELECT coalesce(max(rating), 0) FROM members WHERE id = ?"
            (rating,) = db.execute(query, (member.id,)).fetchone()
        codes = {table.code for table in tables}
        return FrontPage(
            name=member.name,
            rating=round(rating),
            now=time.time(),
            tables=tuple(sorted(tables, key=lambda table: (not table.yours, table.due or 2**35))),
            open=tuple(table for table in others if table.code not in codes),
            finished=tuple(_archived(*row) for row in games[:_GAMES_A_PAGE]),
            more=len(games) > _GAMES_A_PAGE,
        )

    def setups(self, member: int) -> list[tuple[TableSetup, Stage]]:
        """Those of the tables on a member's front page."""
        query = "SELECT setup, stage FROM involved JOIN tables USING (code) WHERE member = ?"
        with self._database.transaction(writes=False) as db:
            return [
                (decode_setup(each), Stage(stage)) for each, stage in db.execute(query, (member,))
            ]

    def standings(self, member: Member) -> Standings:
        """The best hundred, and after them the member if they are not among those."""
        columns = "id, name, rating, games FROM members WHERE games"
        with self._database.transaction(writes=False) as db:
            best = db.execute(f"SELECT {columns} ORDER BY rating DESC LIMIT {_MOST_ROWS}")
            rows = list(enumerate(best, 1))
            own = db.execute(f"SELECT {columns} AND id = ?", (member.id,)).fetchone()
            if own and own not in (row for _place, row in rows):
                query = "SELECT count(*) FROM members WHERE games AND rating > ?"
                rows.append((db.execute(query, (own[2],)).fetchone()[0] + 1, own))
            rivals = db.execute(
                f"""SELECT name, wins, draws, losses FROM rivals JOIN members ON other = id
                WHERE member = ? ORDER BY wins + draws + losses DESC LIMIT {_MOST_ROWS}""",
                (member.id,),
            )
            table = tuple(
                Ranked(place, name, round(rating), games, at == member.id)
                for place, (at, name, rating, games) in rows
            )
            return Standings(table, tuple(Rival(*row) for row in rivals))

    def check_access(self, game: int, member: Member | None, share: str | None = None) -> None:
        """Raises NetError, the same for a game that is another's as for one that is none."""
        query = """SELECT 1 FROM results WHERE id = :game AND (share = :share
            OR EXISTS (SELECT 1 FROM played WHERE member = :member AND result = :game))"""
        values = {"game": game, "share": share, "member": member.id if member else None}
        with self._database.transaction(writes=False) as db:
            if not db.execute(query, values).fetchone():
                raise NetError(NetErrorCode.NO_SUCH_GAME)

    def replay(self, game: int) -> bytes:
        """Empty if it has been deleted."""
        with self._database.transaction(writes=False) as db:
            row = db.execute("SELECT series FROM results WHERE id = ?", (game,)).fetchone()
            return read_series(db, row[0]) if row else b""

    def replays(self, member: Member) -> Iterator[tuple[int, float, bytes]]:
        """Each of the member's finished games with its number and its end. It holds no lock."""
        query = "SELECT id, ended FROM played JOIN results ON result = id WHERE member = ?"
        with self._database.transaction(writes=False) as db:
            games = db.execute(query, (member.id,)).fetchall()
        return ((game, ended, self.replay(game)) for game, ended in games)

    def share(self, game: int, on: bool) -> str | None:
        """The code that shows the game to anybody, which stays the same until it is taken away."""
        with self._database.transaction() as db:
            change = "coalesce(share, :code)" if on else "NULL"
            values = {"code": new_code(), "game": game}
            db.execute(f"UPDATE results SET share = {change} WHERE id = :game", values)
            row = db.execute("SELECT share FROM results WHERE id = ?", (game,)).fetchone()
            return row[0] if row else None

    def page(self, game: int, language: str) -> bytes | None:
        """The reviewed page, gzipped, if it has been made."""
        query = "SELECT html FROM pages WHERE result = ? AND language = ?"
        with self._database.transaction(writes=False) as db:
            row = db.execute(query, (game, language)).fetchone()
            return row[0] if row else None

    def keep_page(self, game: int, language: str, html: bytes, replay: bytes) -> None:
        """Unless the `replay` that it shows has changed meanwhile, as when a name is removed."""
        with self._database.transaction() as db:
            row = db.execute("SELECT series FROM results WHERE id = ?", (game,)).fetchone()
            if row and read_series(db, row[0]) == replay:
                db.execute("INSERT OR REPLACE INTO pages VALUES (?, ?, ?)", (game, language, html))


def may_withdraw(setup: TableSetup, stage: Stage, member: int) -> bool:
    opens = setup.organiser is None and setup.seat_of_member(member) == setup.opener
    return stage is Stage.WAITING and (opens or member in (setup.organiser, _challenged(setup)))


def _challenged(setup: TableSetup) -> int | None:
    """The member who has yet to take the seat that is kept for them."""
    return setup.challenged if setup.seat_of_member(setup.challenged) is None else None


def _listed(
    db: sqlite3.Connection, member: int, row: bytes, told: str, header: bytes
) -> ListedTable:
    setup, stage = decode_setup(row), Stage(told)
    seat, deadlines = setup.seat_of_member(member), dict(setup.standing.deadlines)
    challenged = _challenged(setup) if stage is Stage.WAITING else None
    name = db.execute("SELECT name FROM members WHERE id = ?", (challenged,)).fetchone()
    if stage is Stage.WAITING:
        yours = member == challenged or (seat == setup.opener and None not in setup.sitters)
    else:
        yours = seat in setup.standing.awaited
    due = deadlines.get(seat if yours and seat is not None else -1)
    return ListedTable(
        code=setup.link_code,
        rules=parse_header(header.decode()).rules,
        clock=setup.clock,
        chairs=tuple(Chair(each.name, each.bot) if each else None for each in setup.sitters),
        stage=stage,
        you=seat,
        yours=yours,
        due=(due or min(deadlines.values(), default=None)) if is_slow(setup.clock) else None,
        challenged=name[0] if name else None,
        may_withdraw=may_withdraw(setup, stage, member),
    )


def _archived(
    game: int,
    ended: float,
    score: str,
    seat: int,
    change: float | None,
    share: str | None,
    line: bytes,
) -> ArchivedGame:
    header = parse_header(line.decode())
    return ArchivedGame(
        id=game,
        ended=ended,
        rules=header.rules,
        chairs=tuple(Chair(player.name, player.bot) for player in header.players),
        score=tuple(json.loads(score)),
        you=seat,
        change=None if change is None else round(change),
        shared=share is not None,
    )
