"""`code9 filter`: turns the options into conditions, and writes the records that meet them all."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from datetime import date
from typing import Annotated, Literal, TypeVar

import typer

from code9cli.cli import output
from code9cli.cli.failure import Failure
from code9cli.cli.inputs import Inputs
from code9cli.cli.options import (
    Encoding,
    Files,
    Output,
    Repeated,
    offer_near_names,
    parse_name_option,
    parse_position_option,
    parse_tag_option,
)
from code9cli.cli.output.reporting import report
from code9cli.collection import filter
from code9cli.collection.filter import Criterion, any_of
from code9cli.collection.scratch import scratch_database
from code9cli.collection.search import PlySearch, moves_matching, parse_placements
from code9cli.game.errors import Fault
from code9cli.game.spelling import fold, parse_suits
from code9cli.game.wording import quoted
from code9cli.language import _
from code9cli.notation.grammar import QUOTE, SPACE
from code9cli.notation.reader import Reading, finding_at
from code9cli.notation.text_writer import write_text
from code9cli.record.dates import Period, either_day, period_readings
from code9cli.record.diagnostics import Finding
from code9cli.record.names import NearNames
from code9cli.record.tree import parse_mark

EXAMPLES = (
    "code9 filter games/ --winner Ana --since 2026-09",
    "code9 filter games/ --player Ana --player Budi | code9 stats",
    "code9 filter season.c9n --game 3-7",
    "code9 filter games/ --has '9?@a1 8H@??' --count",
    "code9 filter games/ --move '9?x*' --mark '??' --ply 1-10",
)

_RANGE = re.compile(r"\s*([0-9]{1,18})\s*(?:(-)\s*([0-9]{1,18})?\s*)?")
_DATE_TAG = re.compile(rf'(?:(?<!\\)\[{SPACE}*date{SPACE}*{QUOTE}|"date"\s*:\s*")([^"”\r\n]*)', re.IGNORECASE)

T = TypeVar("T")
_Range = tuple[int, int]
_NO_END = 10**18


def command(
    files: Files = None,
    player: Annotated[
        Repeated,
        typer.Option(metavar="NAME", help="This player took part; repeat it for games between them."),
    ] = None,
    winner: Annotated[Repeated, typer.Option(metavar="NAME|SUIT", help="This player or suit won.")] = None,
    players: Annotated[
        list[int] | None, typer.Option(metavar="N", min=2, max=4, help="This many played.")
    ] = None,
    result: Annotated[
        Repeated, typer.Option("--result", metavar="RESULT", help="H-wins, H-loses, draw or unfinished.")
    ] = None,
    tag: Annotated[
        Repeated, typer.Option(metavar="NAME=VALUE", help="The tag has this value; NAME= for none.")
    ] = None,
    since: Annotated[
        str | None, typer.Option(metavar="DATE", help="Played on or after this day, month or year.")
    ] = None,
    until: Annotated[
        str | None, typer.Option(metavar="DATE", help="Played on or before this day, month or year.")
    ] = None,
    min_plies: Annotated[int | None, typer.Option(metavar="N", min=0, help="At least N moves long.")] = None,
    max_plies: Annotated[int | None, typer.Option(metavar="N", min=0, help="At most N moves long.")] = None,
    position: Annotated[
        Repeated, typer.Option(metavar="WORD", help="The main line passes through this position.")
    ] = None,
    has: Annotated[
        Repeated,
        typer.Option(metavar="CARDS", help="It reaches these cards on these squares: '9?@a1 8H@??'."),
    ] = None,
    move: Annotated[
        Repeated, typer.Option(metavar="PATTERN", help="A move fits this shell-style pattern: '9?x*'.")
    ] = None,
    mark: Annotated[
        Repeated, typer.Option(metavar="SIGN", help="A person or the review gave a move this mark: '??'.")
    ] = None,
    ply: Annotated[
        Repeated,
        typer.Option(
            metavar="RANGE",
            help="Match the four options above only at these plies: 1-10, 20-, or -1 for the last.",
        ),
    ] = None,
    game: Annotated[
        Repeated, typer.Option(metavar="RANGE", help="These records of the input, from 1: 3, 3-7, 3- or 1,4.")
    ] = None,
    unique: Annotated[bool, typer.Option("--unique", help="Leave out copies of an earlier game.")] = False,
    invert: Annotated[
        bool, typer.Option("--invert", help="Keep the records that would have been left out.")
    ] = False,
    count: Annotated[bool, typer.Option("--count", help="Print only how many records would pass.")] = False,
    encoding: Encoding = None,
    _output: Output = None,
) -> None:
    """Pass on the records that meet every condition. A repeated option means any of its values."""
    ranges = [_parse_games(part) for text in game or ["1-"] for part in text.split(",")]
    warnings: list[Fault] = []
    names = NearNames([*(player or []), *(name for name in winner or [] if not parse_suits(name))])
    choices: list[list[Criterion]] = [
        *([filter.played_by(parse_name_option("--player", name))] for name in player or []),
        [filter.won_by(parse_name_option("--winner", name)) for name in winner or []],
        [filter.for_players(count) for count in players or []],
        [filter.ended_in(text) for text in result or []],
        *_tag_choices(tag or []),
        _length_choice(min_plies, max_plies),
        _search_choice(has, move, mark, position, ply),
        # Last, so that a date is read only where the answer depends on it.
        _date_choice(since, until, warnings.append),
    ]
    criteria = [any_of(choice) for choice in choices if choice]
    passed = 0
    with Inputs(files, encoding) as inputs, ExitStack() as stack:
        if unique:
            database = stack.enter_context(scratch_database())
            criteria.append(filter.not_seen_before(database, (lambda _: None) if invert else warnings.append))
        for reading, is_in_range in _numbered(inputs, ranges, invert):
            record = inputs.check(reading).record
            if record is None:
                continue
            names.watch(record)
            try:
                if (is_in_range and (not criteria or all(meets(record) for meets in criteria))) != invert:
                    passed += 1
                    if not count:
                        output.write(write_text(record))
            except Fault as fault:
                report(_finding(fault, "error", reading))
                inputs.fail()
            while warnings:
                report(_finding(warnings.pop(0), "warning", reading))
        if count:
            output.write(f"{passed}\n")
        offer_near_names(names, always=False)


def _numbered(inputs: Inputs, ranges: list[_Range], invert: bool) -> Iterator[tuple[Reading, bool]]:
    """The readings that may be passed on, and whether `--game` names each. Bad records have numbers too."""
    end = _NO_END if invert else max(last for _, last in ranges)
    for number, reading in enumerate(inputs.unreported(), 1):
        is_in_range = ranges == [(1, _NO_END)] or any(first <= number <= last for first, last in ranges)
        if is_in_range or invert:
            yield reading, is_in_range
        if number == end:
            return


def _parse_range(text: str, lowest: int) -> _Range | None:
    found = _RANGE.fullmatch(fold(text))
    if not found:
        return None
    first = int(found[1])
    last = int(found[3]) if found[3] else _NO_END if found[2] else first
    return (first, last) if lowest <= first <= last else None


def _parse_games(text: str) -> _Range:
    if games := _parse_range(text, 1):
        return games
    raise Failure(
        _("--game: {text} is not a range of records", text=quoted(text)),
        _("count from 1, as in 3, 3-7, 3- or 1,4"),
    )


def _parse_plies(text: str) -> _Range:
    if plies := (-1, -1) if text.strip() == "-1" else _parse_range(text, 0):
        return plies
    advice = _("write 3, 3-7, 3- or 1,4, where 0 is the deal; -1 is the last. Variations are not searched")
    raise Failure(_("--ply: {text} is not a range of plies", text=quoted(text)), advice)


def _parse_each(option: str, texts: Repeated, parse: Callable[[str], T]) -> list[T]:
    try:
        return [parse(text) for text in texts or []]
    except Fault as fault:
        raise Failure.of(fault, option) from None


def _search_choice(
    has: Repeated, move: Repeated, mark: Repeated, position: Repeated, ply: Repeated
) -> list[Criterion]:
    if not (has or move or mark or position):
        if ply:
            raise Failure(
                _("--ply needs --has, --move, --mark or --position"), _("for length, use --min-plies")
            )
        return []
    search = PlySearch(
        {name for names in _parse_each("--move", move, moves_matching) for name in names},
        set(_parse_each("--mark", mark, parse_mark)),
        _parse_each("--has", has, parse_placements),
        [parse_position_option(word) for word in position or []],
        [_parse_plies(part) for text in ply or ["0-"] for part in text.split(",")],
    )
    return [search.matches]


def _tag_choices(pairs: list[str]) -> list[list[Criterion]]:
    by_name = defaultdict(list)
    for name, value in map(parse_tag_option, pairs):
        by_name[name.lower()].append(filter.tagged(name, value))
    return list(by_name.values())


def _length_choice(fewest: int | None, most: int | None) -> list[Criterion]:
    if fewest is not None and most is not None and fewest > most:
        raise Failure(_("--min-plies {fewest} is more than --max-plies {most}", fewest=fewest, most=most))
    return [] if fewest is None and most is None else [filter.lasting(fewest or 0, most)]


def _date_choice(since: str | None, until: str | None, warn: Callable[[Fault], None]) -> list[Criterion]:
    first = date.min if since is None else _parse_period("--since", since).first
    last = date.max if until is None else _parse_period("--until", until).last
    if first > last:
        raise Failure(_("--since {first} is later than --until {last}", first=first, last=last))
    return [] if since is None and until is None else [filter.dated(first, last, warn)]


def _parse_period(option: str, text: str) -> Period:
    readings = period_readings(text)
    if len(readings) > 1:
        raise Failure(
            _("{option}: the date {text} has two readings", option=option, text=quoted(text)),
            _("write {choices}", choices=either_day(readings)),
        )
    if not readings:
        raise Failure(
            _("{option}: {text} is not a date", option=option, text=quoted(text)),
            _("dates look like 2026-12-25, 2026-12 or 2026"),
        )
    return readings[0]


def _finding(fault: Fault, severity: Literal["error", "warning"], reading: Reading) -> Finding:
    text = reading.piece.text
    if fault.code.endswith("-date") and (tag := _DATE_TAG.search(text)):
        fault.placed(tag.start(1), len(tag[1]))
    return finding_at(fault, severity, text, reading.piece, reading.file, reading.number)
