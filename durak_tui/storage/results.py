"""What a table's save means for a club: whose lists it is on, when it is due, and its result.

All of it is written in the transaction of the move, so that no kill can part the two.
"""

import sqlite3
import time
from itertools import permutations

from durak_tui.engine.codec import encode
from durak_tui.match.seating import TableSetup
from durak_tui.protocol.lobby import Stage
from durak_tui.protocol.messages import is_slow

_MOST_CHANGE = 32
"""Of an Elo rating in one series, shared among the opponents."""


def due_time(setup: TableSetup, stage: Stage) -> float | None:
    """When a slow game must be awake: at the first deadline, or at once for a bot's move."""
    if stage is not Stage.PLAYING or not is_slow(setup.clock):
        return None
    standing = setup.standing
    bots = {*standing.stand_ins, *(at for at, s in enumerate(setup.sitters) if s and s.bot)}
    if standing.awaited and standing.awaited[0] in bots:
        return 0
    return min((due for _seat, due in standing.deadlines), default=None)


def involved(setup: TableSetup, stage: Stage) -> set[int]:
    """The members on whose front page the table is. Once over, only for a rematch on offer."""
    if stage is Stage.OVER and not setup.standing.ready:
        return set()
    members = {sitter.member for sitter in setup.sitters if sitter} | {setup.organiser}
    return {each for each in (*members, stage is Stage.WAITING and setup.challenged) if each}


def note_involved(db: sqlite3.Connection, code: str, members: set[int]) -> None:
    db.execute("DELETE FROM involved WHERE code = ?", (code,))
    db.executemany("INSERT INTO involved VALUES (?, ?)", [(each, code) for each in members])


def record_result(
    db: sqlite3.Connection, series: int, setup: TableSetup, score: tuple[int, ...], teams: bool
) -> None:
    """Archive a finished series for its members, once, and rate each against each opponent."""
    query = "SELECT rating FROM members WHERE id = ? AND key NOT NULL"
    members = {at: s.member for at, s in enumerate(setup.sitters) if s and s.member}
    rows = {at: db.execute(query, (member,)).fetchone() for at, member in members.items()}
    ratings = {at: row[0] for at, row in rows.items() if row}
    if not members:
        return
    added = db.execute(
        "INSERT OR IGNORE INTO results VALUES (NULL, ?, ?, ?, NULL)",
        (series, time.time(), encode(score).decode()),
    )
    if not added.rowcount:
        return
    surprises: dict[int, list[float]] = {at: [] for at in members}
    for own, other in permutations(ratings, 2):
        if teams and own % 2 == other % 2:
            continue
        won, drew = score[own] > score[other], score[own] == score[other]
        expected = 1 / (1 + 10 ** ((ratings[other] - ratings[own]) / 400))
        surprises[own].append(won + drew / 2 - expected)
        db.execute(
            """INSERT INTO rivals VALUES (?, ?, ?, ?, ?) ON CONFLICT (member, other) DO UPDATE
            SET wins = wins + excluded.wins, draws = draws + excluded.draws,
            losses = losses + excluded.losses""",
            (members[own], members[other], won, drew, not (won or drew)),
        )
    for seat, each in surprises.items():
        change = _MOST_CHANGE * sum(each) / len(each) if each else None
        row = members[seat], added.lastrowid, seat, change
        db.execute("INSERT INTO played VALUES (?, ?, ?, ?)", row)
        if change is not None:
            statement = "UPDATE members SET rating = rating + ?, games = games + 1 WHERE id = ?"
            db.execute(statement, (change, members[seat]))
