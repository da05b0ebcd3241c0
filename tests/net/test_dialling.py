"""Proxies and certificates: each fault on the way is named. Everything is on loopback."""

import asyncio
import errno
import re
import socket
import ssl
import subprocess
from contextlib import suppress

import aiohttp
import pytest

from durak_tui.match.seating import Listen
from durak_tui.net.client.dialling import cause_of
from durak_tui.net.client.joining import knock
from durak_tui.net.server.addresses import listening_socket
from durak_tui.protocol.errors import NetErrorCode
from durak_tui.protocol.links import Link
from tests.net.manual import needs_nginx
from tests.net.support import LOOPBACK, Relay, link_of, port_of
from tests.net.test_manners import refusal


class Stripping(Relay):
    """A proxy that leaves a header out."""

    def __init__(self, port, header):
        super().__init__(port)
        self._header = re.compile(rb"\r\n%s: [^\r]*" % header.encode(), re.I)
        self._instead = b"\r\nHost: upstream" * (header == "Host")

    async def _copy(self, reader, writer):
        with suppress(OSError):
            while data := await reader.read(1 << 16):
                writer.write(self._header.sub(self._instead, data))
        writer.close()


async def test_join_goes_through_the_users_proxy_and_names_one_that_is_down(net, monkeypatch):
    link = link_of(await net.host())
    proxy, _link = await net.relayed(link)
    monkeypatch.setenv("http_proxy", proxy.base)
    for variable in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(variable, raising=False)
    far = Link("http://durak.test/", link.code)  # Only the proxy knows where that is.
    assert (await net.closing(knock(far))).lobby.you == "looking"
    monkeypatch.setenv("http_proxy", f"http://{LOOPBACK}:1")
    assert await refusal(knock(far)) is NetErrorCode.PROXY_FAILED
    assert (await net.closing(knock(link))).lobby.you == "looking"


async def test_a_proxy_that_passes_no_websockets_is_named(net):
    link = link_of(await net.host())
    proxy = await net.enter_async_context(Stripping(port_of(link), "Upgrade"))
    assert await refusal(knock(Link(proxy.base, link.code))) is NetErrorCode.NO_WEBSOCKETS


@needs_nginx
@pytest.mark.parametrize(
    ("name", "days", "trusted", "cause"),
    [
        (f"IP:{LOOPBACK}", 1, False, NetErrorCode.UNTRUSTED_CERTIFICATE),
        (f"IP:{LOOPBACK}", -1, True, NetErrorCode.EXPIRED_CERTIFICATE),
        ("DNS:other.test", 1, True, NetErrorCode.MISNAMED_CERTIFICATE),
    ],
)
async def test_what_is_wrong_with_a_certificate_is_named(tmp_path, name, days, trusted, cause):
    (tmp_path / "names").write_text(f"subjectAltName={name}")
    for command in (
        "req -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=x -keyout key -out asked",
        f"x509 -req -in asked -key key -days {days} -extfile names -out certificate",
    ):
        subprocess.run(["openssl", *command.split()], cwd=tmp_path, check=True, capture_output=True)
    theirs, ours = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    theirs.load_cert_chain(tmp_path / "certificate", tmp_path / "key")
    if trusted:
        ours.load_verify_locations(tmp_path / "certificate")
    server = await asyncio.start_server(lambda _r, w: w.close(), LOOPBACK, 0, ssl=theirs)
    async with server, aiohttp.ClientSession() as session:
        with pytest.raises(aiohttp.ClientError) as caught:
            await session.get(f"https://{LOOPBACK}:{server.sockets[0].getsockname()[1]}", ssl=ours)
    assert cause_of(caught.value) is cause


def test_no_port_is_chosen_that_windows_has_reserved_or_browsers_block(monkeypatch):
    def create_server(address, **_options):
        if address[1] < 3659:
            raise OSError(errno.EACCES if address[1] % 2 else errno.EADDRINUSE, "no")
        return address[1]

    monkeypatch.setattr(socket, "create_server", create_server)
    assert listening_socket(Listen(bind=LOOPBACK)) == 3660
