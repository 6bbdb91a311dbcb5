"""Which records get a review, in which process, and what is shown meanwhile."""

import os
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from typing import NamedTuple

from code9cli.cli import output
from code9cli.cli.inputs import Inputs, place_of
from code9cli.cli.output.progress import ProgressBar
from code9cli.files.read import readings_in, record_files
from code9cli.language import _
from code9cli.notation.reader import Reading
from code9cli.record.record import Record
from code9cli.record.result_only import has_made_up_deal
from code9cli.record.stripping import is_reviewed
from code9cli.record.tree import every_line
from code9cli.record.values import has_current_review, nodes_of_review
from code9cli.review import DEFAULT_NODES

Reviewed = Iterator[tuple[Reading, Record | None]]


class Effort(NamedTuple):
    """The options of a review. It is sent to the worker processes."""

    asked_nodes: int | None
    """From `--nodes`. A review made with fewer is then not skipped."""
    variations: bool = False
    skips_reviewed: bool = True

    def review(self, record: Record | None, on_position: Callable[[], None] = lambda: None) -> Record | None:
        if record is None or not self.must_review(record):
            return record
        from code9cli.review.annotation import review  # only a review loads the engine

        nodes = nodes_of_review(record) if self._keeps_depth_of(record) else self.asked_nodes or DEFAULT_NODES
        return review(record, nodes, variations=self.variations, on_position=on_position)

    def must_review(self, record: Record) -> bool:
        if has_made_up_deal(record):
            return False
        if not (self.skips_reviewed or self._keeps_depth_of(record)):
            return True
        lines = [line for line in every_line(record) if line.moves] if self.variations else []
        is_deep_enough = nodes_of_review(record) >= (self.asked_nodes or 0)
        return not (has_current_review(record) and all(map(is_reviewed, lines)) and is_deep_enough)

    def _keeps_depth_of(self, record: Record) -> bool:
        """Only `--nodes`, or a change to the moves, replaces a deeper review with a weaker one."""
        return not self.asked_nodes and nodes_of_review(record) > DEFAULT_NODES and has_current_review(record)


class Reviewer:
    def __init__(self, inputs: Inputs, effort: Effort, jobs: int | None) -> None:
        """`jobs` of None means one for each core."""
        self._inputs = inputs
        self._effort = effort
        self._jobs = jobs
        self._games = 0
        self._waiting_bar: ProgressBar | None = None

    def review(self, record: Record, reading: Reading) -> Record:
        """Reviews one record in this process."""
        self._games += 1
        reviewed = self._review_here(reading) or record
        _warn_if_weaker(reading, reviewed)
        return reviewed

    def _review_here(self, reading: Reading) -> Record | None:
        if not (reading.record and self._needs_review(reading)):
            return reading.record
        with self._waiting_bar.aside() if self._waiting_bar else nullcontext():
            output.flush()
            with self._bar(len(reading.record.moves) + 1) as bar:
                return self._effort.review(reading.record, bar.advance)

    def _bar(self, positions: int | None) -> ProgressBar:
        return ProgressBar(positions, _("Reviewing game {number}", number=self._games))

    def _needs_review(self, reading: Reading) -> bool:
        return reading.record is not None and self._effort.must_review(reading.record)

    def of_stream(self, readings: Iterator[Reading]) -> Reviewed:
        """Shares the records among workers as they are read."""
        with closing(self._in_workers(readings)) as results:
            for reading, record in self._waiting_for(results):
                _warn_if_weaker(self._inputs.check(reading), record)
                yield reading, record
                output.flush()

    @contextmanager
    def of_files(self) -> Iterator[Callable[[Record, Reading], Record]]:
        """For files that are rewritten one by one. Workers read ahead, or a game a file would idle them."""

        def collect(record: Record, reading: Reading) -> Record:
            for early, reviewed in self._waiting_for(results):
                if (early.file, early.number) == (reading.file, reading.number):
                    if not reviewed or early.record != record:  # someone has added a move since it was read
                        break
                    _warn_if_weaker(reading, reviewed)
                    return reviewed
            return self.review(record, reading)

        with closing(self._in_workers(self._read_ahead())) as results:
            yield collect

    def _in_workers(
        self, readings: Iterator[Reading]
    ) -> Generator[tuple[Reading, Record | None], None, None]:
        from code9cli.parallel import ordered_map

        return ordered_map(
            self._effort.review,
            readings,
            self._jobs,
            send=lambda reading: reading.record,
            needs_work=self._needs_review,
            run_here=self._review_here,
        )

    def _waiting_for(self, results: Reviewed) -> Reviewed:
        while True:
            self._games += 1
            with self._bar(None) as self._waiting_bar:
                result = next(results, None)
            self._waiting_bar = None
            if result is None:
                return
            yield result

    def _read_ahead(self) -> Iterator[Reading]:
        """Reports nothing: whatever is wrong with a file is said when its turn comes."""
        for named in self._inputs.paths:
            for path in filter(os.path.isfile, record_files(named)):
                with suppress(OSError):
                    yield from (each for each in readings_in(path, self._inputs.encoding) if each.record)


def _warn_if_weaker(reading: Reading, reviewed: Record | None) -> None:
    if reading.record and reviewed and (old := nodes_of_review(reading.record)) > nodes_of_review(reviewed):
        output.warn(
            _(
                "{place}: a deeper review (--nodes {old}) is replaced by a weaker one (--nodes {new})",
                place=place_of(reading),
                old=old,
                new=nodes_of_review(reviewed),
            ),
            _("--skip-reviewed leaves such games as they are"),
        )
