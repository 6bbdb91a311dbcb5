"""A command's input: the files named, their records, those picked by `--game`, and the exit status earned."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from itertools import chain, islice
from operator import attrgetter
from types import TracebackType
from typing import IO, NamedTuple, Self

from code9cli.cli import output
from code9cli.cli.failure import CHECK_FAILED, WRONG_CALL, Failure, OutputClosed
from code9cli.cli.options import parse_position_option
from code9cli.cli.output.reporting import report
from code9cli.files.causes import cause_of
from code9cli.files.decoding import is_text_encoding
from code9cli.files.read import Source, addressed_records, is_markdown, record_files, size_of
from code9cli.files.streams import file_id
from code9cli.game.errors import Fault
from code9cli.game.spelling import parse_move
from code9cli.game.wording import Phrase, quoted
from code9cli.language import _, ngettext, worded
from code9cli.notation.reader import Reader, Reading
from code9cli.record.diagnostics import Finding
from code9cli.record.places import NoSuchPlace, Place, parse_place
from code9cli.record.record import Address, Record, cut_after, line_to, start_record
from code9cli.record.result_only import require_real_deal

STDIN = "-"
STDIN_NAME = "<stdin>"


class Inputs:
    """Use it in a `with`. If `status` is not 0 at the end of the block, the command ends with it.

    It has then finished, in spite of bad records, and `--output` is written, unless a file could not be read.
    """

    def __init__(
        self,
        paths: list[str] | None,
        encoding: str | None,
        on_finding: Callable[[Finding], None] = report,
        skip_unfenced: bool = False,
    ) -> None:
        if encoding is not None and not is_text_encoding(encoding):
            raise Failure(
                _("{name} is not a text encoding", name=quoted(encoding)),
                _("try utf-8, utf-16 or windows-1252"),
            )
        if not paths and (sys.stdin is None or sys.stdin.isatty()):
            raise Failure(_("no input"), _("name a file or a folder, or pipe records in"))
        self.paths = paths or [STDIN]
        self.encoding = encoding
        self.left_out: set[str] = set()
        """The real paths of files that a folder is not to stand for, such as a club's backups."""
        self.status = 0
        self.unreadable = 0
        self._on_finding = on_finding
        self._skip_unfenced = skip_unfenced
        self._outputs = {file_id(stream) for stream in (sys.stdout, sys.stderr)} - {None}
        for path in self.paths:
            refuse_as_output(path)

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        if self.status and (error is None or isinstance(error, OutputClosed)):
            if error is None and not self.unreadable:
                output.finish(keep_if_empty=True)
            raise SystemExit(self.status)

    def fail(self, status: int = CHECK_FAILED) -> None:
        self.status = max(self.status, status)

    def cannot(self, verb: str, path: str, error: OSError) -> None:
        """Reports a file that we can't "read" or "change". The command goes on with the next."""
        advice = advice_on_missing(path) if isinstance(error, FileNotFoundError) else ""
        values = {"path": path, "cause": cause_of(error)}
        output.complain(
            _("cannot read {path}: {cause}", **values)
            if verb == "read"
            else _("cannot change {path}: {cause}", **values),
            advice,
        )
        self.unreadable += 1
        self.fail(WRONG_CALL)

    def files(self) -> Iterator[str]:
        """Never our own output, whether it goes straight to a file or by way of a pipe."""
        found = [file for path in self.paths for file in self._files_of(path)]
        empty = {file for file in found if _size(file) == 0}
        for file in found:
            is_output = file_id(file) in self._outputs or (file in empty and _size(file))
            if not is_output and not (self._skip_unfenced and self._is_unfenced(file)):
                yield file

    def _is_unfenced(self, path: str) -> bool:
        from code9cli.files.contents import has_fence

        return is_markdown(path) and os.path.isfile(path) and not has_fence(path, self.encoding)

    def _files_of(self, path: str) -> list[str]:
        if path == STDIN:
            return [path]
        files = record_files(path, lambda error: self.cannot("read", error.filename, error))
        if self.left_out and os.path.isdir(path):
            return [file for file in files if os.path.realpath(file) not in self.left_out]
        return files

    def open(self, path: str) -> AbstractContextManager[IO[bytes]]:
        if path == STDIN and sys.stdin is None:
            raise OSError(_("standard input is closed"))
        return nullcontext(sys.stdin.buffer) if path == STDIN else open(path, "rb")

    def readings_of(self, path: str, check_prose: bool = False) -> Iterator[Reading]:
        """One file's records, good and bad, with nothing reported but a file that can't be read.

        With `check_prose`, what is wrong outside a Markdown document's fences is reported too.
        """
        try:
            with self.open(path) as stream:
                size = None if output.is_terminal() else size_of(stream)
                reader = Source(stream, name_of(path), self.encoding, output.flush, size=size).reader()
                yield from reader
                if check_prose and not isinstance(reader, Reader):
                    for finding in reader.findings_in_prose():
                        self._on_finding(finding)
        except OSError as error:
            self.cannot("read", path, error)

    def unreported(self) -> Iterator[Reading]:
        for path in self.files():
            yield from self.readings_of(path)

    def check(self, reading: Reading) -> Reading:
        """Reports the reading's diagnostics, and fails the command if it is bad."""
        for finding in reading.findings:
            self._on_finding(finding)
        if reading.record is None:
            self.fail()
        return reading

    def readings(self) -> Iterator[Reading]:
        """Every record, good or bad, with its diagnostics reported."""
        return map(self.check, self.unreported())

    def records(self) -> Iterator[Record]:
        """The good records. Bad ones are reported and left out."""
        return filter(None, map(attrgetter("record"), self.readings()))


