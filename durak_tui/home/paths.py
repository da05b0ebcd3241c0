"""Where the user's files are."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    chosen = os.environ.get("DURAK_TUI_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("durak-tui", False)


def games_folder() -> Path:
    return home() / "games"
