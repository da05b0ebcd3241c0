"""How the kernel is compiled, and where the result is kept."""

import os
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, TypeVar, cast

import numba
import platformdirs

F = TypeVar("F", bound=Callable[..., Any])


def _use_cache() -> bool:
    """Point numba at the user's cache folder, so that a read-only install compiles only once.

    numba notices a change to a function's own file but not to those that it calls, so the
    folder is named after all of them.
    """
    sources = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    root = os.environ.get("NUMBA_CACHE_DIR") or platformdirs.user_cache_path("durak-tui", False)
    folder = Path(root, sha256(sources).hexdigest()[:16])
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except OSError:
        return False
    vars(numba.config)["CACHE_DIR"] = str(folder)
    return True


_CACHE = _use_cache()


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


def entry(function: F) -> F:
    """Compile a function that Python calls."""
    return _compile(function, cache=_CACHE)
