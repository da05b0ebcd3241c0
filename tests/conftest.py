import asyncio
import gc
import io
import sys
from itertools import count
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from durak_tui.cli.main import main
from tests import without_numba

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=40,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_configure(config):
    gc.set_threshold(100_000)  # As the program does.
    if without_numba.MISSING:
        config.pluginmanager.register(without_numba.Skipper())


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has a user's folder of its own, and a plain terminal."""
    monkeypatch.setenv("DURAK_TUI_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("DURAK_TUI_NO_PRECOMPILE", "1")
    monkeypatch.setenv("DURAK_TUI_BIND", "127.0.0.1")
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.setenv("LANGUAGE", "en")
    return tmp_path / "home"


class Ran(NamedTuple):
    status: int
    data: bytes
    err: str

    @property
    def out(self):
        return self.data.decode()


@pytest.fixture
def durak(capsysbinary, monkeypatch):
    """Run a command line in this process."""

    def run(*argv, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        try:
            status = main([str(word) for word in argv])
        except SystemExit as stop:
            status = stop.code
        out, err = capsysbinary.readouterr()
        return Ran(status, out, err.decode())

    return run


@pytest.fixture
def in_process(monkeypatch):
    """Strong bots and analysts think in this process, and puzzles come from fixed seeds."""
    from durak_tui.review.worker import answer

    async def ask(_review_client, request):
        await asyncio.sleep(0)
        return answer(request)

    seeds = (f"test/{number}" for number in count())
    monkeypatch.setattr("durak_tui.review.client.ReviewClient.ask", ask)
    monkeypatch.setattr(
        "durak_tui.workers.bot_client.BotClient.is_apart", lambda _self, _bot: False
    )
    monkeypatch.setattr("durak_tui.learn.puzzle_cache.new_seed", seeds.__next__)
