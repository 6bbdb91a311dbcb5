"""Read, write and play C9N records of the card game Code 9 Attack. Only the names in `__all__` are public."""

from typing import TYPE_CHECKING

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

if TYPE_CHECKING:
    from code9cli.api import analyse, annotate, deal, dumps, loads, read
    from code9cli.game.errors import Code9Error, IllegalMove
    from code9cli.game.position import Position
    from code9cli.game.search_board import Board
    from code9cli.record.diagnostics import BadRecord, Diagnostic
    from code9cli.record.record import Record
    from code9cli.record.tree import Line, Note
    from code9cli.review.analysis import Analysis

    __version__: str
else:
    # The library is loaded at its first use, since the command starts sooner without it.

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]

    def __getattr__(name: str) -> object:
        if name not in __dir__():
            raise AttributeError(f"module 'code9cli' has no attribute {name!r}")
        from code9cli import api

        return globals().setdefault(name, getattr(api, name))
