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
_MOST_PASTED, _MOST_WRAPPINGS = 2000, 3
_HOST = r"(?:\[[0-9a-f:.]+\]|[\w.-]+)(?::\d+)?"
_BASE = (
    rf"(?P<scheme>https?://)?(?P<host>{_HOST})(?P<path>/[\w./~%+-]*)?(?:\?(?:(?!https?:)[^\s#])*)?"
)
_GAP = r"[\s\u00ad\u2010-\u2015-]*"
_CODE = rf"(?P<code>(?:[^\W_]{_GAP}){{{_CODE_LENGTH - 1}}}[^\W_])(?![^\W_])"
_DASHED = r"(?P<code>[^\W_]{4}-[^\W_]{4}-[^\W_]{4})(?![^\W_]|-[^\W_]|/\w)"
_START = r"(?:(?=https?://)|(?<![\w./@-])(?<!\w://)_*)"
_LINKS = (
    re.compile(rf"{_START}{_BASE}\s*#\s*{_CODE}", re.I),
    re.compile(rf"{_START}{_BASE}/{_DASHED}", re.I),
)
"""With its `#`, and with a slash that some app has put in its place."""


class Link(NamedTuple):
    base: str
    """The server's address, ending in a slash."""
    code: str

    def __str__(self) -> str:
        return f"{self.base}#{dashed(self.code)}"


def dashed(code: str) -> str:
    return "-".join(code[at : at + 4] for at in range(0, len(code), 4))


def new_code() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_CODE_LENGTH))


def new_secret() -> str:
    return secrets.token_hex(16)


def read_code(typed: str) -> str:
    """A code in any letter case, with or without its dashes, and whatever follows it."""
    text = unquote(typed[:_MOST_PASTED])
    found = re.match(rf"[\W_]*{_CODE}", text)
    return re.sub(r"[\W_]", "", found["code"] if found else text).upper().translate(_AS_MEANT)


def code_in_path(path: str) -> str | None:
    """The code of a link whose `#` has become `%23` or a slash, from what a server is asked for."""
    return read_code(path) if re.match(rf"/*(?:#|%23)?{_CODE}(?!/.)", path) else None


def base_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def read_base(typed: str) -> str:
    """A server's address, with or without `http://` and a last slash. Raises NetError."""
    found = re.fullmatch(_BASE, typed[:_MOST_PASTED].strip().removesuffix("#"), re.I)
    if not found:
        raise NetError(NetErrorCode.NOT_A_LINK)
    return _base(found)


def read_link(pasted: str) -> Link:
    """The link in a text, which may quote it or wrap it in another link. Raises NetError."""
    text = re.sub("%23", "#", pasted[:_MOST_PASTED], count=1).replace("%20", " ")
    for _ in range(_MOST_WRAPPINGS):
        if re.search("https?%", text, re.I):
            text = unquote(text)
    for pattern in _LINKS:
        if found := pattern.search(text.replace("%23", "#")):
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
