"""The manual's examples, and a real nginx on loopback that is set up as the manual says."""

import asyncio
import os
import re
import shutil
import socket
import subprocess
from unittest.mock import patch

import pytest

from durak_tui.match.seating import Listen
from tests.net.support import LOOPBACK, kill
from tests.support import ROOT

needs_nginx = pytest.mark.skipif(
    not (shutil.which("nginx") and shutil.which("openssl")), reason="needs nginx and openssl"
)


def manual(page):
    return (ROOT / "docs" / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", manual(page), re.DOTALL)


def _nginx_conf(folder, port, ports):
    top, site, locations = blocks("serving.md", "nginx")
    site = site.replace("443", f"{LOOPBACK}:{port}").replace("/etc/ssl/example.org", str(folder))
    if len(ports) > 1:
        site = site[: site.index("location")] + locations + "}"
    for documented, real in zip((":3636/", ":3637/"), ports, strict=False):
        site = site.replace(documented, f":{real}/")
    temporary = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {folder};" for kind in temporary)
    return (
        f"daemon off; master_process off; pid {folder}/pid; error_log stderr notice; {top}"
        f"http {{ access_log {folder}/access.log; {paths} {site} }}"
    )


async def behind_nginx(net, folder, *prefixes, name=LOOPBACK):
    """Start a server for each prefix. Returns the proxy's address, and its certificate."""
    key, certificate = folder / "privkey.pem", folder / "fullchain.pem"
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=x"
    names = ("-addext", f"subjectAltName=IP:{LOOPBACK}", "-keyout", key, "-out", certificate)
    subprocess.run([*request.split(), *names], check=True, capture_output=True)
    with socket.create_server((LOOPBACK, 0)) as free:
        port, ports = free.getsockname()[1], []
        site = f"https://{name}:{port}"
        for prefix in prefixes:
            listen = Listen(0, LOOPBACK, site + prefix)
            with patch.dict(os.environ, DURAK_TUI_HOME=str(folder / f"served{len(ports)}")):
                club, _base = await net.club(listen)
            ports.append(club.server.listen.port)
    (folder / "nginx.conf").write_text(_nginx_conf(folder, port, ports))
    command = ("nginx", "-e", "stderr", "-c", folder / "nginx.conf")
    nginx = await asyncio.create_subprocess_exec(*command, stderr=subprocess.PIPE)
    net.push_async_callback(kill, nginx)
    while b"getrlimit" not in (line := await nginx.stderr.readline()):  # It is listening.
        assert line and b"[emerg]" not in line, line
    return site, certificate
