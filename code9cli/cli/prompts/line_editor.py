"""The prompt on a terminal, where Tab goes through the legal moves."""

import asyncio
import signal
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from prompt_toolkit import Application, PromptSession
from prompt_toolkit.buffer import CompletionState
from prompt_toolkit.completion import Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.shortcuts import CompleteStyle

from code9cli.cli import output
from code9cli.cli.failure import Terminated
from code9cli.files.interrupts import ENDING_SIGNALS
from code9cli.view.safe_text import visible

_POLL_SECONDS = 0.25


class MoveCompleter(Completer):
    """Offers the legal moves and, once something is typed, the commands too."""

    def __init__(self) -> None:
        self.moves: Sequence[str] = ()
        self.commands: Sequence[str] = ()

    def get_completions(self, document: Document, _: object = None) -> Iterator[Completion]:
        typed = document.text_before_cursor
        for word in (*self.moves, *self.commands) if typed.strip() else self.moves:
            if word.lower().startswith(typed.lstrip().lower()):
                yield Completion(word, -len(typed))

    def complete(self, event: KeyPressEvent) -> None:
        """The stock Tab works in the background, and so misses when it comes straight after other keys."""
        buffer = event.current_buffer
        if not (buffer.complete_state and buffer.complete_state.completions):
            offers = list(self.get_completions(buffer.document))
            buffer.complete_state = CompletionState(buffer.document, offers) if offers else None
        buffer.complete_next()


class LineEditor:
    def __init__(self, is_stale: Callable[[], bool]) -> None:
        self._is_stale, self._completer = is_stale, MoveCompleter()
        keys = KeyBindings()
        keys.add("tab")(self._completer.complete)
        self._session: PromptSession[str] = PromptSession(
            completer=self._completer,
            complete_style=CompleteStyle.MULTI_COLUMN,
            reserve_space_for_menu=2,
            key_bindings=keys,
            erase_when_done=True,
        )

    def ask(self, prompt: str, moves: Sequence[str], commands: Sequence[str]) -> str:
        self._completer.moves, self._completer.commands = moves, commands
        with ending_on_sigterm(self._session.app):
            line = self._session.prompt(prompt, pre_run=self._start_polling)
        if line.strip():
            output.write_for_people(f"{prompt}{visible(line[:200])}\n")
        return line.strip()

    def _start_polling(self) -> None:
        self._session.app.create_background_task(self._poll())

    async def _poll(self) -> None:
        app = self._session.app
        while not app.is_done:
            if not app.current_buffer.text and self._is_stale():
                app.exit(result="")
            await asyncio.sleep(_POLL_SECONDS)


@contextmanager
def ending_on_sigterm(app: Application[Any]) -> Iterator[None]:
    """The application has to end by itself, or it would not put the terminal back.

    SIGHUP is treated alike, since an exception in the middle of asyncio's own code can leave it hanging.
    """

    def terminate(number: int, frame: object) -> None:
        received.append(number)
        if number != signal.SIGTERM:
            before[number] = signal.SIG_IGN  # a closing terminal sends it twice
            signal.signal(number, signal.SIG_IGN)
        if not (app.is_running and app.loop):
            raise Terminated(number)
        app.loop.call_soon_threadsafe(end_with, app, Terminated(number))

    received: list[int] = []
    before: dict[int, Any] = {}
    for number in ENDING_SIGNALS:
        if number != signal.SIGINT and signal.getsignal(number) != signal.SIG_IGN:
            before[number] = signal.signal(number, terminate)
    try:
        yield
    except (OSError, EOFError):
        if received:  # and the terminal is gone
            raise Terminated(received[0]) from None
        raise
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)


def end_with(app: Application[Any], error: BaseException) -> None:
    if app.is_running and not app.is_done:
        app.exit(exception=error)
