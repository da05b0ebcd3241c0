"""The compile cache, and compiling ahead of need."""

import asyncio
import importlib
import os
import pkgutil
import sys

import pytest
from filelock import FileLock, Timeout

from durak_tui.bots import compiling, kernel
from durak_tui.workers import bot_pool
from tests.support import series
from tests.tui.driver import playing

numba = pytest.importorskip("numba")

from durak_tui.bots import warm_up  # noqa: E402
from durak_tui.bots.kernel.compiler import Cache, entry  # noqa: E402


def double(number):
    return 2 * number


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty cache, whose whole kernel is `double`. The real one takes too long to compile."""
    monkeypatch.setattr(compiling, "cache_folder", lambda: tmp_path)
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(Cache, "writable", True)
    monkeypatch.setattr(warm_up, "_use_every_part", is_cached)
    return tmp_path


def is_cached():
    """Use it as a new process would, and say whether it came from the cache."""
    compiled = entry(double)
    assert compiled(21) == 42
    return bool(compiled.stats.cache_hits)


DAMAGES = {
    "emptied": lambda data: b"",
    "cut short": lambda data: data[: len(data) // 2],
    "overwritten": lambda data: data[:-60] + bytes(30) + data[-30:],
}


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize("damage", DAMAGES)
def test_a_damaged_cache_is_noticed_and_rebuilt(folder, suffix, damage):
    assert compiling.will_compile()
    warm_up.warm_up()
    assert is_cached()
    assert not compiling.will_compile()
    (path,) = folder.glob(f"*/*.{suffix}")
    path.write_bytes(DAMAGES[damage](path.read_bytes()))
    os.utime(path, (1, 1))  # The clock may not have ticked since it was first written.
    assert compiling.will_compile()
    assert not is_cached()
    warm_up.warm_up()
    assert is_cached()
    assert not compiling.will_compile()


def test_a_cache_that_cannot_be_written_is_done_without(folder, monkeypatch):
    resource = pytest.importorskip("resource")
    monkeypatch.setattr("sys.dont_write_bytecode", True)  # It would be cut short too.
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, before[1]))
    try:
        warm_up.warm_up()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert compiling.will_compile()
    assert not list(folder.glob("*/*"))


def test_only_one_process_compiles_at_a_time(folder, monkeypatch):
    def another_tries():
        with pytest.raises(Timeout):
            FileLock(folder / "compiling.lock", blocking=False).acquire()
        is_cached()

    monkeypatch.setattr(warm_up, "_use_every_part", another_tries)
    warm_up.warm_up()
    assert not compiling.will_compile()


def test_warming_up_leaves_nothing_to_compile_later():
    warm_up.warm_up()
    names = [module.name for module in pkgutil.iter_modules(kernel.__path__)]
    modules = [importlib.import_module(f"{kernel.__name__}.{name}") for name in names]
    entries = {
        name: function
        for module in modules
        for name, function in vars(module).items()
        if isinstance(getattr(function, "_cache", None), Cache)
        and name not in ("self_play", "practise")
    }
    assert "seat_chances" in entries
    assert [name for name, function in entries.items() if len(function.signatures) != 1] == []


@pytest.mark.parametrize(
    ("cold", "refusal", "runs"), [(True, "", True), (False, "", False), (True, "1", False)]
)
async def test_compiling_ahead_runs_when_needed_at_low_priority(
    tmp_path, monkeypatch, cold, refusal, runs
):
    mark = tmp_path / "ran"
    code = f"import os; open({str(mark)!r}, 'w').write(str(getattr(os, 'nice', lambda _: 10)(0)))"
    monkeypatch.setattr(bot_pool, "own_module", lambda _: [sys.executable, "-c", code])
    monkeypatch.setattr(bot_pool, "will_compile", lambda: cold)
    monkeypatch.setenv("DURAK_TUI_NO_PRECOMPILE", refusal)
    await bot_pool.precompile()
    assert (mark.exists() and int(mark.read_text()) >= 10) == runs


async def test_the_app_compiles_ahead_once_it_is_on_screen_and_stops_when_it_quits(monkeypatch):
    started, stopped = asyncio.Event(), asyncio.Event()

    async def compiling_for_ever():
        started.set()
        try:
            await asyncio.Event().wait()
        finally:
            stopped.set()

    monkeypatch.setattr(bot_pool, "precompile", compiling_for_ever)
    monkeypatch.setattr("durak_tui.tui.app._PRECOMPILE_AFTER", 0.01)
    async with playing(series(), settle=False) as user:
        await started.wait()
        assert "Table" in user.text
    await stopped.wait()
