"""Measures the engine's strength and speed. Run it on the compiled build.

greedy   against greedy in every other seat, at --milliseconds a move
nodes    with ten times --nodes, against --nodes in every other seat
counting against the same search when it only counts the races, at --milliseconds a move
speed    nodes a second with each evaluation, and how closely a search keeps to its time
"""

import argparse
from random import Random
from time import process_time

from engine_games import engine_player, greedy_player, match, rotations

from code9cli.engine.engine import Engine


def speed(engine: Engine, players: int, seconds: float) -> str:
    nodes, times = 0, []
    for deal in range(3):
        start = next(rotations(deal, players))
        moves: list[int] = []
        while len(moves) < 40:
            began = process_time()
            found = engine.analyse(start, moves, seconds=seconds)
            times.append(process_time() - began)
            nodes += found.nodes
            if found.win is not None or found.best is None:
                break
            moves.append(found.best)
    return f"{nodes / sum(times) / 1e6:.2f} million nodes a second, longest move {max(times) * 1000:.1f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("trial", choices=("greedy", "nodes", "counting", "speed"))
    parser.add_argument("--players", type=int, nargs="+", choices=(2, 3, 4), default=(2, 3, 4))
    parser.add_argument("--deals", type=int, default=300)
    parser.add_argument("--milliseconds", type=float, default=50)
    parser.add_argument("--nodes", type=int, default=500)
    options = parser.parse_args()
    seconds, dice = options.milliseconds / 1000, Random(0)
    sides = {
        "greedy": (lambda: engine_player(seconds=seconds), lambda: greedy_player(dice)),
        "nodes": (lambda: engine_player(10 * options.nodes), lambda: engine_player(options.nodes)),
        "counting": (
            lambda: engine_player(None, seconds),
            lambda: engine_player(None, seconds, fitted=False),
        ),
    }
    for players in options.players:
        if options.trial == "speed":
            engines = {"fitted": Engine(process_time), "counting": Engine(process_time, lambda _: None)}
            for name, engine in engines.items():
                print(f"{players} players, {name}: {speed(engine, players, seconds)}")
        else:
            print(f"{players} players: {match(players, options.deals, *sides[options.trial])}", flush=True)


if __name__ == "__main__":
    main()
