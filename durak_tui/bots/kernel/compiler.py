"""How the kernel is compiled, and the cache of it on disk.

The cache is never needed: what cannot be read is compiled again.
"""

import pickle
import zlib
from collections.abc import Callable
from contextlib import suppress
from tempfile import TemporaryFile
from typing import Any, TypeVar, cast

import numba
from numba.core import caching, serialize

from durak_tui.bots.compiling import cache_folder


def _point_numba_at_our_folder() -> bool:
    """False if it cannot be written, when numba would write into the install."""
    try:
        cache_folder().mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=cache_folder()).close()
    except OSError:
        return False
    vars(numba.config)["CACHE_DIR"] = str(cache_folder())
    return True


class _Checked(caching.CompileResultCacheImpl):  # type: ignore[misc]
    """Packed for the sake of zlib's checksum, as damaged machine code would crash the process."""

    def reduce(self, result: Any) -> bytes:
        return zlib.compress(serialize.dumps(super().reduce(result)), 1)

    def rebuild(self, context: Any, payload: bytes) -> Any:
        return super().rebuild(context, pickle.loads(zlib.decompress(payload)))


class Cache(caching.FunctionCache):  # type: ignore[misc]
    """One function's part of the cache."""

    _impl_class = _Checked
    writable = _point_numba_at_our_folder()
    """False from the first failure to write."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # A damaged pickle can raise anything.
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, result: Any) -> None:
        try:
            super().save_overload(signature, result)
        except Exception:  # Saving reads the index first, which may still be damaged.
            Cache.writable = False


F = TypeVar("F", bound=Callable[..., Any])


def _compile(function: F, **options: Any) -> F:
    # Nothing here allocates, so reference counting is off: it would cost more than the rules do.
    decorate = numba.njit(_nrt=False, error_model="numpy", no_cfunc_wrapper=True, **options)
    return cast(F, decorate(function))


def inner(function: F) -> F:
    """Compile a function that only other kernel functions call."""
    compiled: Any = _compile(function, no_cpython_wrapper=True)
    template = compiled.get_call_template

    def widened(kinds: tuple[Any, ...], named: Any) -> Any:
        """Or numba would compile it again for each width of integer, and for each constant."""
        wide = (numba.int64 if isinstance(kind, numba.types.Integer) else kind for kind in kinds)
        return template(tuple(wide), named)

    compiled.get_call_template = widened
    return cast(F, compiled)


def inlined(function: F) -> F:
    """For a function with one caller. Compiled apart, all that it calls would be compiled again."""
    return _compile(function, inline="always")


def entry(function: F) -> F:
    """Compile a function that Python calls."""
    compiled: Any = _compile(function)
    if Cache.writable:
        compiled._cache = Cache(function)  # As `cache=True` does with numba's own class.
    return cast(F, compiled)
