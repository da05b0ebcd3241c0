"""Where a server listens, and the addresses that others can reach it at."""

import errno
import socket
from ipaddress import ip_address

import ifaddr

from durak_tui.match.seating import Listen
from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.protocol.links import DEFAULT_PORT, base_of

_PORTS_TRIED = 100
_BLOCKED = {3659}
"""The ports among those that browsers refuse to open."""
_TAKEN = (errno.EADDRINUSE, errno.EACCES, 10013)
"""Windows denies access, with the last of these, to a port that it has reserved."""
_EVERYWHERE = (None, "", "0.0.0.0", "::")
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "bridge", "virtualbox", "vmware")
"""How the adapters of containers and virtual machines are named. Friends are not behind them."""


def listening_socket(listen: Listen) -> socket.socket:
    """Raises NetError."""
    both = listen.bind is None and socket.has_dualstack_ipv6()
    family = socket.AF_INET6 if both or ":" in (listen.bind or "") else socket.AF_INET
    first = DEFAULT_PORT if listen.port is None else listen.port
    last = first + _PORTS_TRIED - 1 if listen.port is None else first
    port = first
    while True:
        try:
            address = listen.bind or "", port
            return socket.create_server(address, family=family, backlog=1024, dualstack_ipv6=both)
        except (OSError, ValueError, TypeError) as error:
            if port == last or getattr(error, "errno", None) not in _TAKEN:
                where = f"{listen.bind or '*'}, {port}"
                cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
                raise NetError(NetErrorCode.CANNOT_LISTEN, f"{where}: {cause}") from None
        port += 2 if port + 1 in _BLOCKED else 1


def bases(listen: Listen) -> list[str]:
    """The server's addresses, the likeliest to reach a friend first. Nothing is sent anywhere."""
    assert listen.port is not None
    if listen.public_url:
        return [listen.public_url]
    if listen.bind and listen.bind not in _EVERYWHERE:
        return [base_of(listen.bind, listen.port)]
    versions = {"0.0.0.0": (4,), "::": (6,)}.get(listen.bind or "", (4, 6))
    ranked = []
    for adapter in ifaddr.get_adapters():
        virtual = adapter.nice_name.lower().startswith(_VIRTUAL) or "Hyper-V" in adapter.nice_name
        for found in adapter.ips:
            ip = ip_address(found.ip if isinstance(found.ip, str) else found.ip[0])
            if ip.version in versions and not ip.is_link_local:
                at_home = str(ip).startswith("192.168.")
                ranked.append(((ip.is_loopback, virtual, ip.version, not at_home), str(ip)))
    hosts = [host for _rank, host in sorted(ranked, key=lambda pair: pair[0])] or ["localhost"]
    return [base_of(host, listen.port) for host in dict.fromkeys(hosts)]
