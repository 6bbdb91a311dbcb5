"""Starts a program so that it can be ended together with every process that it starts."""

import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

_PIPES: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | {"bufsize": 0}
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

    class Family:
        """A job object, which Windows itself ends if we are killed. Raises OSError."""

        def __init__(self, command: Sequence[str]) -> None:
            flags = _CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP
            program = shutil.which(command[0]) or command[0]
            self.process = subprocess.Popen([program, *command[1:]], creationflags=flags, **_PIPES)
            self._kernel = ctypes.WinDLL("kernel32")
            self._kernel.CreateJobObjectW.restype = c_void_p
            self._job = c_void_p(self._kernel.CreateJobObjectW(None, None))
            limits = _Limits(flags=_KILL_ON_JOB_CLOSE)
            self._kernel.SetInformationJobObject(
                self._job, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
            )
            handle = c_void_p(self.process._handle)  # type: ignore[attr-defined]
            self._kernel.AssignProcessToJobObject(self._job, handle)
            ctypes.WinDLL("ntdll").NtResumeProcess(handle)

        def kill(self) -> int | None:
            """Returns the exit status, if the program had ended by itself."""
            status = self.process.poll()
            job, self._job = self._job, c_void_p()
            if job:
                self._kernel.CloseHandle(job)
            self.process.kill()
            with suppress(subprocess.TimeoutExpired):
                self.process.wait(_SECONDS_TO_DIE)
            return status

else:
    import socket

    _KEEPER = os.path.join(os.path.dirname(__file__), "keeper.py")

    class Family:
        """`process` is the keeper, which hands its pipes to the program and ends with it. Raises OSError."""

        def __init__(self, command: Sequence[str]) -> None:
            self._line, theirs = socket.socketpair()
            with theirs:
                program = shutil.which(command[0]) or command[0]
                self.process = subprocess.Popen(
                    [sys.executable, "-I", "-S", _KEEPER, str(theirs.fileno()), program, *command[1:]],
                    pass_fds=[theirs.fileno()],
                    start_new_session=True,
                    **_PIPES,
                )
            if error := self._hear():
                self.process.communicate()
                self._line.close()
                raise OSError(error, os.strerror(error))

        def kill(self) -> int | None:
            """Returns the exit status, if the program had ended by itself."""
            with suppress(OSError):
                self._line.shutdown(socket.SHUT_WR)
            with self._line, suppress(OSError, subprocess.TimeoutExpired):
                self.process.wait(_SECONDS_TO_DIE)
                return self._hear()
            return None

        def _hear(self) -> int | None:
            digits = b""
            while (byte := self._line.recv(1)) not in (b"", b"\n"):
                digits += byte
            return int(digits) if digits else None
