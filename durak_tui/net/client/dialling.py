"""Reaching a server, through the user's proxy if they have one, and naming what stops that."""

import asyncio
import ssl
from contextlib import suppress
from http import HTTPStatus
from urllib.parse import urlsplit

import aiohttp

from durak_tui.protocol.errors import NetErrorCode

CONNECT_SECONDS = 8.0
FAILURES = (OSError, ValueError, aiohttp.ClientError)
_CERTIFICATES = {
    **dict.fromkeys((9, 10), NetErrorCode.EXPIRED_CERTIFICATE),
    **dict.fromkeys((18, 19, 20, 21), NetErrorCode.UNTRUSTED_CERTIFICATE),
    **dict.fromkeys((62, 64), NetErrorCode.MISNAMED_CERTIFICATE),
}
"""By OpenSSL's number for why a certificate was refused."""


def session_for(base: str) -> aiohttp.ClientSession:
    """It heeds `http_proxy`, `https_proxy` and `no_proxy`. As in a browser, loopback has none."""
    host = urlsplit(base).hostname or ""
    return aiohttp.ClientSession(trust_env=not (host in ("localhost", "::1") or host[:4] == "127."))


def cause_of(error: Exception) -> NetErrorCode:
    match error:
        case aiohttp.ClientProxyConnectionError():
            return NetErrorCode.PROXY_FAILED
        case aiohttp.ClientHttpProxyError() if error.status < HTTPStatus.INTERNAL_SERVER_ERROR:
            return NetErrorCode.PROXY_FAILED
        case aiohttp.ClientResponseError(status=HTTPStatus.PROXY_AUTHENTICATION_REQUIRED):
            return NetErrorCode.PROXY_FAILED
        case aiohttp.ClientConnectorCertificateError(
            certificate_error=ssl.SSLCertVerificationError(verify_code=code)
        ):
            return _CERTIFICATES.get(code, NetErrorCode.BAD_CERTIFICATE)
        case aiohttp.ClientSSLError():
            return NetErrorCode.BAD_CERTIFICATE
        case aiohttp.ClientResponseError() if error.status < HTTPStatus.INTERNAL_SERVER_ERROR:
            return NetErrorCode.NOT_A_TABLE
        case ValueError():
            return NetErrorCode.NOT_A_LINK
        case _:  # A proxy or a tunnel with nothing behind it answers 502, or hangs up.
            return NetErrorCode.NOBODY_LISTENING


async def why_no_socket(
    session: aiohttp.ClientSession, base: str, error: Exception
) -> NetErrorCode:
    """If the handshake was refused and yet the server is well, something on the way did that."""
    if isinstance(error, aiohttp.WSServerHandshakeError):
        with suppress(*FAILURES):
            async with asyncio.timeout(CONNECT_SECONDS), session.get(base + "health") as health:
                if b'"protocol"' in await health.content.read(1024):
                    return NetErrorCode.NO_WEBSOCKETS
    return cause_of(error)
