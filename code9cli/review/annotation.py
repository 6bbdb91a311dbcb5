"""Writes a review into a record."""

from collections.abc import Callable, Container
from dataclasses import replace

from code9cli.build import VERSION
from code9cli.game.moves import MOVE_NAMES
from code9cli.game.position import Position
from code9cli.record.record import Record
from code9cli.record.tree import note_at
from code9cli.record.values import checksum, format_shares, format_win, strip_review
from code9cli.review import DEFAULT_NODES
from code9cli.review.outlook import Outlook, percentages
from code9cli.review.reasons import why_only_move, why_wrong
from code9cli.review.survey import Survey
from code9cli.review.verdicts import ONLY_MOVE, Turn, accuracy_of, mark_of

_ENGINE = f"code9/{VERSION}"
_LONGEST_LINE = 8


def review(
    record: Record, nodes: int = DEFAULT_NODES, on_position: Callable[[], None] = lambda: None
) -> Record:
    """The record with a review of its main line, in place of any that it had.

    The same record and `nodes` always give the same review. `on_position` is called as each is done.
    """
    record = strip_review(record)
    survey = Survey(record, nodes)
    start, turns = survey.run(on_position)
    values = [_summary(turns, record, nodes) | _chances(start)]
    seen = set()
    for before, turn in zip(survey.positions, turns, strict=False):
        seen.add(before)
        values.append(_chances(turn.after) | _verdict(before, turn, seen))
    notes = (note_at(record, ply) for ply in range(len(values)))
    return replace(
        record,
        notes={ply: replace(note, values={**values[ply], **note.values}) for ply, note in enumerate(notes)},
    )


def _summary(turns: list[Turn], record: Record, nodes: int) -> dict[str, str]:
    order, values = record.order, {"review": f"{_ENGINE} {nodes}", "crc": checksum(record)}
    # A player who has not moved yet has no accuracy.
    accuracy = {suit: accuracy_of(turns[seat :: len(order)]) for seat, suit in enumerate(order[: len(turns)])}
    if accuracy:
        values["accuracy"] = format_shares(accuracy)
    return values


def _chances(outlook: Outlook) -> dict[str, str]:
    values = {"eval": format_shares(percentages(outlook.scores))}
    if outlook.win is not None and outlook.win.turns > 0:
        values["win"] = format_win(*outlook.win)
    return values


def _verdict(position: Position, turn: Turn, seen: Container[Position]) -> dict[str, str]:
    mark = mark_of(turn)
    if not mark:
        return {}
    if mark == ONLY_MOVE:
        return {"mark": mark, "why": why_only_move(turn)}
    best = " ".join(MOVE_NAMES[move] for move in turn.best.moves[:_LONGEST_LINE])
    return {"mark": mark, "best": best, "why": why_wrong(position, turn, seen)}
