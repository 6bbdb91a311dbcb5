"""Lets a Position and a Record draw themselves, in a notebook and with rich.

Both ask the object itself for its picture. The methods are attached here, so that the game and the record
know nothing of the views, and rich is loaded only when a picture is wanted.
"""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from code9cli.game.position import Position
from code9cli.record.record import Record


def _drawn_by(function: str) -> Callable[..., Any]:
    def method(self: object, *arguments: object) -> Any:
        return getattr(import_module("code9cli.view.pictures"), function)(self, *arguments)

    return method


def attach_pictures() -> None:
    for owner, method, function in [
        (Position, "_repr_svg_", "position_as_svg"),
        (Position, "__rich_console__", "position_for_rich"),
        (Record, "_repr_html_", "record_as_html"),
        (Record, "__rich_console__", "record_for_rich"),
    ]:
        setattr(owner, method, _drawn_by(function))
