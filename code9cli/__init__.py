"""Read, write and play C9N records of the card game Code 9 Attack. Only the names in `__all__` are public."""

from code9cli.api import dumps, loads, read
from code9cli.build import VERSION
from code9cli.game.errors import Code9Error, IllegalMove
from code9cli.game.position import Position
from code9cli.record.diagnostics import BadRecord, Diagnostic
from code9cli.record.record import Record, deal
from code9cli.record.tree import Line, Note

__version__ = VERSION

__all__ = [
    "BadRecord",
    "Code9Error",
    "Diagnostic",
    "IllegalMove",
    "Line",
    "Note",
    "Position",
    "Record",
    "deal",
    "dumps",
    "loads",
    "read",
]
