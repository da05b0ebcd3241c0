import pytest

from tests.net.conftest import net, paced_net

__all__ = ["net", "paced_net"]


@pytest.fixture(autouse=True)
def no_spare_puzzles(monkeypatch):
    """Puzzles are sought only when one is needed, as a test waits for all background work."""
    monkeypatch.setattr("durak_tui.learn.puzzle_session.SPARE_SEARCHES", 0)
