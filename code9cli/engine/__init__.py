"""The engine: best moves, chances and proven wins.

    engine = Engine()                                    # one for each game or record
    found = engine.analyse(start, moves, nodes=100_000, lines=3, include=played)
    found.best, found.scores["H"], found.win, found.lines[0].moves, found.included
    move = engine.choose(start, moves, seconds=0.05)     # only the move, fitted to how the rivals play

`start` is a `Board`, which is never changed, and `moves` are the codes of the legal moves played from it.
From them the engine knows the repetitions and the quiet rounds that draw a game.

Effort is `nodes` (moves made), `seconds`, or whichever ends first. Every legal move is looked at once,
however small the effort. With `nodes` alone, the same calls on a new `Engine` give the same answers on any
machine and in both builds. An `Engine` remembers its earlier searches in tables of fixed size. Ctrl-C raises
`KeyboardInterrupt` at once and leaves the engine usable.

Scores are expected shares of the game in thousandths: a win is `WHOLE`, and a draw is shared equally. Only a
proven or finished game is given as `WHOLE`. See `results` for the fields, and `facts` for what can be said of
a position without a search.
"""

from code9cli.engine.analysis import DEFAULT_NODES, Engine
from code9cli.engine.results import WHOLE, Analysis, Line, Win

__all__ = ["DEFAULT_NODES", "WHOLE", "Analysis", "Engine", "Line", "Win"]
