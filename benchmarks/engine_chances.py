"""Compares the scores that the engine predicts in its own games with what the players then get.

Every player's score in every position counts once. Run it on the compiled build.
"""

import argparse

import numpy as np
from engine_games import play, rotations
from numpy.typing import NDArray

from code9cli.engine.engine import WHOLE, Engine
from code9cli.game.board import Board


def forecasts(start: Board, nodes: int) -> NDArray[np.float64]:
    """A line of (predicted, actual) for each player in each position of one game."""
    engine, predicted = Engine(), []

    def player(start: Board, moves: list[int], _: Board) -> int:
        found = engine.analyse(start, moves, nodes=nodes)
        predicted.append(list(found.scores.values()))
        return found.lines[0].moves[0]

    shares = play(start, [player] * start.players)
    return np.column_stack([np.ravel(predicted) / WHOLE, np.tile(shares, len(predicted))])


def report(players: int, deals: int, nodes: int, seed: str) -> None:
    # By deal and tenth of the scale: how many forecasts, and the sums of the predicted and actual scores.
    totals = np.zeros((3, deals, 10))
    squared_error = np.zeros(deals)
    for deal in range(deals):
        games = [forecasts(start, nodes) for start in rotations(deal, players, seed)]
        predicted, actual = np.concatenate(games).T
        tenths = np.minimum(predicted * 10, 9).astype(int)
        for total, weights in zip(totals, (None, predicted, actual), strict=True):
            total[deal] = np.bincount(tenths, weights, 10)
        squared_error[deal] = ((predicted - actual) ** 2).sum()

    counts, predicted, actual = totals
    brier, margin = ratio(squared_error, counts.sum(axis=1))
    print(
        f"{players} players, {deals * players} games, {nodes} nodes: Brier score {brier:.3f} ± {margin:.3f}"
    )
    for tenth in np.flatnonzero(counts.sum(axis=0)):
        gap, margin = ratio(actual[:, tenth] - predicted[:, tenth], counts[:, tenth])
        mean = predicted[:, tenth].sum() / counts[:, tenth].sum()
        print(f"  predicted {mean:6.1%}  actual {mean + gap:6.1%}  {gap * 100:+.1f} ± {margin * 100:.1f}")


def ratio(sums: NDArray[np.float64], counts: NDArray[np.float64]) -> tuple[float, float]:
    """A mean over forecasts, and its 95% interval with a deal as one sample."""
    mean = sums.sum() / counts.sum()
    return mean, 1.96 * np.sqrt(((sums - mean * counts) ** 2).sum()) / counts.sum()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, nargs="+", choices=(2, 3, 4), default=(2, 3, 4))
    parser.add_argument("--deals", type=int, default=300)
    parser.add_argument("--nodes", type=int, default=2_000)
    parser.add_argument("--seed", default="unseen", help="name other deals when setting the calibration")
    options = parser.parse_args()
    for players in options.players:
        report(players, options.deals, options.nodes, options.seed)


if __name__ == "__main__":
    main()
