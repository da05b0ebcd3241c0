"""Where the user's files are."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    chosen = os.environ.get("DURAK_TUI_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("durak-tui", False)


def games_folder() -> Path:
    return home() / "games"


def database_path() -> Path:
    """Its folder is private, as it holds seeds, secrets and the rounds being played."""
    return home() / "tables" / "tables.sqlite"


def old_table_file(replay: Path) -> Path:
    """Where version 1.1 kept the table of a replay. See `migration`."""
    return replay.parent / f".{replay.name}.table"
