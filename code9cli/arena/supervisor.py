"""Starts a program so that it can be ended together with every process that it starts.

Run a `Supervisor`'s `command` with its `options`, and have it `adopt` the process. Any thread may `kill`.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

_SECONDS_TO_DIE = 5

if sys.platform == "win32":
    import ctypes
    from ctypes import c_void_p

    _CREATE_SUSPENDED = 0x4
    _KILL_ON_JOB_CLOSE = 0x2000
    _EXTENDED_LIMITS = 9

    class _Limits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

        _fields_ = (
            ("times", ctypes.c_int64 * 2),
            ("flags", ctypes.c_uint32),
            ("working_set", ctypes.c_size_t * 2),
            ("processes", ctypes.c_uint32),
            ("affinity", ctypes.c_size_t),
            ("classes", ctypes.c_uint32 * 2),
            ("io", ctypes.c_uint64 * 6),
            ("memory", ctypes.c_size_t * 4),
        )

    class Supervisor:
        """A job object, which Windows itself ends if we are killed."""

        def __init__(self, command: Sequence[str]) -> None:
            self.command = [shutil.which(command[0]) or command[0], *command[1:]]
            self.options: dict[str, Any] = {
                "creationflags": _CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP
            }
            self._kernel = ctypes.WinDLL("kernel32")
            self._kernel.CreateJobObjectW.restype = c_void_p

        def adopt(self, process: "subprocess.Popen[bytes]") -> None:
            self._process = process
            self._job = c_void_p(self._kernel.CreateJobObjectW(None, None))
            limits = _Limits(flags=_KILL_ON_JOB_CLOSE)
            self._kernel.SetInformationJobObject(
                self._job, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
            )
            handle = c_void_p(process._handle)  # type: ignore[attr-defined]
            self._kernel.AssignProcessToJobObject(self._job, handle)
            ctypes.WinDLL("ntdll").NtResumeProcess(handle)

        def kill(self) -> int | None:
            """Returns the exit status, if the program had ended by itself."""
            status = self._process.poll()
            job, self._job = self._job, c_void_p()
            if job:
                self._kernel.CloseHandle(job)
            self._process.kill()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(_SECONDS_TO_DIE)
            return status

else:
    import socket

    _KEEPER = os.path.join(os.path.dirname(__file__), "keeper.py")

    class Supervisor:
        """Has the program started by keeper.py, which hands it its pipes and ends with it."""

        def __init__(self, command: Sequence[str]) -> None:
            self._line, self._theirs = socket.socketpair()
            program, line = shutil.which(command[0]) or command[0], self._theirs.fileno()
            self.command = [sys.executable, "-I", "-S", _KEEPER, str(line), program, *command[1:]]
            self.options: dict[str, Any] = {"pass_fds": [line], "start_new_session": True}

        def adopt(self, process: "subprocess.Popen[bytes]") -> None:
            """Raises OSError if the program could not be started."""
            self._theirs.close()
            if error := self._hear():
                raise OSError(error, os.strerror(error))

        def kill(self) -> int | None:
            """Returns the exit status, if the program had ended by itself."""
            with self._line, suppress(OSError):
                self._line.settimeout(_SECONDS_TO_DIE)
                self._line.shutdown(socket.SHUT_WR)
                status = self._hear()
                self._line.recv(1)  # returns once the keeper is done
                return status
            return None

        def _hear(self) -> int | None:
            digits = b""
            while (byte := self._line.recv(1)) not in (b"", b"\n"):
                digits += byte
            return int(digits) if digits else None
