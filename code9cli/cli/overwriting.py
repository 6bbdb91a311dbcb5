"""The one policy on what `--output`, `--summary` and `--transcript` may replace. `--force` lifts it.

No output replaces an input, or the prose of a Markdown document. Beyond that it depends on the `Product`.
A command that is not named here writes a report, so a new one can't destroy records.
"""

import shutil
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from functools import partial
from typing import Any

from code9cli.cli import output
from code9cli.cli.failure import Failure
from code9cli.club.rounds import is_club_table, is_prepared, round_of
from code9cli.files.contents import holds_markdown_prose, holds_records, is_prose, readings_in
from code9cli.files.read import record_files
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
    BLANK_GAMES = auto()
    """Games that nobody has begun. They replace only their like."""
    LONGER_GAMES = auto()
    """Games that replace a file if they hold all its moves, notes and results."""
    MATCH = auto()
    """It may replace an earlier run, which `arena.resume` can tell once the bots have given their names."""


def _product(command: str, options: Mapping[str, Any]) -> Product:
    if command in ("match", "tournament"):
        return Product.MATCH
    if command == "move" or (command == "new" and (options["winner"] or options["draw"])):
        return Product.LONGER_GAMES
    if command in ("new", "pair"):
        return Product.BLANK_GAMES
    if command == "convert":
        return Product.RECORDS if _converts_to_records(options) else Product.REPORT
    is_report = any(options.get(flag) for flag in ("check", "diff", "count"))
    writes_records = command in ("annotate", "edit", "filter", "fmt", "puzzles") and not is_report
    return Product.RECORDS if writes_records else Product.REPORT


def _converts_to_records(options: Mapping[str, Any]) -> bool:
    form = options["to"] or options["_output"].lower().removesuffix(".gz").rpartition(".")[2]
    return form in ("c9n", "json", "jsonl")


def protect_files(
    command: str, options: Mapping[str, Any], outputs: Mapping[str, str], inputs: Sequence[str]
) -> None:
    """Raises Failure if the call may not replace one of its `outputs`, which are by the option's name."""
    for option, path in outputs.items():
        if is_stream(path) or not file_id(path):
            continue
        product = _product(command, options) if option == "--output" else Product.REPORT
        # `pair` leaves the seating that it replaces out of the games so far.
        read = [each for each in inputs if command != "pair" or each not in (options["files"] or ())]
        if file_id(path) in _ids_of_inputs(read, options.get("bots") or ()):
            advice = _(
                "send the output to another file; to change this one, fmt, edit and annotate have --write"
            )
            raise refusal(_("{path} is both the input and the output", path=path), advice)
        if holds_markdown_prose(path):
            raise refusal(_("{path} is a Markdown document, and its text would be lost", path=path))
        _protect_records(path, product, is_seating=command == "pair")


def refusal(message: str, advice: str = "") -> Failure:
    advice = advice or _("write to another file")
    return Failure(message, advice + "\n" + _("to replace it all the same, add --force"))


def _ids_of_inputs(paths: Iterable[str], bots: Iterable[str]) -> set[tuple[int, int] | None]:
    files = [file for path in paths for file in record_files(path, lambda error: None)]
    return set(map(file_id, [sys.stdin, *files, *_files_of_bots(bots)]))


def _files_of_bots(bots: Iterable[str]) -> Iterator[str]:
    """Each word of a bot's command may be its program, its script or its settings."""
    for bot in bots:
        from code9cli.arena.entrants import parse_entrant

        for word in parse_entrant(bot, 1).command:
            yield from (word, word.partition("=")[2], shutil.which(word) or "")


def _protect_records(path: str, product: Product, is_seating: bool) -> None:
    """Where the answer depends on the result, the output file is given a check to make before it is kept."""
    if product is Product.REPORT and holds_records(path):
        raise refusal(_("{path} holds games, and this output is no record of them", path=path))
    if product is Product.BLANK_GAMES:
        _require_kept(path, [], is_seating)
    if output.file and is_seating:
        output.file.check_result = partial(_require_same_evening, path)
    if output.file and product is Product.LONGER_GAMES:
        output.file.check_result = lambda result: _require_kept(path, readings_in(result))
    if output.file and product is Product.RECORDS:
        output.file.check_result = partial(_require_some_record, path)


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
    if next(readings_in(result), None) is None and holds_records(path):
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
        is_begun = old.moves or old.notes or old.result != "*"
        if is_begun and not any(_includes(new, old) for new in by_start[old.start]):
            raise refusal(_("{path} holds moves, notes or results that would be lost", path=path))


def _includes(new: Record, old: Record) -> bool:
    return continues(new, old) and new.merge(old).notes == new.merge(new).notes
