"""The export formats by name. Each is a module with `export(excerpt) -> bytes`."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from durak_tui.text.language import N_

if TYPE_CHECKING:
    from durak_tui.export.excerpt import Excerpt

FORMATS = {
    "html": (".html", N_("a web page that replays the game")),
    "text": (".txt", N_("a transcript for a chat")),
    "svg": (".svg", N_("a picture of this position")),
    "gif": (".gif", N_("this round, animated")),
    "cast": (".cast", N_("a recording for asciinema")),
    "csv": (".csv", N_("a row a move, for spreadsheets")),
    "jsonl": (".jsonl", N_("a replay file")),
    "notation": (".durak", N_("the notation, for people to read and edit")),
}
"""Each format's file extension, and what it is."""


REVIEWED = ("text", "csv", "html")
"""The formats that can carry a review."""
REPLAYS = ("jsonl", "notation")
"""The formats that can be opened again."""


def format_of(path: Path | None) -> str:
    suffix = path.suffix.lower() if path else ""
    named = {extension: name for name, (extension, _what) in FORMATS.items()} | {".htm": "html"}
    return named.get(suffix, "text")


def export(name: str, excerpt: "Excerpt") -> bytes:
    data: bytes = import_module(f"durak_tui.export.{name}").export(excerpt)
    return data
