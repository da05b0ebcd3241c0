"""Links, codes and seat secrets: how they are made, and how they are read back."""

import re
import secrets
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from durak_tui.protocol.errors import NetError, NetErrorCode

DEFAULT_PORT = 3636
_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
"""Crockford's 32, among which no two look alike. Twelve of them hold 60 bits."""
_CODE_LENGTH = 12
_AS_MEANT = str.maketrans("OILАВЕКМНОРСТХУ", "011ABEKMH0PCTXY")
"""What people type for a character of a code: its look-alike, in Latin or in Cyrillic."""
_MOST_PASTED = 2000
_HOST = r"(?:\[[0-9a-f:.]+\]|[\w.-]+)(?::\d+)?"
_BASE = rf"(?P<scheme>https?://)?(?P<host>{_HOST})(?P<path>/[\w./~%+-]*)?(?:\?[^\s#]*)?"
_GAP = r"[\s\u00ad\u2010-\u2015-]*"
_LINK = re.compile(
    rf"(?<![\w./:@-]){_BASE}\s*#\s*(?P<code>(?:\w{_GAP}){{{_CODE_LENGTH - 1}}}\w)(?!\w)", re.I
)


class Link(NamedTuple):
    base: str
    """The server's address, ending in a slash."""
    code: str

    def __str__(self) -> str:
        groups = (self.code[at : at + 4] for at in range(0, len(self.code), 4))
        return f"{self.base}#{'-'.join(groups)}"


def new_code() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_CODE_LENGTH))


def new_secret() -> str:
    return secrets.token_hex(16)


def read_code(typed: str) -> str:
    """A code in any letter case, with or without its dashes."""
    return re.sub(r"[\W_]", "", unquote(typed)).upper().translate(_AS_MEANT)


def base_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def read_base(typed: str) -> str:
    """A server's address, with or without `http://` and a last slash. Raises NetError."""
    found = re.fullmatch(_BASE, typed[:_MOST_PASTED].strip().removesuffix("#"), re.I)
    if not found:
        raise NetError(NetErrorCode.NOT_A_LINK)
    return _base(found)


def read_link(pasted: str) -> Link:
    """The link in a pasted text, which may be quoted or stand in a sentence. Raises NetError."""
    text = re.sub("%23", "#", pasted[:_MOST_PASTED], count=1).replace("%20", " ")
    if found := _LINK.search(text):
        return Link(_base(found), read_code(found["code"]))
    has_address = re.search(r"https?://\S|\w:\d|\w\.\w+/", text, re.I)
    raise NetError(NetErrorCode.NO_CODE if has_address else NetErrorCode.NOT_A_LINK)


def _base(found: re.Match[str]) -> str:
    scheme, path = (found["scheme"] or "http://").lower(), (found["path"] or "").rstrip("/")
    base = f"{scheme}{found['host'].lower()}{path}/"
    try:
        parts = urlsplit(base)
        (parts.hostname or "").encode("idna")
        if parts.port == 0:
            raise NetError(NetErrorCode.NOT_A_LINK)
    except ValueError:
        raise NetError(NetErrorCode.NOT_A_LINK) from None
    return base
