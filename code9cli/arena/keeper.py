"""Runs one bot on Linux or macOS, and ends it and all that it started when the match lets go.

This file is a program of its own: `keeper.py SOCKET COMMAND...`. It writes two lines to the socket: the error
number of starting the command, and later its exit status. The socket's closing is the order to kill, so the
order is given even when the match itself is killed.
"""

import os
import select
import signal
import sys

if sys.platform != "win32":
    _PR_SET_CHILD_SUBREAPER = 36

    def keep(line: int, command: list[str]) -> None:
        os.set_inheritable(line, False)
        _adopt_orphans()
        woken, waker = os.pipe()
        os.set_blocking(waker, False)
        signal.set_wakeup_fd(waker)
        for number in (signal.SIGCHLD, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, lambda *_: None)
        try:
            restored = (signal.SIGPIPE, signal.SIGXFSZ)
            bot = os.posix_spawnp(command[0], command, os.environ, setpgroup=0, setsigdef=restored)
        except OSError as error:
            _tell(line, error.errno or 1)
            return
        try:
            os.closerange(0, 3)
            _tell(line, 0)
            while line not in select.select([line, woken], [], [])[0]:
                os.read(woken, 4096)
                while (ended := os.waitpid(-1, os.WNOHANG))[0]:
                    if ended[0] == bot:
                        _tell(line, os.waitstatus_to_exitcode(ended[1]))
                        return
        finally:
            _kill(-bot)
            _kill_children()

    def _tell(line: int, number: int) -> None:
        os.write(line, b"%d\n" % number)

    def _adopt_orphans() -> None:
        """On Linux, even a daemon that leaves the bot's process group stays within reach."""
        if sys.platform == "linux":
            try:
                import ctypes
            except ImportError:
                return
            ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)

    def _kill(process: int) -> None:
        try:
            os.kill(process, signal.SIGKILL)
        except OSError:
            return

    def _kill_children() -> None:
        try:
            while True:
                if not os.waitpid(-1, os.WNOHANG)[0]:
                    for child in _children():
                        _kill(child)
                    os.wait()
        except ChildProcessError:
            return

    def _children() -> list[int]:
        listed = os.listdir("/proc") if os.path.isdir("/proc") else []
        return [int(name) for name in listed if name.isdecimal() and _parent_of(name) == os.getpid()]

    def _parent_of(process: str) -> int:
        try:
            with open(f"/proc/{process}/stat", "rb") as status:
                return int(status.read().rpartition(b")")[2].split()[1])
        except (OSError, IndexError):
            return 0

    if __name__ == "__main__":
        keep(int(sys.argv[1]), sys.argv[2:])
