"""A child process that answers a line with a line, and can be killed at any moment."""

import atexit
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from enum import Enum, auto

MAX_ANSWER_BYTES = 64 * 1024


class Failure(Enum):
    CANNOT_START = auto()
    LATE = auto()
    EXITED = auto()
    FLOODED = auto()
    MALFORMED = auto()
    ILLEGAL = auto()


class ChildError(Exception):
    def __init__(self, name: str, failure: Failure, detail: str = "") -> None:
        super().__init__(name, failure, detail)
        self.name, self.failure, self.detail = name, failure, detail


def own_module(module: str, *arguments: str) -> list[str]:
    """The command for one of our modules. -P keeps the current folder off the import path."""
    return [sys.executable, "-P", "-m", module, *arguments]


class Child:
    """Starts when first needed, and again after a failure. Any thread may ask or close."""

    def __init__(self, name: str, command: list[str] | str, *, quiet: bool = False) -> None:
        """A `quiet` child's standard error is dropped, as it would write over the screen."""
        self.name, self._command, self._quiet = name, command, quiet
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False
        self._asking, self._changing = threading.Lock(), threading.RLock()
        atexit.register(self.close)

    def start(self) -> subprocess.Popen[bytes]:
        with self._changing:
            if self._closed:
                raise ChildError(self.name, Failure.EXITED)
            try:
                self._process = self._process or subprocess.Popen(
                    self._command,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.DEVNULL if self._quiet else None,
                    start_new_session=True,  # So that its own children can be killed with it.
                )
            except OSError as error:
                raise ChildError(self.name, Failure.CANNOT_START, error.strerror or "") from None
            return self._process

    def ask(self, request: bytes, timeout: float | None = None) -> bytes:
        with self._asking:
            process, answers = self.start(), list[bytes]()
            # On a thread of its own, since writing can block as well as reading.
            exchange = threading.Thread(
                target=_exchange, args=(process, request, answers), daemon=True
            )
            exchange.start()
            exchange.join(timeout)
            if not answers:
                raise self.fail(Failure.LATE, f"{timeout:g}")
            if len(answers[0]) > MAX_ANSWER_BYTES:
                raise self.fail(Failure.FLOODED)
            if not answers[0]:
                raise self.fail(Failure.EXITED)
            return answers[0]

    def fail(self, failure: Failure, detail: str = "") -> ChildError:
        """Stop a child that has gone wrong, and return the error to raise."""
        self._kill()
        return ChildError(self.name, failure, detail)

    def close(self, grace: float = 0) -> None:
        """Stop it for good, after `grace` seconds to exit by itself on the end of its input."""
        self._closed = True
        atexit.unregister(self.close)
        if grace and (process := self._process) and process.stdin and not self._asking.locked():
            with suppress(OSError, subprocess.TimeoutExpired):
                process.stdin.close()
                process.wait(grace)
        self._kill()

    def _kill(self) -> None:
        with self._changing:
            process, self._process = self._process, None
        if process is None:
            return
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
        else:
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()


def _exchange(process: subprocess.Popen[bytes], request: bytes, answers: list[bytes]) -> None:
    answer = b""
    assert process.stdin and process.stdout
    try:
        process.stdin.write(request + b"\n")
        process.stdin.flush()
    except (OSError, ValueError):
        with suppress(OSError):  # Or what was not sent would fail again, aloud, at exit.
            process.stdin.close()
    with suppress(OSError, ValueError):
        answer = process.stdout.readline(MAX_ANSWER_BYTES + 1)
    answers.append(answer)
