"""What a server answers a browser with: the live page in its language, and the page's files."""

import gzip
import re
from functools import cache
from hashlib import sha256
from typing import NamedTuple

from durak_tui.bots.compiling import has_compiler
from durak_tui.bots.levels import LEVELS
from durak_tui.protocol.messages import MAX_CHAT
from durak_tui.replay.lines import MAX_NAME
from durak_tui.text.bots import LEVEL_TEXTS
from durak_tui.text.cards import level_name
from durak_tui.text.chat import PHRASES
from durak_tui.text.language import LANGUAGES, Language, language_for
from durak_tui.text.rules import BASICS
from durak_tui.web import assets
from durak_tui.web.front import front_page
from durak_tui.web.words import key_list

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_GUARDS = {
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}
PRIVATE = _GUARDS | {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
}
"""The headers for what is one person's. A game's page has the rest of its policy inside it."""
_STYLES = (*assets.TABLE_STYLES, "live.css", "rooms.css", "club.css")
_TYPES = {"js": "text/javascript", "css": "text/css", "svg": "image/svg+xml", "html": "text/html"}
_WISH = re.compile(r"\s*([a-z]+)[\w-]*\s*(?:;\s*q\s*=\s*(\d(?:\.\d*)?))?\s*")


class Resource(NamedTuple):
    body: bytes
    headers: dict[str, str]


def respond(path: str, accept_language: str, accept_encoding: str, front: bool) -> Resource | None:
    """What is at `path`, relative to the link, or None. With `front`, the page opens tables."""
    packed = "gzip" in _wishes(accept_encoding)
    if not path:
        return _page(spoken(accept_language), front, packed)
    name = path.removeprefix(_folder())
    return _file(name, packed) if name != path and name in _names() else None


def spoken(accept_language: str) -> Language:
    return language_for(next((c for c in _wishes(accept_language) if c in LANGUAGES), "en"))


def _wishes(header: str) -> list[str]:
    """What an `Accept-` header asks for, the most wanted first, without regions."""
    found = (_WISH.fullmatch(wish) for wish in header[:500].lower().split(","))
    wishes = [(wish[1], float(wish[2] or 1)) for wish in found if wish]
    return [name for name, weight in sorted(wishes, key=lambda wish: -wish[1]) if weight]


@cache
def _names() -> list[str]:
    return [*assets.modules("live.js", "account.js"), *_STYLES, "icon.svg", "your-move.svg"]


@cache
def _folder() -> str:
    """It is named after the files' contents, so that a browser may keep them for ever."""
    digest = sha256("".join(map(assets.source, _names())).encode()).hexdigest()
    return f"static/{digest[:10]}/"


@cache
def _file(name: str, packed: bool) -> Resource:
    body, kind = assets.source(name).encode(), name.rpartition(".")[2]
    return _resource(body, kind, packed, "max-age=31536000, immutable")


@cache
def _page(lang: Language, front: bool, packed: bool) -> Resource:
    body = assets.render(
        "live.html",
        lang,
        static=_folder(),
        styles=_STYLES,
        modules=assets.modules("live.js", *["account.js"] * front),
        front=front and front_page(lang),
        max_name=MAX_NAME,
        max_chat=MAX_CHAT,
        basics=list(map(lang, BASICS)),
        keys=key_list(lang),
        phrases=[(phrase, lang(text)) for phrase, text in PHRASES.items()],
        bots=[
            (name, level_name(lang, name), lang(LEVEL_TEXTS[name]))
            for name, level in LEVELS.items()
            if has_compiler() or not level.compiled
        ],
    )
    return _resource(body, "html", packed, "no-cache")


def _resource(body: bytes, kind: str, packed: bool, keep: str) -> Resource:
    headers = {
        "Content-Type": f"{_TYPES[kind]}; charset=utf-8",
        "Content-Security-Policy": POLICY,
        "Cache-Control": keep,
        "Vary": "Accept-Encoding, Accept-Language",
        **_GUARDS,
    }
    if packed:
        return Resource(gzip.compress(body), headers | {"Content-Encoding": "gzip"})
    return Resource(body, headers)
