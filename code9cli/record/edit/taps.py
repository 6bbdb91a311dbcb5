"""Reads a record as the list of taps that entered it, such as "e6-d6" and "a1-off".

After a slip the screen shows the wrong cards, but the later taps still name the true squares. So the truth of
a real game is its layout and its taps, and the main line is as many as are legal. The rest wait, with the
result, in two values on the last move: `{[%cut d2-d3 a6-off] [%cutresult D-wins resignation]}`.
"""

import re
from contextlib import suppress
from typing import NamedTuple

from code9cli.game.board import Mailbox, destination
from code9cli.game.cards import GONE, SQUARE_NAMES
from code9cli.game.errors import Code9Error
from code9cli.game.moves import MOVE_BY_NAME, PASS, card_of
from code9cli.game.position import board_at
from code9cli.record.record import Record

WAITING_VALUES = _TAPS, _RESULT = "cut", "cutresult"
TAP_PATTERN = "[a-f][1-6]-(?:[a-f][1-6]|off)"


class Waiting(NamedTuple):
    """What was entered after the last move of a record, and is no part of its game yet."""

    taps: tuple[str, ...] = ()
    ending: tuple[str, ...] = ()
    """The result and its termination, if any, as `Record.finish` takes them."""


def tap_of(board: Mailbox, move: int) -> str:
    """A legal move other than a pass, by its squares."""
    target = destination(board, move)
    return f"{SQUARE_NAMES[board.squares[card_of(move)]]}-{'off' if target == GONE else SQUARE_NAMES[target]}"


def taps_of(record: Record) -> dict[int, str]:
    """By ply. Nobody taps a pass, so those are left out. The waiting taps follow the last move."""
    board, taps = board_at(record.start), {}
    for ply, move in enumerate(map(MOVE_BY_NAME.__getitem__, record.moves), 1):
        if move != PASS:
            taps[ply] = tap_of(board, move)
        board.make(move)
    return taps | dict(enumerate(waiting_in(record).taps, len(record.moves) + 1))


def _plies_with_waiting(record: Record) -> list[int]:
    """A `[%cut]` that holds anything but taps is somebody's own note."""
    return [
        ply
        for ply, note in record.notes.items()
        if note.values.keys() & WAITING_VALUES
        and all(re.fullmatch(TAP_PATTERN, word) for word in note.values.get(_TAPS, "").split())
    ]


def waiting_in(record: Record) -> Waiting:
    """`code9 move` adds moves after the values. Each of those has then taken the place of one tap."""
    ply = max(_plies_with_waiting(record), default=None)
    if ply is None or (ply < len(record.moves) and record.result != record.position.result):
        return Waiting()
    values, replaced = record.notes[ply].values, sum(move != "pass" for move in record.moves[ply:])
    taps = values.get(_TAPS, "").split()
    if replaced > len(taps):
        return Waiting()
    return Waiting(tuple(taps[replaced:]), tuple(values.get(_RESULT, "").split()[:2]))


def ending_of(record: Record) -> tuple[str, ...]:
    """The result that the moves alone don't give, such as a resignation, whether it stands or waits."""
    if record.result == record.position.result and "Termination" not in record.tags:
        return waiting_in(record).ending
    return (record.result, *filter(None, [record.tags.get("Termination")]))


def with_waiting(record: Record, waiting: Waiting) -> Record:
    """The record with this in place of what waited. The ending takes effect once no tap is before it."""
    for ply in _plies_with_waiting(record):
        record = record.annotate(ply, values=dict.fromkeys(WAITING_VALUES))
    taps, ending = waiting
    if ending and not taps:
        # It goes on waiting if the rules have ended the game in another way.
        with suppress(Code9Error):
            return record.finish(*ending)
    values = {name: " ".join(words) for name, words in zip(WAITING_VALUES, waiting, strict=True) if words}
    return record.annotate(len(record.moves), values=values) if values else record
