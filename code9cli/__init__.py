"""Read, write and play C9N records of the card game Code 9 Attack. Only the names in `__all__` are public."""

from code9cli.api import analyse, annotate, deal, dumps, loads, read
from code9cli.build import IS_COMPILED, VERSION
from code9cli.display import attach_pictures
from code9cli.docstrings import DocFromSource
from code9cli.game.errors import Code9Error, IllegalMove
from code9cli.game.position import Position
from code9cli.game.search_board import Board
from code9cli.record.diagnostics import BadRecord, Diagnostic
from code9cli.record.record import Record
from code9cli.record.tree import Line, Note
from code9cli.review.analysis import Analysis

__version__ = VERSION

attach_pictures()
if IS_COMPILED:
    Board.__doc__ = DocFromSource("game/search_board.py")  # type: ignore[assignment]

__all__ = [
    "Analysis",
    "BadRecord",
    "Board",
    "Code9Error",
    "Diagnostic",
    "IllegalMove",
    "Line",
    "Note",
    "Position",
    "Record",
    "analyse",
    "annotate",
    "deal",
    "dumps",
    "loads",
    "read",
]
