"""Runs the replay viewer on the terminal, with prompt_toolkit."""

import asyncio
import os
import sys
import time
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import cache, partial

from prompt_toolkit import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.input import Input, create_input
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
from prompt_toolkit.output import ColorDepth, create_output
from rich.console import Console
from rich.style import Style

from code9cli.cli.line_editor import end_with, ending_on_sigterm
from code9cli.view.terminal.theme import Theme
from code9cli.view.terminal.viewer.keys import ACTIONS
from code9cli.view.terminal.viewer.viewer import Viewer

_POLL_SECONDS = 0.1
_MOST_CHARACTERS = 1000
"""Only a heap of accents makes a word so long, and prompt_toolkit takes quadratic time over one."""


def run_viewer(viewer: Viewer, console: Console) -> None:
    """Returns when it is closed, and raises KeyboardInterrupt on Ctrl-C. The terminal is left as it was."""
    with ExitStack() as stack, suppress(EOFError):
        _Session(viewer, console, _keyboard(stack)).run()


def _keyboard(stack: ExitStack) -> Input:
    if sys.platform != "win32" and not (sys.stdin and sys.stdin.isatty()):
        # The record came by pipe. The device is opened by its own name, as macOS can't poll /dev/tty.
        with suppress(OSError):
            return create_input(stack.enter_context(open(os.ttyname(sys.stdout.fileno()))))
    return create_input(always_prefer_tty=True)


@cache
def _style_text(style: Style | None) -> str:
    if not style:
        return ""
    colours = [
        f"{part}:{colour.get_truecolor().hex}"
        for part, colour in (("fg", style.color), ("bg", style.bgcolor))
        if colour
    ]
    return " ".join([*colours, "bold" * bool(style.bold), "reverse" * bool(style.reverse)])


class _Session:
    def __init__(self, viewer: Viewer, console: Console, keyboard: Input) -> None:
        self._viewer, self._theme = viewer, Theme.of(console)
        self._stepped_at = time.monotonic()
        bindings = KeyBindings()
        for action, keys in ACTIONS.items():
            for key in keys:
                bindings.add(key, eager=True)(partial(self._press, action))
        for key in ("c-c", "<sigint>"):
            bindings.add(key)(lambda _: end_with(self._app, KeyboardInterrupt()))
        bindings.add("c-z")(lambda event: event.app.suspend_to_background())
        bindings.add("c-l")(lambda event: event.app.renderer.clear())
        few_colours = ColorDepth.DEPTH_1_BIT if console.no_color else ColorDepth.DEPTH_4_BIT
        self._app: Application[None] = Application(
            Layout(Window(FormattedTextControl(self._fragments, show_cursor=False))),
            key_bindings=bindings,
            full_screen=True,
            color_depth=ColorDepth.DEPTH_8_BIT if self._theme.has_colours else few_colours,
            input=keyboard,
            output=create_output(sys.stdout),
        )
        self._app.ttimeoutlen = 0.1

    def run(self) -> None:
        with ending_on_sigterm(self._app):
            self._app.run(pre_run=self._start_clock)

    def _start_clock(self) -> None:
        self._app.create_background_task(self._keep_time())

    def _press(self, action: str, _: KeyPressEvent) -> None:
        self._viewer.act(action)
        self._stepped_at = time.monotonic()
        if self._viewer.is_closed:
            self._app.exit()

    async def _keep_time(self) -> None:
        """Plays on, and takes in a game that was waited for."""
        viewer = self._viewer
        while True:
            due = self._stepped_at + viewer.pace - time.monotonic() if viewer.is_playing else _POLL_SECONDS
            await asyncio.sleep(min(due, _POLL_SECONDS))
            if viewer.is_playing and time.monotonic() >= self._stepped_at + viewer.pace:
                self._stepped_at = time.monotonic()
                viewer.tick()
                self._app.invalidate()
            if viewer.poll():
                self._app.invalidate()

    def _fragments(self) -> StyleAndTextTuples:
        size = self._app.output.get_size()
        fragments: StyleAndTextTuples = []
        for row in self._viewer.rows(replace(self._theme, width=size.columns, height=size.rows)):
            fragments += [(_style_text(style), text[:_MOST_CHARACTERS]) for text, style, _ in row]
            fragments.append(("", "\n"))
        return fragments[:-1]
