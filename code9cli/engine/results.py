"""What a search finds. Suits are letters, and moves are the codes of `game.moves`."""

from typing import Final, NamedTuple

WHOLE: Final = 1000
"""What the players' scores add up to."""


class Win(NamedTuple):
    """`suit` wins in at most `turns` of its own turns, whatever all the others do together.

    The turns are counted from the position analysed. The proof rests on the rules alone, which know no draw
    by repetition.
    """

    suit: str
    turns: int


class Line(NamedTuple):
    """A legal move, the play expected after it, and what it is worth."""

    moves: tuple[int, ...]
    scores: dict[str, int]
    """Each player's expected score once the first move is played."""
    win: Win | None
    """What is proven once the first move is played. If the mover wins, that move is one of the turns."""


class Analysis(NamedTuple):
    lines: tuple[Line, ...]
    """Best first. Empty when the rules have ended the game."""
    included: Line | None
    """The line of the move given as `include`, searched as deeply as the best. It may be among `lines`."""
    scores: dict[str, int]
    """The best line's scores, or the result of a finished game."""
    win: Win | None
    """What is proven of the position, for any player. None in a finished game."""
    nodes: int

    @property
    def best(self) -> int | None:
        return self.lines[0].moves[0] if self.lines else None
