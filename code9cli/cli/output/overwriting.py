"""The one policy on what `--output`, `--summary` and `--transcript` may replace. `--force` lifts it.

No output replaces an input, a club's members or the prose of a Markdown document. Beyond that it
depends on the `Product`. A command that is not named here writes a report, so a new one is safe.
"""

import filecmp
import os
import shutil
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import Any

from code9cli.cli.failure import Failure, refusal
from code9cli.club.members import MEMBERS_FILE
from code9cli.club.rounds import is_club_table, is_prepared, round_of
from code9cli.files.contents import holds_markdown_prose, holds_records, is_prose
from code9cli.files.read import is_markdown, readings_in, record_files
from code9cli.files.streams import file_id, is_stream
from code9cli.game.position import Position
from code9cli.language import _
from code9cli.notation.reader import Reading
from code9cli.record.identity import continues
from code9cli.record.record import Record


class Product(Enum):
    REPORT = auto()
    """A page, a table or any other text. It never replaces records."""
    RECORDS = auto()
    """Records made from the input. They replace other records, as `>` does, unless there are none."""
    DOCUMENT = auto()
    """Markdown. It replaces a document of which it has every line, such as its own earlier output."""
    BLANK_GAMES = auto()
    """Games that nobody has begun. They replace only their like."""
    SEATING = auto()
    """A club's round. It replaces only a seating of the same evening that nobody has touched."""
    LONGER_GAMES = auto()
    """Games that replace a file if they hold all its layouts, moves, notes and results."""
    MATCH = auto()
    """It may replace an earlier run, which `arena.resume` can tell once the bots have given their names."""


ResultCheck = Callable[[str], None]
"""Is given the path of the finished result, and raises Failure if that may not replace the file."""


def _product(command: str, options: Mapping[str, Any]) -> Product:
    match command:
        case "match" | "tournament":
            return Product.MATCH
        case "pair":
            return Product.SEATING
        case "move":
            return Product.LONGER_GAMES
        case "new":
            # Cards that are asked for row by row must not be typed only to be refused.
            is_blank = options["deal"] in (None, "-") and not (options["winner"] or options["draw"])
            return Product.BLANK_GAMES if is_blank else Product.LONGER_GAMES
        case "convert":
            from code9cli.cli.commands.convert import form_of

            forms = {"c9n": Product.RECORDS, "json": Product.RECORDS, "markdown": Product.DOCUMENT}
            return forms.get(options["to"] or form_of(options["_output"]), Product.REPORT)
        case "annotate" | "edit" | "filter" | "fmt" | "puzzles":
            is_report = any(options.get(flag) for flag in ("check", "diff", "count"))
            return Product.REPORT if is_report else Product.RECORDS
    return Product.REPORT


def protect_files(
    command: str, options: Mapping[str, Any], outputs: Mapping[str, str], inputs: Sequence[str]
) -> ResultCheck | None:
    """Raises Failure if the call may not replace one of its `outputs`, which are by the option's name.

    Where that depends on the result, it returns the check to make before `--output` is replaced.
    """
    # `pair` leaves the seating that it replaces out of the games so far.
    read = [each for each in inputs if command != "pair" or each not in (options["files"] or ())]
    checks: dict[str, ResultCheck | None] = {}
    for option, path in outputs.items():
        if is_stream(path) or not file_id(path):
            continue
        if file_id(path) in _ids_of_inputs(read, options.get("bots") or ()):
            raise refusal(
                _("{path} is both the input and the output", path=path),
                _("send the output to another file; to change this one, fmt, edit and annotate have --write"),
            )
        product = _product(command, options) if option == "--output" else Product.REPORT
        checks[option] = _protect_content(path, product)
    return checks.get("--output")


def _ids_of_inputs(paths: Iterable[str], bots: Iterable[str]) -> set[tuple[int, int] | None]:
    files = [file for path in paths for file in record_files(path)]
    return set(map(file_id, [sys.stdin, *files, *_files_of_bots(bots)]))


def _files_of_bots(bots: Iterable[str]) -> Iterator[str]:
    """Each word of a bot's command may be its program, its script or its settings."""
    for bot in bots:
        from code9cli.arena.entrants import parse_entrant

        for word in parse_entrant(bot, 1).command:
            yield from (word, word.partition("=")[2], shutil.which(word) or "")


def _protect_content(path: str, product: Product) -> ResultCheck | None:
    if os.path.basename(path).lower() == MEMBERS_FILE:
        raise refusal(_("{path} lists a club's members, and they would be lost", path=path))
    if product is Product.DOCUMENT and is_markdown(path):
        return partial(_require_every_line, path)
    if holds_markdown_prose(path):
        raise _prose_refusal(path)
    match product:
        case Product.REPORT | Product.DOCUMENT if holds_records(path):
            raise refusal(_("{path} holds games, and this output is no record of them", path=path))
        case Product.RECORDS:
            return partial(_require_some_record, path)
        case Product.BLANK_GAMES:
            _require_kept(path, [])
        case Product.SEATING:
            _require_kept(path, [], is_seating=True)
            return partial(_require_same_evening, path)
        case Product.LONGER_GAMES:
            return lambda result: _require_kept(path, readings_in(result))
    return None


def _prose_refusal(path: str) -> Failure:
    return refusal(_("{path} is a Markdown document, and its text would be lost", path=path))


def _require_every_line(path: str, result: str) -> None:
    old, new = (set(Path(file).read_bytes().splitlines()) for file in (path, result))
    if old - new - {b""}:
        raise _prose_refusal(path)


def _require_same_evening(path: str, result: str) -> None:
    """The results of last week's round may still be on paper."""
    old, new = (
        {
            round_of(each.record).date
            for each in readings_in(file)
            if each.record and is_club_table(each.record)
        }
        for file in (path, result)
    )
    if others := old - new:
        raise refusal(
            _("{path} holds a seating of {date}, and it would be lost", path=path, date=min(others) or "?")
        )


def _require_some_record(path: str, result: str) -> None:
    """`fmt` and `annotate` pass bad text through, and that alone must not take the place of games."""
    has_good_record = any(reading.record for reading in readings_in(result))
    if not has_good_record and holds_records(path) and not filecmp.cmp(path, result, shallow=False):
        raise refusal(_("there is no record to write, and {path} holds games", path=path))


def _require_kept(path: str, result: Iterable[Reading], is_seating: bool = False) -> None:
    """Raises Failure unless all that people have put in the file is in the result too."""
    by_start: defaultdict[Position, list[Record]] = defaultdict(list)
    for reading in result:
        if reading.record:
            by_start[reading.record.start].append(reading.record)
    for reading in readings_in(path):
        old = reading.record
        if old is None or is_prose(reading):
            raise refusal(_("{path} holds text that is not a game, and it would be lost", path=path))
        if is_seating and is_prepared(old):
            raise refusal(
                _("{path} holds a layout of real cards or a taken seat, and it would be lost", path=path)
            )
        if old.tags.keys().isdisjoint(("Seed", "Position")) and not by_start[old.start]:
            raise refusal(_("{path} holds a layout of real cards, and it would be lost", path=path))
        is_begun = old.moves or old.notes or old.result != "*"
        if is_begun and not any(_includes(new, old) for new in by_start[old.start]):
            raise refusal(_("{path} holds moves, notes or results that would be lost", path=path))


def _includes(new: Record, old: Record) -> bool:
    return continues(new, old) and new.merge(old).notes == new.merge(new).notes
