"""A large club's season, served and by commands: python tools/benchmarks/season.py.

A tap is set beside `code9 stats` on the same folder, which reads the whole season once.
"""

import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from threading import Event, Thread

import psutil
from measuring import CODE9, measure

sys.path.append(str(Path(__file__).parents[2] / "tests"))
from support.seasons import write_season
from support.served import Server

PEOPLE = [f"Player {number}" for number in range(200)]
EVENINGS, PHONES, WALLS = 40, 45, 5
POLL_SECONDS, IDLE_SECONDS = 2, 10


def keep_polling(client, url: str, delay: float, stop: Event) -> None:
    """As an open page does."""
    seen = ""
    while not stop.wait(delay):
        seen = client.get(url, params={"seen": seen}).raise_for_status().json().get("version", seen)
        delay = POLL_SECONDS


def cpu_seconds(server: Server) -> float:
    main = psutil.Process(server.process.pid)
    return sum(sum(each.cpu_times()[:2]) for each in (main, *main.children()))


def time_taps(server: Server, whole_season: float) -> None:
    state = server.host.get("/api/club").json()

    def tap(label: str, times: int, action: str, body: Callable[[int], object]) -> None:
        nonlocal state
        waits, costs = [], []
        for number in range(times):
            began, used = time.perf_counter(), cpu_seconds(server)
            state = server.host.post(f"/api/club/{action}", json=body(number)).raise_for_status().json()
            waits.append(time.perf_counter() - began)
            costs.append(cpu_seconds(server) - used)
            time.sleep(0.7)
        print(
            f"{label}: answered in {median(waits):.3f} s, at worst {max(waits):.3f} s; "
            f"{median(costs):.3f} s of CPU, {median(costs) / whole_season:.2f} of stats"
        )

    tap(
        "a result",
        15,
        "result",
        lambda at: {"seen": state["rounds"][0]["tables"][at]["version"], "result": "draw"},
    )
    tap("a tick", 10, "attend", lambda at: {"names": [PEOPLE[0]], "is_here": bool(at % 2)})
    tap("seating a round", 5, "seat", lambda at: {"date": state["tonight"], "number": state["nextRound"]})
    tap("a rename", 1, "rename", lambda at: {"name": PEOPLE[at], "new_name": f"Renamed {at}"})


def serve_a_season(folder: Path) -> None:
    whole_season = measure([*CODE9, "stats", folder, "--evening", "all", "--format", "csv"]).cpu_seconds
    print(f"stats on {EVENINGS} evenings of {len(PEOPLE)}: {whole_season:.2f} s of CPU")
    server, stop = Server(folder), Event()
    urls = ["/api/club"] * PHONES + ["/api/club/wall"] * WALLS
    pages = [
        Thread(target=keep_polling, args=(server.guest(), url, at * POLL_SECONDS / len(urls), stop))
        for at, url in enumerate(urls)
    ]
    try:
        server.host.get("/api/club")
        for page in pages:
            page.start()
        time.sleep(2 * POLL_SECONDS)
        used = cpu_seconds(server)
        time.sleep(IDLE_SECONDS)
        print(f"{len(pages)} idle pages: {(cpu_seconds(server) - used) / IDLE_SECONDS:.1%} of a core")
        time_taps(server, whole_season)
    finally:
        stop.set()
        for page in filter(Thread.is_alive, pages):
            page.join()
        server.stop()


def growth(small: Path, large: Path) -> None:
    for command in (
        ["pair"],
        ["stats", "--format", "csv"],
        ["stats", "--evening", "last", "--format", "csv"],
    ):
        runs = [measure([*CODE9, *command, folder]) for folder in (small, large)]
        assert not any(run.status for run in runs)
        first, second = (run.cpu_seconds for run in runs)
        print(f"{' '.join(command)}: {first:.2f} s of CPU, and {second:.2f} s for four times the games")


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        os.environ["CODE9_HOME"] = temporary
        seasons = [Path(temporary, "usual"), Path(temporary, "longer")]
        for path, evenings in zip(seasons, (EVENINGS, 4 * EVENINGS), strict=True):
            path.mkdir()
            write_season(path, PEOPLE, evenings)
        growth(*seasons)
        serve_a_season(seasons[0])