def name_of(path: str) -> str:
    return STDIN_NAME if path == STDIN else path


def place_of(reading: Reading) -> str:
    """Such as "games.c9n, game 3"."""
    return _("{path}, game {number}", path=reading.file, number=reading.number)


def refuse_as_output(path: str) -> None:
    """For the shell's `>`, which may point into a folder that is read. `overwriting.py` covers `--output`."""
    named = file_id(sys.stdin if path == STDIN else path)
    if named is not None and named in map(file_id, (sys.stdout, sys.stderr)):
        raise Failure(
            _("{path} is both the input and the output", path=name_of(path)),
            _("send the output to another file; to change this one, fmt, edit and annotate have --write"),
        )


def _size(file: str) -> int | None:
    return os.path.getsize(file) if os.path.isfile(file) else None


def advice_on_missing(path: str) -> str:
    if ":" in path and path.count("/") == 5:
        return _("if that is a position, give it with --position")
    try:
        parse_move(path)
    except Fault:
        return _("did you mean {guess}?", guess=f"{path}.c9n") if os.path.exists(f"{path}.c9n") else ""
    return _("name the file first: code9 move game.c9n {move}\nor, in a pipe: code9 move - {move}", move=path)


def no_record(inputs: Inputs) -> BaseException:
    """What to raise when a command needs a record and there is none."""
    if inputs.status:
        return SystemExit(inputs.status)
    is_prose = all(map(is_markdown, inputs.paths))
    advice = (
        _("put each record between a line of ```c9n and a line of ```")
        if is_prose
        else _("`code9 new` deals one")
    )
    return Failure(_("the input holds no record"), advice, CHECK_FAILED)


def require_records(inputs: Inputs, count: int) -> None:
    """A check that found nothing to check fails, except in Markdown, which may be all prose."""
    if count == 0 and not all(map(is_markdown, inputs.paths)):
        raise no_record(inputs)


