"""What the tests share."""

import os
import random
import subprocess
import sys
from pathlib import Path

import code9cli as c9

ROOT = Path(__file__).resolve().parents[2]
EXAMPLES = ROOT / "examples"
# -P keeps the current folder off the path, so the installed build runs even from the checkout.
CODE9 = [sys.executable, "-P", "-m", "code9cli"]


def environment(**extra):
    """A predictable environment, with this Python's `code9` first on the path."""
    unwanted = (
        "NO_COLOR",
        "FORCE_COLOR",
        "COLUMNS",
        "LINES",
        "PYTHONUNBUFFERED",
        "GITHUB_ACTIONS",
        "COLORTERM",
    )
    kept = {name: value for name, value in os.environ.items() if name not in unwanted}
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return kept | {"PATH": path, "PYTHONIOENCODING": "utf-8", "TERM": "xterm-256color"} | extra


def played(seed, players=2, plies=1000):
    """A generated game of random moves, which prefer leaving the grid so that it ends."""
    dice = random.Random(seed)
    record = c9.deal(str(seed), players=players)
    position, moves = record.start, []
    while len(moves) < plies and (legal := position.legal_moves()):
        eager = [move for move in legal if move.endswith("off")] or [move for move in legal if "x" in move]
        moves.append(dice.choice(eager if eager and dice.random() < 0.8 else legal))
        position = position.play(moves[-1])
    return record.play(*moves)


def racing_move(record):
    """A sensible move, for playing a game to its end. The engine alone may block until the game is drawn."""
    leaving = [move for move in record.position.legal_moves() if move.endswith("off")]
    return leaving[0] if leaving else c9.analyse(record, nodes=1).lines[0].moves[0]


def spawn(*arguments, **options):
    """Starts `code9` as a real process."""
    return subprocess.Popen([*CODE9, *map(str, arguments)], **({"env": environment()} | options))
