"""Runs a program in a pseudo-terminal, as a person's terminal would. Linux and macOS only."""

import fcntl
import os
import pty
import select
import signal
import struct
import subprocess
import sys
import termios
import time
from contextlib import suppress
from pathlib import Path

DURAK = [sys.executable, "-m", "durak_tui"]


def _take_the_terminal():
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    for number in (signal.SIGHUP, signal.SIGINT):  # `nohup` and `&` leave these ignored.
        signal.signal(number, signal.SIG_DFL)


class Terminal:
    def __init__(self, command, home, **variables):
        self.started = time.perf_counter()
        self.fd, far_end = pty.openpty()
        fcntl.ioctl(far_end, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
        chosen = {"DURAK_TUI_HOME": str(home), "TERM": "xterm-256color", "LC_ALL": "C.UTF-8"}
        process = subprocess.Popen(
            list(map(str, command)),
            env=os.environ | chosen | variables,
            **dict.fromkeys(("stdin", "stdout", "stderr"), far_end),
            start_new_session=True,
            preexec_fn=_take_the_terminal,
        )
        self.pid, process.returncode = process.pid, 0  # It is waited for by its number.
        os.close(far_end)
        self.output = b""

    def read(self, seconds):
        """Whether any output came within `seconds`."""
        with suppress(OSError):
            if select.select([self.fd], [], [], seconds)[0]:
                data = os.read(self.fd, 1 << 16)
                self.output += data
                return bool(data)
        return False

    def wait_for(self, text, seconds=60):
        while text.encode() not in self.output:
            if not self.read(seconds):
                raise TimeoutError(f"{text!r} never came: {self.output[-2000:]!r}")
        return time.perf_counter() - self.started

    def send(self, keys):
        os.write(self.fd, keys.encode())

    def quiet(self, seconds=0.1):
        while self.read(seconds):
            pass
        self.output = b""

    def peak_megabytes(self):
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) / 1024

    def kill(self):
        os.kill(self.pid, signal.SIGKILL)
        os.waitpid(self.pid, 0)
        while self.read(0):
            pass
        os.close(self.fd)
