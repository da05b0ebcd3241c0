"""A pytest plug-in for machines without numba: it skips the tests that turn out to need it.

A test needs it if it fails for importing it, or with the product's own error for its absence.
One that would fail in any other way is marked with `needs_numba`.
"""

from importlib.util import find_spec

import pytest

from durak_tui.workers.errors import ChildError, Failure

MISSING = find_spec("numba") is None
_WHY = "needs numba"
needs_numba = pytest.mark.skipif(MISSING, reason=_WHY)


def _is_its_absence(error):
    if isinstance(error, ChildError):
        return error.failure is Failure.NO_COMPILER
    return isinstance(error, ModuleNotFoundError) and error.name in ("numba", "llvmlite")


class _Module(pytest.Module):
    def collect(self):
        try:
            return super().collect()
        except self.CollectError as error:
            if _is_its_absence(error.__cause__):
                pytest.skip(_WHY, allow_module_level=True)
            raise


class Skipper:
    def pytest_pycollect_makemodule(self, module_path, parent):
        return _Module.from_parent(parent, path=module_path)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_setup(self):
        return (yield from self._skipping())

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_call(self):
        return (yield from self._skipping())

    def _skipping(self):
        try:
            return (yield)
        except Exception as error:
            if _is_its_absence(error):
                pytest.skip(_WHY)
            raise
