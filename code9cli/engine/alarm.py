"""The clock of a search. It stays plain Python: entering it is what lets a compiled loop see Ctrl-C."""

from collections.abc import Callable

Clock = Callable[[], float]


def make_alarm(clock: Clock, deadline: float | None) -> Callable[[], bool]:
    def has_rung() -> bool:
        return deadline is not None and clock() >= deadline

    return has_rung
