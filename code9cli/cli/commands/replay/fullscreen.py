"""Runs the replay viewer on the terminal, with prompt_toolkit."""

import asyncio
import os
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING

from prompt_toolkit import Application
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.input import Input, create_input
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import (
    BufferControl,
    ConditionalContainer,
    FormattedTextControl,
    HSplit,
    Layout,
    Window,
)
from prompt_toolkit.layout.processors import BeforeInput
from prompt_toolkit.output import ColorDepth, create_output
from rich.console import Console
from rich.style import Style

from code9cli.cli.prompts.line_editor import MoveCompleter, end_with, ending_on_sigterm
from code9cli.play.live_analysis import LiveAnalysis
from code9cli.view.terminal.position import prompt_text
from code9cli.view.terminal.theme import Theme
from code9cli.view.terminal.viewer.keys import ACTIONS, WHILE_TYPING
from code9cli.view.terminal.viewer.viewer import Viewer

if TYPE_CHECKING:
    from code9cli.cli.commands.replay.trying import TrialPrompt
    from code9cli.play.saved_game import SavedGame
    from code9cli.record.record import Edit

    Change = Callable[[int, Edit], SavedGame]

_POLL_SECONDS = 0.1
_MAX_WORD_LENGTH = 1000
"""Only a heap of accents makes a word so long, and prompt_toolkit takes quadratic time over one."""


def run_viewer(viewer: Viewer, console: Console, change: "Change") -> None:
    """Returns when it is closed, and raises KeyboardInterrupt on Ctrl-C. The terminal is left as it was."""
    with ExitStack() as stack, suppress(EOFError):
        _Screen(viewer, console, _keyboard(stack), change).run()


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
    return " ".join([*colours, *(name for name in ("bold", "reverse") if getattr(style, name))])


class _Screen:
    def __init__(self, viewer: Viewer, console: Console, keyboard: Input, change: "Change") -> None:
        self._viewer, self._theme = viewer, Theme.of(console)
        self._stepped_at = time.monotonic()
        self._change = change
        self._trying: TrialPrompt | None = None
        self._completer = MoveCompleter()
        self._line = Buffer(completer=self._completer, accept_handler=self._enter, multiline=False)
        is_trying = Condition(lambda: self._trying is not None)
        self._picture = Window(FormattedTextControl(self._fragments, show_cursor=False, focusable=True))
        prompt = Window(BufferControl(self._line, [BeforeInput(self._prompt)]), height=1)
        bindings = KeyBindings()
        bindings.add("tab", filter=is_trying)(self._completer.complete)
        for key in ("escape", "c-d"):
            bindings.add(key, filter=is_trying, eager=True)(lambda _: self._submit("drop"))
        for action, keys in ACTIONS.items():
            for key in keys:
                bindings.add(key, eager=True, filter=~is_trying)(partial(self._press, action))
        # With text at the prompt, these keys keep their usual work of editing it.
        is_prompt_empty = is_trying & Condition(lambda: not self._line.text)
        for key, action in WHILE_TYPING.items():
            bindings.add(key, eager=True, filter=is_prompt_empty)(partial(self._press, action))
        for key in ("c-c", "<sigint>"):
            bindings.add(key)(lambda _: end_with(self._app, KeyboardInterrupt()))
        bindings.add("c-z")(lambda event: event.app.suspend_to_background())
        bindings.add("c-l")(lambda event: event.app.renderer.clear())
        few_colours = ColorDepth.DEPTH_1_BIT if console.no_color else ColorDepth.DEPTH_4_BIT
        self._app: Application[None] = Application(
            Layout(HSplit([self._picture, ConditionalContainer(prompt, is_trying)])),
            key_bindings=bindings,
            full_screen=True,
            color_depth=ColorDepth.DEPTH_8_BIT if self._theme.has_colours else few_colours,
            input=keyboard,
            output=create_output(sys.stdout),
        )
        self._app.ttimeoutlen = 0.1
        viewer.latest_analysis = LiveAnalysis(self._app.invalidate).latest

    def run(self) -> None:
        with ending_on_sigterm(self._app):
            self._app.run(pre_run=self._start_timer)

    def _start_timer(self) -> None:
        self._app.create_background_task(self._run_timer())

    def _press(self, action: str, _: KeyPressEvent) -> None:
        self._viewer.act(action)
        self._stepped_at = time.monotonic()
        if self._viewer.is_closed:
            self._app.exit()
        elif action == "try" and (game := self._viewer.game_so_far()):
            from code9cli.cli.commands.replay.trying import TrialPrompt  # this loads the engine

            self._trying = TrialPrompt(game, self._viewer, self._change, self._app.invalidate)
            self._submit("")

    def _enter(self, line: Buffer) -> bool:
        self._submit(line.text.strip())
        return False

    def _submit(self, line: str) -> None:
        if self._trying:
            self._trying.enter(line)
            self._completer.moves = self._trying.trial.record.position.legal_moves()
            self._completer.commands = self._trying.command_words
            if self._trying.is_over:
                self._trying = None
                self._line.reset()
        self._app.layout.focus(self._line if self._trying else self._picture)

    def _prompt(self) -> str:
        return prompt_text(self._trying.trial.record, self._theme) if self._trying else ""

    async def _run_timer(self) -> None:
        """Steps autoplay, and shows a game that was still being read when it was asked for."""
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
        viewer, theme = self._viewer, replace(self._theme, width=size.columns, height=size.rows)
        for row in (
            viewer.trial_rows(self._trying.trial.with_verdicts(), theme)
            if self._trying
            else viewer.rows(theme)
        ):
            fragments += [(_style_text(style), text[:_MAX_WORD_LENGTH]) for text, style, _ in row]
            fragments.append(("", "\n"))
        return fragments[:-1]
