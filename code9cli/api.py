"""The library's functions. The package takes its public classes from here too."""

import io
import os
import stat
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from operator import index
from typing import IO, Literal

from code9cli.build import IS_COMPILED, VERSION
from code9cli.display import attach_pictures
from code9cli.docstrings import DocFromSource
from code9cli.files.read import Source, addressed_records, reader_of, record_files, size_of
from code9cli.game.errors import Code9Error, IllegalMove, require_type  # noqa: F401
from code9cli.game.grid import looks_like_a_grid
from code9cli.game.position import Position
from code9cli.game.search_board import Board
from code9cli.notation.json_writer import write_json
from code9cli.notation.reader import Reader, Reading
from code9cli.notation.text_writer import write_text
from code9cli.record.diagnostics import BadRecord, Diagnostic
from code9cli.record.record import Record
from code9cli.record.record import deal as deal_record
from code9cli.record.result_only import has_made_up_deal, require_real_deal
from code9cli.record.tree import Line, Note  # noqa: F401
from code9cli.review import ANALYSIS_NODES, DEFAULT_NODES
from code9cli.review.analysis import Analysis, analysis_of

__version__ = VERSION
OnDiagnostic = Callable[[Diagnostic], object]

attach_pictures()
if IS_COMPILED:
    Board.__doc__ = DocFromSource("game/search_board.py")  # type: ignore[assignment]


def deal(
    seed: str | Position | None = None, *, players: int | Sequence[str] = 2, fair: bool = False
) -> Record:
    """A new game: the same seed gives the same deal for ever. With no seed, a random one is recorded.

    `players` is their number, or their names in order of play. With a Position for the seed, the game starts
    from that. `fair` takes the first deal from that seed on that gives no seat a clear lead, as
    `code9 new --fair` does, and records its seed. Raises Code9Error.
    """
    if isinstance(players, str) or not isinstance(seed, str | Position | None):
        raise TypeError("the seed is a string, and players is a number or a list of names")
    if fair and isinstance(seed, Position):
        raise ValueError("fair looks for a deal, so it can't be used with a Position")
    record = deal_record(seed, players=players)
    if isinstance(seed, str) and looks_like_a_grid(seed):
        advice = 'to play these cards, give deal a Position, such as Position("DC:AH2H5H3C9D3D/...")'
        warnings.warn(f"this seed lists cards, but a seed only shuffles: {advice}", stacklevel=2)
    if not fair:
        return record
    from code9cli.review.fairness import fair_seed

    return deal_record(fair_seed(record.tags["Seed"], len(record.order)), players=players)


def read(
    source: str | os.PathLike[str] | IO[bytes] | IO[str],
    *,
    on_diagnostic: OnDiagnostic | None = None,
    encoding: str | None = None,
) -> Iterator[Record]:
    """The records of a file, a folder or an open stream, one at a time: C9N or JSON, gzipped or not.

    `on_diagnostic` is given every error and warning, and bad records are then skipped. Without it, a bad
    record raises BadRecord and warnings go unsaid. A file that can't be read raises OSError. Each record's
    `address` says where it was found.
    """
    if isinstance(source, str | os.PathLike):
        for path in record_files(os.fspath(source), _raise):
            with open(path, "rb") as stream:
                reader = Source(stream, path, encoding, size=size_of(stream)).reader()
                yield from addressed_records(_reported(reader, on_diagnostic))
    else:
        yield from addressed_records(_reported(_stream_reader(source, encoding), on_diagnostic))


def loads(text: str) -> Record:
    """The one record in a string of C9N or JSON. Raises BadRecord, or Code9Error if there isn't just one."""
    reader = Reader(iter([require_type(text, str, "the text")]), "<string>")
    records = [reading.record for reading in _reported(reader, None) if reading.record]
    if not records:
        raise Code9Error("no-records", "the text holds no record")
    if len(records) > 1:
        advice = "for several, use read(io.StringIO(text))"
        raise Code9Error("several-records", f"the text holds {len(records)} records", advice)
    return records[0]


def dumps(record: Record, *, format: Literal["c9n", "json"] = "c9n") -> str:
    """A record in written form, or as a line of JSON. Several can be concatenated.

    Raises Code9Error if the text would pass the size limit of a record.
    """
    require_type(record, Record, "the record")
    if format not in ("c9n", "json"):
        raise ValueError(f"the format is 'c9n' or 'json', not {format!r}")
    return write_json(record) if format == "json" else write_text(record)


def analyse(game: Position | Record, *, nodes: int | None = None, lines: int = 1) -> Analysis:
    """The engine's view of a position, or of a record's last one, with its best `lines` moves.

    The same `nodes` give the same answer on every machine. Raises ValueError unless both are 1 or more.
    """
    if not isinstance(game, Position | Record):
        raise TypeError(f"analyse takes a Position or a Record, not {type(game).__name__}")
    if isinstance(game, Record):
        require_real_deal(game)
    return analysis_of(game, _effort(nodes, ANALYSIS_NODES), lines=_effort(lines, 1))


def annotate(record: Record, *, nodes: int | None = None, variations: bool = False) -> Record:
    """The record with the engine's review, as `code9 annotate` writes it. `nodes` is for each position."""
    from code9cli.review.annotation import review

    effort = _effort(nodes, DEFAULT_NODES)
    if has_made_up_deal(require_type(record, Record, "the record")):
        return record
    return review(record, effort, variations=variations)


def _effort(asked: int | None, default: int) -> int:
    if asked is not None and index(asked) < 1:
        raise ValueError(f"nodes and lines must be 1 or more, not {asked}")
    return default if asked is None else index(asked)


def _stream_reader(stream: IO[bytes] | IO[str], encoding: str | None) -> Iterator[Reading]:
    name = str(getattr(stream, "name", "<stream>"))
    if isinstance(stream.read(0), str):
        size = 1 << 16 if _never_blocks(stream) else None
        return reader_of(iter(lambda: str(stream.read(size) if size else stream.readline(1 << 16)), ""), name)
    return Source(stream, name, encoding).reader()  # type: ignore[arg-type]


def _never_blocks(stream: IO[bytes] | IO[str]) -> bool:
    """Not `seekable()`, which is true of a pipe on Windows."""
    with suppress(OSError, AttributeError):
        return stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
    return isinstance(stream, io.StringIO)


def _reported(readings: Iterable[Reading], on_diagnostic: OnDiagnostic | None) -> Iterator[Reading]:
    for reading in readings:
        for finding in reading.findings:
            if on_diagnostic:
                on_diagnostic(finding.diagnostic)
            elif finding.diagnostic.severity == "error":
                raise BadRecord(finding.diagnostic)
        yield reading


def _raise(error: OSError) -> None:
    raise error
