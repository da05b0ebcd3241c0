import os

import ifaddr
import pytest

from durak_tui.match.seating import Listen
from durak_tui.net.client.joining import knock, own_seat
from durak_tui.net.hosting import open_table
from durak_tui.net.server import addresses
from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.protocol.lobby import Chair, Fill, Remove, Stage, Start, Swap
from durak_tui.protocol.messages import Rejected, RejectionCause
from durak_tui.replay.reader import read_file
from durak_tui.storage.games import delete, saved_games
from durak_tui.storage.seats import held_seats
from tests.net.support import LOOPBACK, ending, first, link_of, plan, port_of, stored_replay

NOT_ALLOWED = Rejected(RejectionCause.NOT_ALLOWED)


def names(lobby):
    return [chair and chair.name for chair in lobby.chairs]


async def test_a_visitor_sees_the_rules_before_sitting_down(net):
    table = plan("human,friend,easy", clock=20, transfer=True)
    host = await net.host(table)
    visitor = await net.closing(knock(link_of(host)))
    assert (visitor.lobby.rules, visitor.lobby.clock) == (table.rules, 20)
    assert visitor.lobby.chairs == (Chair("Ana"), None, Chair("Vera", "easy"))
    assert (visitor.lobby.you, visitor.path) == ("looking", None)
    await visitor.sit("  ana ")
    assert visitor.lobby.you == 1
    assert names(host.lobby) == ["Ana", "ana 2", "Vera"]


async def test_the_default_name_is_numbered_so_that_each_library_knows_its_own(net):
    host = await net.host(plan(name="Player"))
    await net.guest(link_of(host), "Player")
    assert names(host.lobby) == ["Player 1", "Player 2"]


async def test_the_opener_arranges_the_table_and_starts(net):
    host = await net.host(plan("human,friend,friend,friend"))
    boris, vera = [await net.guest(link_of(host), name) for name in ("Boris", "Vera")]
    assert await host.arrange(Start()) == NOT_ALLOWED
    for change in (Remove(2), Fill(2, "easy"), Fill(3, "easy"), Fill(3, "greedy"), Swap(0, 1)):
        assert await host.arrange(change) is None
    assert await ending(vera) is NetErrorCode.REMOVED
    assert await host.arrange(Start()) is None
    assert await host.arrange(Start()) == Rejected(RejectionCause.TOO_LATE)
    assert [(await first(client.updates())).now.seat for client in (boris, host)] == [0, 1]
    players = read_file(host.path).header.players
    assert [(player.name, player.bot) for player in players] == [
        ("Boris", None),
        ("Ana", None),
        ("Grisha", "easy"),  # Not the name of the guest whose seat it was.
        ("Dasha", "greedy"),
    ]
    assert set(saved_games()) == {host.path, boris.path}


async def test_what_cannot_be_arranged_changes_nothing(net):
    host = await net.host(plan("human,friend,friend"))
    guest = await net.guest(link_of(host))
    before = host.lobby
    for change in (Remove(0), Remove(-1), Swap(0, 3), Fill(1, "easy"), Fill(2, "exec:true")):
        assert await host.arrange(change) == NOT_ALLOWED
    assert await guest.arrange(Fill(2, "easy")) == NOT_ALLOWED
    assert host.lobby == before


async def test_leaving_before_the_deal_frees_the_seat_and_leaves_no_file(net):
    host = await net.host()
    await (await net.guest(link_of(host))).leave()
    await first(host.lobbies(), lambda lobby: not lobby.full)
    assert own_seat(link_of(host)) is None
    guest = await net.guest(link_of(host))
    await host.leave()
    assert await ending(guest) is NetErrorCode.TABLE_CLOSED
    assert (saved_games(), held_seats()) == ([], [])


async def test_a_guest_whose_line_drops_keeps_the_chair(net):
    host = await net.host()
    relay, link = await net.relayed(link_of(host))
    await net.guest(link)
    relay.down = relay.cut()
    await first(host.lobbies(), lambda lobby: lobby.chairs[1].away)
    relay.down = False
    lobby = await first(host.lobbies(), lambda lobby: not lobby.chairs[1].away)
    assert lobby.stage is Stage.WAITING


async def test_codes_and_secrets_are_in_a_private_folder_and_nowhere_else(net, home):
    host, guest = await net.started()
    hidden = (guest.seat.secret, link_of(host).code, stored_replay(link_of(host)).header.seed)
    assert (home / "tables").stat().st_mode & 0o077 == 0 or os.name == "nt"
    for path in home.rglob("*"):
        if path.is_file() and path.parent.name != "tables":
            assert not [each for each in hidden if each in path.read_text("utf-8").replace("-", "")]


async def test_deleting_a_game_deletes_its_seat_and_its_table(net):
    host, guest = await net.started()
    for client in (guest, host):
        await client.aclose()
        delete(client.path)
    assert (list(host.path.parent.iterdir()), held_seats()) == ([], [])
    with pytest.raises(NetError):
        stored_replay(link_of(host))


async def test_the_next_free_port_is_taken_unless_one_is_named(net, monkeypatch):
    taken = port_of(link_of(await net.host()))
    monkeypatch.setattr(addresses, "DEFAULT_PORT", taken)
    assert port_of(link_of(await net.host(listen=Listen(bind=LOOPBACK)))) > taken
    with pytest.raises(NetError) as caught:
        await open_table(plan(), Listen(taken, LOOPBACK))
    assert caught.value.reason is NetErrorCode.CANNOT_LISTEN
    assert len(saved_games()) == 2


def test_the_address_likeliest_to_reach_a_friend_comes_first(monkeypatch):
    def adapter(name, *ips):
        return ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name) for ip in ips])

    adapters = [
        adapter("lo", "127.0.0.1"),
        adapter("docker0", "172.17.0.1"),
        adapter("tailscale0", "100.64.0.7"),
        adapter("wlan0", ("fe80::1", 0, 2), ("fd00::5", 0, 0), "192.168.1.20", "169.254.1.1"),
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    hosts = ["192.168.1.20", "100.64.0.7", "[fd00::5]", "172.17.0.1", "127.0.0.1"]
    assert addresses.bases(Listen(3636)) == [f"http://{host}:3636/" for host in hosts]
    assert addresses.bases(Listen(1, public_url="https://a.example/")) == ["https://a.example/"]
