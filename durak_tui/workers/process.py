"""One running process under asyncio, from its start until nothing of it is left.

The system kills it with this one, so that also happens after a crash or an outright kill.
"""

from __future__ import annotations

import asyncio
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, cast

if sys.platform == "win32":
    import ctypes
    import struct
    from ctypes.wintypes import HANDLE

    _kernel = ctypes.WinDLL("kernel32")
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = HANDLE
    _SET_QUOTA_TERMINATE_AND_RESUME, _EXTENDED_LIMIT_INFORMATION = 0x901, 9
    _CREATE_SUSPENDED, _KILL_ON_JOB_CLOSE = 0x4, 0x2000
    # JOBOBJECT_EXTENDED_LIMIT_INFORMATION, with nothing set but its flags.
    _LIMITS = struct.pack("2qI2NIN2I6Q4N", 0, 0, _KILL_ON_JOB_CLOSE, *[0] * 16)

    class KillWithParent:
        """A job, which Windows kills when its only handle is closed."""

        @staticmethod
        def options(low_priority: bool) -> dict[str, Any]:
            """For Popen. It starts suspended, or its own children might escape the job."""
            flags = _CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP
            return {"creationflags": flags | subprocess.BELOW_NORMAL_PRIORITY_CLASS * low_priority}

        def __init__(self, pid: int) -> None:
            self._job = HANDLE(_kernel.CreateJobObjectW(None, None))
            _kernel.SetInformationJobObject(
                self._job, _EXTENDED_LIMIT_INFORMATION, _LIMITS, len(_LIMITS)
            )
            process = HANDLE(_kernel.OpenProcess(_SET_QUOTA_TERMINATE_AND_RESUME, False, pid))
            _kernel.AssignProcessToJobObject(self._job, process)
            ctypes.WinDLL("ntdll").NtResumeProcess(process)
            _kernel.CloseHandle(process)

        def kill(self) -> None:
            _kernel.TerminateJobObject(self._job, 1)
            _kernel.CloseHandle(self._job)

else:

    class KillWithParent:
        """A shell that kills the group led by `pid` when a pipe that only we hold is closed."""

        @staticmethod
        def options(low_priority: bool) -> dict[str, Any]:
            """For Popen: a group of its own, which Ctrl+C does not reach either."""
            # Linux may share the processor out by session, and niceness then counts only in one.
            return {"process_group": 0} if low_priority else {"start_new_session": True}

        def __init__(self, pid: int) -> None:
            self._group = pid
            self._watcher = subprocess.Popen(
                f"read _; kill -9 -{pid}",
                shell=True,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # Out of reach of Ctrl+C, and of a closing terminal.
            )

        def kill(self) -> None:
            with suppress(OSError):  # They have all exited.
                os.killpg(self._group, signal.SIGKILL)
            self._watcher.kill()
            self._watcher.communicate()


MAX_ANSWER_BYTES = 64 * 1024
_NICENESS = 10


def own_module(module: str, *arguments: str) -> list[str]:
    """The command for one of our modules. -P keeps the current folder off the import path."""
    return [sys.executable, "-P", "-m", module, *arguments]


class Process(asyncio.SubprocessProtocol):
    """It dies, with the processes that it started, at `stop`, with the event loop, or with us.

    This is a protocol because `asyncio.subprocess.Process.wait` also waits for the pipes to
    close, which a flooding bot or a stray grandchild can put off for ever.
    """

    _input: asyncio.WriteTransport
    _keeper: asyncio.Task[None]

    def __init__(self, longest_line: int) -> None:
        self.output = asyncio.StreamReader(longest_line)
        self._exited, self._unwanted = asyncio.Event(), asyncio.Event()

    @staticmethod
    async def start(
        command: Sequence[str],
        longest_line: int = MAX_ANSWER_BYTES,
        *,
        quiet: bool,
        low_priority: bool = False,
    ) -> Process:
        """Raises OSError. A `quiet` process's standard error is dropped."""
        transport, process = await asyncio.get_running_loop().subprocess_exec(
            lambda: Process(longest_line),
            *command,
            stderr=subprocess.DEVNULL if quiet else None,
            **KillWithParent.options(low_priority),
        )
        if low_priority and sys.platform != "win32":
            with suppress(OSError):  # It has exited, or our own priority is lower still.
                os.setpriority(os.PRIO_PROCESS, transport.get_pid(), _NICENESS)
        process._input = cast(asyncio.WriteTransport, transport.get_pipe_transport(0))
        process.output.set_transport(cast(asyncio.ReadTransport, transport.get_pipe_transport(1)))
        process._keeper = asyncio.create_task(
            process._keep(transport, KillWithParent(transport.get_pid()))
        )
        return process

    def send(self, line: bytes) -> None:
        """Never waits. What a process does not live to read is dropped."""
        if not self._input.is_closing():
            self._input.write(line + b"\n")

    async def stop(self, grace: float = 0) -> None:
        """Kill it, after `grace` seconds in which to exit by itself at the end of its input."""
        try:
            if grace:
                self._input.close()
                with suppress(TimeoutError):
                    async with asyncio.timeout(grace):
                        await self._exited.wait()
        finally:
            self._unwanted.set()
        await asyncio.wait([self._keeper])

    async def _keep(self, transport: asyncio.SubprocessTransport, killer: KillWithParent) -> None:
        """A task, so that a closing event loop cancels it and waits for it to clear up."""
        try:
            await self._unwanted.wait()
        finally:
            killer.kill()
            while not self._exited.is_set():
                with suppress(asyncio.CancelledError):  # It takes a moment, and must be finished.
                    await self._exited.wait()
            transport.close()

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        self.output.feed_data(data)

    def pipe_connection_lost(self, fd: int, exc: Exception | None) -> None:
        if fd == 1:
            self.output.feed_eof()

    def process_exited(self) -> None:
        self._exited.set()

    def connection_lost(self, exc: Exception | None) -> None:
        self._unwanted.set()  # At once, before the system gives its number to another process.
