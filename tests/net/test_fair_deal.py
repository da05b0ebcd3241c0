"""A deal that can be checked, against honest hosts and hosts that cheat."""

import json
from hashlib import sha256
from unittest.mock import patch

import pytest

from durak_tui.net.client.joining import open_on
from durak_tui.protocol.fair_deal import DealCheck
from durak_tui.protocol.lobby import Start
from durak_tui.protocol.messages import Rematch
from durak_tui.storage.seats import pledge_for
from tests.net.support import first, link_of, plan, until
from tests.net.test_playing import resign

CHEATS = {
    DealCheck.OTHER_SECRET: lambda secret, salts: "/".join(["0" * 32, *filter(None, salts)]),
    DealCheck.SALT_MISSING: lambda secret, salts: f"{secret}/{'0' * 16}",
    DealCheck.EXTRA_SALTS: lambda secret, salts: "/".join([secret, *filter(None, salts), "g", "h"]),
}


def cheating(check):
    return patch("durak_tui.storage.open_table.salted_seed", CHEATS[check])


async def finish(*clients):
    await resign(clients[0])
    for client in clients:
        await until(client, lambda now: now.finished)
    return clients[-1].replay.header.seed.split("/")


async def test_the_seed_is_the_promised_secret_and_the_guests_salt_and_so_is_a_rematchs(net):
    host, guest = await net.started()
    seen = set()
    for _series in range(2):
        promised = guest.lobby.commitment
        secret, salt = await finish(host, guest)
        assert sha256(secret.encode()).hexdigest() == promised != guest.lobby.commitment
        assert (guest.deal_check, host.deal_check) == (DealCheck.FAIR, None)
        assert pledge_for(f"{secret}/{salt}").salt == salt
        seen |= {secret, salt}
        for client in (guest, host):
            await client.send(Rematch(), client.now.serial)
        for client in (guest, host):
            await until(client, lambda now: not now.finished)
    assert len(seen) == 4


async def test_on_a_server_the_opener_adds_a_salt_too(net):
    _club, base = await net.club()
    ana = await net.closing(open_on(base, plan()))
    boris = await net.guest(link_of(ana))
    await first(ana.lobbies(), lambda lobby: lobby.salted)
    await ana.arrange(Start())
    _secret, *salts = await finish(ana, boris)
    assert (len(salts), salts) == (2, sorted(salts))
    assert ana.deal_check is boris.deal_check is DealCheck.FAIR


@pytest.mark.parametrize("check", CHEATS)
async def test_a_host_that_cheats_is_caught_and_verify_says_so_later(net, check, durak):
    with cheating(check):
        host, guest = await net.started()
    await finish(host, guest)
    assert guest.deal_check is check
    ran = durak("verify", guest.path)
    assert (ran.status, "FAILS ITS CHECK" in ran.out) == (1, True)


async def test_verify_checks_a_deal_against_what_it_is_given(net, durak, monkeypatch, tmp_path):
    host, guest = await net.started()
    promised = guest.lobby.commitment
    _secret, salt = await finish(host, guest)
    monkeypatch.setenv("DURAK_TUI_HOME", str(tmp_path / "elsewhere"))
    found = [
        json.loads(durak("verify", guest.path, "--json", *flags).out).get("deal")
        for flags in ([], ["--commitment", promised, "--salt", salt], ["--salt", "0" * 16])
    ]
    assert found == [None, "fair", "salt_missing"]
