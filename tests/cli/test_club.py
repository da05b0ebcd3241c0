"""The owner's commands, beside a server that runs."""

import asyncio
import shutil
import sqlite3
from contextlib import closing

from durak_tui.match.seating import Listen
from durak_tui.net.client.club import call
from durak_tui.protocol import club
from durak_tui.protocol.links import read_link
from durak_tui.storage.paths import database_path
from tests.net.club import DAY, challenge, enrol, front, played, visit
from tests.net.conftest import net, paced_net  # noqa: F401
from tests.net.support import LOOPBACK, ending, link_of, plan, port_of
from tests.net.test_club import everything_stored, refused


async def test_inviting_readmitting_and_removing(net, durak):  # noqa: F811
    assert "no server has run" in durak("club", "members").err
    server, base = await net.club()
    durak("club", "close")
    link = read_link(durak("club", "invite").out)
    assert (link.base, await refused(enrol(base, "Ana"))) == (base, "invited_only")
    ana = await enrol(base, "Ana", link.code)
    durak("club", "open")
    boris = await enrol(base, "Boris")
    code = read_link(durak("club", "readmit", "ana").out).code
    assert (await call(base, club.SignIn(code), club.SignedIn)).name == "Ana"
    assert durak("club", "members").out.startswith("Ana\t1500\t0\t")
    assert [durak("club", *words).status for words in (["remove"], ["remove", "Eve"])] == [2, 1]

    _own, theirs = await challenge(net, ana, boris)
    durak("club", "remove", "Boris")
    await server.tidy()
    assert await ending(theirs) == "signed_out"
    await server.aclose()
    durak("club", "remove", "Ana")
    assert not any(name in everything_stored() for name in ("Ana", "Boris"))


async def test_a_backup_of_a_running_server_is_restored_in_an_empty_folder(net, durak, tmp_path):  # noqa: F811
    server, base = await net.club()
    ana, boris = await enrol(base, "Ana"), await enrol(base, "Boris")
    await played(net, ana, boris)
    seats = await challenge(net, ana, boris, plan(clock=DAY))
    link, before, copy = link_of(seats[0]), await front(ana), str(tmp_path / "club copy.sqlite")
    assert durak("club", "backup", copy).status == 0
    assert "--force" in durak("club", "backup", copy).err
    assert "Another server" in durak("club", "restore", copy).err
    await asyncio.gather(*(seat.aclose() for seat in seats))
    await server.aclose()

    (tmp_path / "junk").write_text("not a database")
    assert [durak("club", "restore", str(tmp_path / name)).status for name in ("junk", "none")] == [
        1,
        1,
    ]
    assert "tables.replaced-1.sqlite" in durak("club", "restore", copy).err
    shutil.rmtree(database_path().parent)
    assert durak("club", "restore", copy).status == 0
    await net.club(Listen(port=port_of(link), bind=LOOPBACK))
    after = await front(ana)
    assert (after.tables, after.finished, after.rating) == (before.tables, before.finished, 1484)
    assert (await visit(net, ana, link)).now.view == seats[0].now.view
    with closing(sqlite3.connect(copy)) as db:
        db.execute("PRAGMA user_version = 99")
    assert durak("club", "restore", copy).status == 1