def with_pick(
    inputs: Inputs, readings: Iterator[Reading], game: int | None
) -> Iterator[tuple[Reading, bool]]:
    """Every reading, and whether it is the one picked: number `game`, or else the only one."""
    if game is None:
        first = list(islice(readings, 2))
        if len(first) > 1 and not _is_foreign(first[0]):
            raise Failure(_("the input holds several records"), _("pick one with --game N, counting from 1"))
        readings = chain(first, readings)
    count = 0
    for count, reading in enumerate(readings, 1):
        yield reading, count == (game or 1)
    if count == 0 or (inputs.status > CHECK_FAILED and count < (game or 1)):
        raise no_record(inputs)
    if count < (game or 1):
        raise Failure(
            ngettext(
                "there is no game {game}: the input holds {number} record",
                "there is no game {game}: the input holds {number} records",
                count,
                game=game,
            )
        )


def _is_foreign(reading: Reading) -> bool:
    return any(finding.diagnostic.code == "not-c9n" for finding in reading.findings)


def pick_reading(inputs: Inputs, game: int | None) -> Reading:
    """The record picked, good or bad, with its diagnostics reported."""
    picks = with_pick(inputs, inputs.unreported(), game)
    return inputs.check(next(reading for reading, is_picked in picks if is_picked))


def pick_record(inputs: Inputs, game: int | None) -> Record:
    """The record picked. A bad one is reported, and ends the command."""
    record = next(addressed_records([pick_reading(inputs, game)]), None)
    if record is None:
        raise SystemExit(inputs.status)
    return record


def pick_place(record: Record, ply: str | int | None) -> Place:
    """`--ply` counted from the start. The default is the last."""
    try:
        return parse_place(record, -1 if ply is None else ply)
    except NoSuchPlace as error:
        raise Failure(error.phrase, _("`code9 show` prints the numbers of plies and variations")) from None


def game_up_to(record: Record, ply: str | None) -> Record:
    place = pick_place(require_real_deal(record), ply)
    return cut_after(line_to(record, place), place[-1])


@contextmanager
def pick_position(
    files: list[str] | None,
    encoding: str | None,
    game: int | None,
    ply: str | None,
    word: str | None,
    *,
    keep_result: bool = False,
) -> Iterator[Record]:
    """For commands on one position: the game up to it, or a game that starts from `--position`.

    With `keep_result` and no `ply`, a game that ended by resignation or agreement stays finished.
    """
    if word is None:
        with Inputs(files, encoding) as inputs:
            record = pick_record(inputs, game)
            yield require_real_deal(record) if keep_result and ply is None else game_up_to(record, ply)
    elif files or game is not None or ply is not None:
        raise Failure(_("--position stands in place of a file, --game and --ply"))
    else:
        yield start_record({"Position": str(parse_position_option(word))})


NO_MOVES = Phrase("""No move has been played yet, so there is nothing to step through.
   help: to get a game to watch:
         code9 match engine:nodes=1000 greedy --games 1 | code9 replay
   help: to add moves to a file: code9 move FILE MOVE
""")


class Shown(NamedTuple):
    number: int
    """Its place in the whole input, from 1."""
    label: str
    """That number for people, with the file if there are several."""
    record: Record
    place: Place
    is_cut: bool
    """Whether `record` is only the good part of a bad one."""
    address: Address


def games_to_show(inputs: Inputs, game: int | None, ply: str | None) -> Iterator[Shown]:
    """Game `game`, or else all. Each one's diagnostics are reported after it, where they stay in sight."""
    for number, (reading, is_picked) in enumerate(with_pick(inputs, inputs.unreported(), game or 1), 1):
        if game and not is_picked:
            continue
        if reading.record is None:
            inputs.fail()
        if reading.good_part:
            try:
                place = pick_place(reading.good_part, ply)
            except Failure as failure:
                output.complain(
                    _("game {number}: {message}", number=number, message=worded(failure.message)),
                    failure.help,
                )
                inputs.fail(failure.status)
            else:
                file = "" if inputs.paths in ([reading.file], [STDIN]) else f" ({reading.file})"
                yield Shown(
                    number,
                    _("Game {number}", number=number) + f"{file}:",
                    reading.good_part,
                    place,
                    reading.record is None,
                    Address(reading.file, reading.number),
                )
        if reading.findings:
            output.flush()
            inputs.check(reading)
        if game:
            return
