"""Drives a command in a real pseudo-terminal, and reads the screen as a person would.

with Terminal("code9 replay game.c9n", cwd=tmp_path) as terminal:
    terminal.wait_for("Ply 0")
    terminal.send(RIGHT, "q")
    assert terminal.wait_for_exit() == 0
"""

import shlex
import sys
import time

import pytest

from support import CODE9, environment

if sys.platform == "win32":
    pytest.skip("needs a POSIX pseudo-terminal", allow_module_level=True)

import termios

import pexpect
import pyte

UP, DOWN, RIGHT, LEFT, HOME, END = (f"\x1b[{letter}" for letter in "ABCDHF")
PAGE_UP, PAGE_DOWN = "\x1b[5~", "\x1b[6~"
ENTER, TAB, ESCAPE, BACKSPACE, CTRL_C, CTRL_D = "\r", "\t", "\x1b", "\x7f", "\x03", "\x04"
_PATIENCE = 30


class Terminal:
    """`command` is a line for bash, in which `code9` is the build under test. `env` adds variables."""

    def __init__(self, command, cwd=None, columns=80, lines=24, **env):
        self.screen = pyte.Screen(columns, lines)
        self.raw = b""
        self._stream = pyte.ByteStream(self.screen)
        script = f'code9() {{ {shlex.join(CODE9)} "$@"; }}; set -o pipefail; {command}'
        self.child = pexpect.spawn(
            "bash", ["-c", script], cwd=cwd, env=environment(**env), dimensions=(lines, columns)
        )
        self.child.delaybeforesend = None
        self.child.ptyproc.delayafterclose = 0.01
        # Programs ask a terminal where its cursor is, and wait for the answer.
        self.screen.write_process_input = self.child.send

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.child.close(force=True)

    @property
    def lines(self):
        return [line.rstrip() for line in self.screen.display]

    @property
    def text(self):
        return "\n".join(self.lines).rstrip() + "\n"

    @property
    def is_restored(self):
        """Whether the shell would get back its own screen, a cursor, and echoed, line-by-line input."""
        wanted = termios.ECHO | termios.ICANON | termios.ISIG
        is_cooked = termios.tcgetattr(self.child.child_fd)[3] & wanted == wanted
        has_own_screen = self.raw.rfind(b"\x1b[?1049h") <= self.raw.rfind(b"\x1b[?1049l")
        return is_cooked and has_own_screen and not self.screen.cursor.hidden

    def send(self, *keys):
        """Types the keys all at once, faster than any person."""
        self.child.send("".join(keys))

    def resize(self, columns, lines):
        self.screen.resize(lines, columns)
        self.child.setwinsize(lines, columns)

    def _read(self, timeout):
        """Whether anything came. Raises `pexpect.EOF` once the command has ended."""
        try:
            data = self.child.read_nonblocking(1 << 16, timeout)
        except pexpect.TIMEOUT:
            return False
        self.raw += data
        self._stream.feed(data)
        return True

    def wait_for(self, wanted):
        """Waits until the screen holds a text, or satisfies a function of its text. Returns the screen."""
        holds = wanted if callable(wanted) else lambda text: wanted in text
        deadline = time.monotonic() + _PATIENCE
        try:
            while not holds(self.text):
                assert time.monotonic() < deadline, f"{wanted!r} never came:\n{self.text}"
                self._read(0.1)
            for _ in range(20):  # the rest of the frame
                if not self._read(0.02):
                    break
        except pexpect.EOF:
            assert holds(self.text), f"the command ended without {wanted!r}:\n{self.text}"
        return self.text

    def wait_for_exit(self):
        """The exit status as a shell would give it."""
        deadline = time.monotonic() + _PATIENCE
        try:
            while True:
                assert time.monotonic() < deadline, f"the command did not end:\n{self.text}"
                self._read(0.1)
        except pexpect.EOF:
            self.child.wait()
        return 128 + self.child.signalstatus if self.child.signalstatus else self.child.exitstatus
