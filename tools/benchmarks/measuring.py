"""Runs a whole process and measures it. Needs a POSIX system."""

import os
import resource
import subprocess
import sys
import time
from collections.abc import Sequence
from typing import NamedTuple

CODE9 = [sys.executable, "-P", "-m", "code9cli"]


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    status: int


def measure(command: Sequence[object], memory_cap_megabytes: int = 0, output: str = os.devnull) -> Run:
    """On one core. Call it from a small process: a child's peak memory starts at its parent's."""

    def confine() -> None:
        if hasattr(os, "sched_setaffinity"):
            os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
        if memory_cap_megabytes:
            resource.setrlimit(resource.RLIMIT_AS, (memory_cap_megabytes << 20,) * 2)

    environment = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
    with open(output, "wb") as sink:
        started = time.perf_counter()
        child = subprocess.Popen(
            list(map(str, command)), stdout=sink, stderr=sink, preexec_fn=confine, env=environment
        )
        _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    megabytes = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    return Run(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, megabytes, child.returncode)


def least_seconds(commands: dict[str, list[object]], rounds: int) -> dict[str, float]:
    """Processor time. The commands take turns, and the quickest run counts, since other work only adds."""
    seconds: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(rounds):
        for name, command in commands.items():
            run = measure(command)
            assert run.status == 0, f"{name} failed"
            seconds[name].append(run.cpu_seconds)
    return {name: min(times) for name, times in seconds.items()}
