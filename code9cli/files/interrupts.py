"""Holds back Ctrl-C and a closing terminal for the moment that it takes to write something whole."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def uninterrupted() -> Iterator[None]:
    """A signal takes effect when the block ends. Sent twice it acts at once, in case the block is stuck."""
    held: list[int] = []

    def hold(number: int, _: object) -> None:
        if number != getattr(signal, "SIGHUP", None) and number in held:
            raise KeyboardInterrupt
        held.append(number)

    is_main = threading.current_thread() is threading.main_thread()
    handlers = {number: signal.signal(number, hold) for number in ENDING_SIGNALS if is_main}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for number in held:
            signal.raise_signal(number)
