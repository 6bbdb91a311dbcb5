"""Writes a review into a record."""

from collections.abc import Callable, Container, Iterator
from dataclasses import replace
from itertools import count

from code9cli.build import VERSION
from code9cli.engine.chances import WHOLE
from code9cli.engine.engine import Engine
from code9cli.engine.evaluation import TURN
from code9cli.game.moves import MOVE_NAMES
from code9cli.game.position import Position, board_at
from code9cli.record.figures import format_shares, format_turns, format_win
from code9cli.record.record import Record
from code9cli.record.stripping import checksum, cleared_for_review
from code9cli.record.tree import Line, note_at
from code9cli.review import DEFAULT_NODES
from code9cli.review.analysis import in_turns, percentages
from code9cli.review.diagnosis import diagnose, why_good
from code9cli.review.reasons import Reason
from code9cli.review.survey import Survey
from code9cli.review.verdicts import (
    ONLY_MOVE,
    WASTED_TURN,
    Assessment,
    Verdict,
    accuracy_of,
    marks_of,
)

_LEAST_COST = TURN * 2 // 5
# Each of the many searches for a reason gets this share of the review's effort.
GRAVE_MISTAKE_DIVISOR = 3
_OTHER_MOVE_DIVISOR = 8

_Values = dict[str, str]


def review(
    record: Record,
    nodes: int = DEFAULT_NODES,
    on_position: Callable[[], None] = lambda: None,
    *,
    variations: bool = False,
) -> Record:
    """The record with a review in place of any that it had. The same record and `nodes` give the same one.

    `on_position` is called as each position of the main line is done.
    """
    record, engine = cleared_for_review(record), Engine()
    survey = Survey(record, nodes, engine=engine)
    assessments, verdicts = survey.run(on_position)
    credit = {"review": f"code9/{VERSION} {nodes}"}
    opening = credit | {"crc": checksum(record)}
    if verdicts:
        # A player who has not moved yet has no accuracy.
        seats = enumerate(record.order[: len(verdicts)])
        accuracy = {suit: accuracy_of(verdicts[seat :: len(record.order)]) for seat, suit in seats}
        opening["accuracy"] = format_shares(accuracy)
    line = _with_values(
        record,
        [
            opening | _evaluation_values(assessments[0]),
            *_moves(survey.positions, assessments, verdicts, nodes),
        ],
    )

    def reviewed(variation: Line, earlier: tuple[str, ...]) -> Line:
        part = replace(record, moves=earlier + variation.moves, tags={})
        survey = Survey(part, nodes, len(earlier), engine)
        values = _moves(survey.positions, *survey.run(lambda: None), nodes)
        return _with_values(cleared_for_review(variation), [credit, *values])

    return replace(record, notes=(_map_variations(line, (), reviewed) if variations else line).notes)


def _map_variations(
    line: Line, earlier: tuple[str, ...], change: Callable[[Line, tuple[str, ...]], Line]
) -> Line:
    """Calls `change` on each variation at every depth, with the moves that lead to it."""
    notes = dict(line.notes)
    for ply, note in line.notes.items():
        before = earlier + line.moves[: ply - 1]
        changed = (
            _map_variations(change(each, before), before, change) if each.moves else each
            for each in note.variations
        )
        notes[ply] = replace(note, variations=tuple(changed))
    return Line(line.moves, notes)


def judge_last_move(record: Record, nodes: int) -> _Values:
    """The values that a review would write on the record's last move, were the game to stop there."""
    survey = Survey(replace(record, tags={}), nodes, len(record.moves) - 1)
    return next(_moves(survey.positions, *survey.run(lambda: None), nodes))


def _with_values(line: Line, values: list[_Values]) -> Line:
    notes = (note_at(line, ply) for ply in range(len(values)))
    return Line(
        line.moves,
        {
            ply: replace(
                note, values=ours | {name: text for name, text in note.values.items() if name not in ours}
            )
            for ply, (note, ours) in enumerate(zip(notes, values, strict=True))
        },
    )


def _moves(
    positions: list[Position], assessments: list[Assessment], verdicts: list[Verdict], nodes: int
) -> Iterator[_Values]:
    first = len(positions) - len(assessments)
    seen = set(positions[:first])
    for ply, after, verdict, mark in zip(
        count(first), assessments[1:], verdicts, marks_of(verdicts, assessments)
    ):
        position = positions[ply]
        seen.add(position)
        values = _evaluation_values(after)
        if verdict.cost >= _LEAST_COST:
            values["cost"] = format_turns((2 * verdict.cost + TURN // 2) // TURN / 2)
        if mark:
            values["mark"] = mark
        effort = nodes // (GRAVE_MISTAKE_DIVISOR if mark in ("?", "??") else _OTHER_MOVE_DIVISOR) + 1
        if mark == ONLY_MOVE:
            values |= why_good(board_at(position), verdict.played.moves[0], effort).as_values()
        elif mark or verdict.cost >= WASTED_TURN:
            values |= _mistake_values(position, verdict, seen, effort)
        elif verdict.kingmaker:
            values |= Reason("sways", (f"9{verdict.kingmaker}",)).as_values()
        yield values


def _evaluation_values(assessment: Assessment) -> _Values:
    chances = percentages(assessment.scores)
    values = {"eval": format_shares(chances)}
    if len(chances) == 2:
        draw = 2 * min(chances.values()) * assessment.drawn_share // WHOLE
        values["draw"] = str(draw if assessment.is_drawn else min(draw, 99))
    values["lead"] = format_shares(in_turns(assessment.leads))
    if assessment.win is not None and assessment.win.turns > 0:
        values["win"] = format_win(*assessment.win)
    return values


def _mistake_values(position: Position, verdict: Verdict, seen: Container[Position], nodes: int) -> _Values:
    best, played = verdict.best, verdict.played
    even = WHOLE // len(position.order)
    draws = [
        max(line.scores.values()) <= even + 1 and not any(line.leads.values()) for line in (played, best)
    ]
    repeats = (
        draws[0] != draws[1] and position.play(MOVE_NAMES[(played if draws[0] else best).moves[0]]) in seen
    )
    found = diagnose(board_at(position), played, best, nodes, seen if repeats else ())
    lines = {"best": found.better, "refutation": found.played[1:]}
    written = {name: " ".join(MOVE_NAMES[move] for move in line) for name, line in lines.items() if line}
    return written | found.reason.as_values()
