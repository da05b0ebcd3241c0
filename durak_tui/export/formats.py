"""The export formats by name. Each is a module with `export(excerpt) -> bytes`."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from durak_tui.export.excerpt import Excerpt

FORMATS = {"text": ".txt"}
"""Each format's file extension."""


def format_of(path: Path | None) -> str:
    suffix = path.suffix.lower() if path else ""
    return next((name for name, extension in FORMATS.items() if extension == suffix), "text")


def export(name: str, excerpt: "Excerpt") -> bytes:
    data: bytes = import_module(f"durak_tui.export.{name}").export(excerpt)
    return data
