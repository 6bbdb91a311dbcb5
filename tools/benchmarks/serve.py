"""`code9 serve` under a club's load, on Linux's loopback addresses: python tools/benchmarks/serve.py."""

import asyncio
import json
import sys
import time
from contextlib import AsyncExitStack
from itertools import count
from pathlib import Path
from random import Random
from statistics import quantiles
from tempfile import TemporaryDirectory

import httpx
import psutil

import code9cli as c9

sys.path.append(str(Path(__file__).parents[2] / "tests"))
from support import played
from support.served import Server

TABLES, MOVES, GAMES_IN_FOLDER = 10, 40, 10_000
SECONDS_BETWEEN_MOVES = 0.5
_addresses = (f"127.0.0.{number}" for number in count(2))


async def guest(server: Server, stack: AsyncExitStack) -> httpx.AsyncClient:
    """Each has its own address, as a phone would, since the limits count by address."""
    transport = httpx.AsyncHTTPTransport(local_address=next(_addresses), verify=False)
    options = {"base_url": server.url, "headers": {"origin": server.url}, "timeout": 60, "trust_env": False}
    client = await stack.enter_async_context(httpx.AsyncClient(transport=transport, **options))
    await client.get(server.guest_link)
    return client


async def play_at_a_table(server: Server, name: str) -> list[float]:
    """Two play and one watches. Returns each move's seconds from its request until all three have seen it."""
    game, dice = played(name, 2, MOVES), Random(name)
    query = {
        "file": server.save(f"{name}.c9n", c9.deal(name).with_tags(Devices="S=free H=free D=free C=free"))
    }
    async with AsyncExitStack() as stack:
        clients = [await guest(server, stack) for _ in range(3)]
        for client, suit in zip(clients, game.order, strict=False):
            (await client.post("/api/table/take", params=query, json={"suit": suit})).raise_for_status()
        opened = [client.stream("GET", "/api/table/events", params=query) for client in clients]
        streams = [(await stack.enter_async_context(each)).aiter_lines() for each in opened]

        async def seen_by_all(plies: int) -> str:
            for stream in streams:
                async for line in stream:
                    state = json.loads(line.removeprefix("data: ") or "{}")
                    if "moves" in state and len(state["moves"]) >= plies:
                        break
            return state["version"]

        version, seconds = await seen_by_all(0), []
        for ply, move in enumerate(game.moves):
            await asyncio.sleep(dice.uniform(0, 2 * SECONDS_BETWEEN_MOVES))
            began = time.perf_counter()
            if move == "pass":
                break
            body = {"move": move, "seen": version}
            (await clients[ply % 2].post("/api/table/move", params=query, json=body)).raise_for_status()
            version = await seen_by_all(ply + 1)
            seconds.append(time.perf_counter() - began)
    return seconds


async def review_for_ever(server: Server) -> None:
    async with AsyncExitStack() as stack:
        client = await guest(server, stack)
        for number in count():
            file = server.save(f"review-{number}.c9n", played(number, 3))
            (await client.get("/api/review", params={"file": file})).raise_for_status()


def percentile_95(tables: list[list[float]]) -> float:
    return quantiles([seconds for table in tables for seconds in table], n=20)[-1] * 1000


async def moves_under_load(server: Server) -> None:
    idle = percentile_95([await play_at_a_table(server, f"idle-{number}") for number in range(2)])
    reviews = asyncio.create_task(review_for_ever(server))
    busy = percentile_95(await asyncio.gather(*(play_at_a_table(server, f"busy-{n}") for n in range(TABLES))))
    assert not reviews.done(), reviews.exception()
    reviews.cancel()
    print(
        f"a move, 95th percentile: {busy:.0f} ms under load, {busy / idle:.1f} times the idle {idle:.0f} ms"
    )


def home_screen(server: Server) -> None:
    for number in range(GAMES_IN_FOLDER):
        server.save(f"old-{number}.c9n", played(number % 100))
    began = time.perf_counter()
    server.host.get("/").raise_for_status()
    print(f"home screen with {GAMES_IN_FOLDER:,} files: the page in {time.perf_counter() - began:.2f} s")
    for goal, label in (("games", "its first games"), ("isComplete", "all searchable")):
        while not server.host.get("/api/games").json()[goal]:
            pass
        print(f"  {label}: {time.perf_counter() - began:.2f} s")


def memory(server: Server) -> None:
    """After every kind of worker has started."""
    server.host.post("/api/games/deal", json={"seats": [{"kind": "here"}] * 3}).raise_for_status()
    processes = [main := psutil.Process(server.process.pid), *main.children()]
    megabytes = [process.memory_info().rss >> 20 for process in processes]
    print(f"memory: {sum(megabytes)} MB resident, by process {megabytes}")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        running = Server(Path(folder))
        try:
            asyncio.run(moves_under_load(running))
            home_screen(running)
            memory(running)
        finally:
            running.stop()
