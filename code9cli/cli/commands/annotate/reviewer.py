"""Which records get a review, in which process, and what is shown meanwhile."""

import os
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial

from code9cli.cli import output
from code9cli.cli.inputs import Inputs
from code9cli.cli.progress import ProgressBar
from code9cli.files.read import Source, record_files
from code9cli.notation.reader import Reading
from code9cli.parallel import ordered_map
from code9cli.record.record import Record

Reviewed = Iterator[tuple[Reading, Record | None]]


def _review_if_good(review: Callable[..., Record], record: Record | None) -> Record | None:
    return None if record is None else review(record)


class Reviewer:
    def __init__(self, inputs: Inputs, review: Callable[..., Record], jobs: int) -> None:
        self._inputs = inputs
        self._review = review
        self._jobs = jobs
        self._games = 0

    def review(self, record: Record) -> Record:
        """Reviews one record in this process."""
        output.flush()
        with self._bar(len(record.moves) + 1) as bar:
            return self._review(record, on_position=bar.advance)

    def _bar(self, positions: int | None) -> ProgressBar:
        self._games += 1
        return ProgressBar(positions, f"Reviewing game {self._games}")

    def of_stream(self, readings: Iterator[Reading]) -> Reviewed:
        """Shares the records among workers as they are read."""
        with closing(self._in_workers(readings)) as results:
            for reading, record in self._waiting_for(results):
                yield self._inputs.check(reading), record
                output.flush()

    @contextmanager
    def of_files(self) -> Iterator[Callable[[Record, Reading], Record]]:
        """For files that are rewritten one by one. Workers read ahead, or a game a file would idle them."""

        def collect(record: Record, reading: Reading) -> Record:
            for early, reviewed in self._waiting_for(results):
                if (early.file, early.number) == (reading.file, reading.number):
                    # Someone may have added a move since it was read.
                    return reviewed if reviewed and early.record == record else self.review(record)
            return self.review(record)

        with closing(self._in_workers(self._read_ahead())) as results:
            yield collect

    def _in_workers(
        self, readings: Iterator[Reading]
    ) -> Generator[tuple[Reading, Record | None], None, None]:
        work = partial(_review_if_good, self._review)
        return ordered_map(work, readings, self._jobs, send=lambda reading: reading.record)

    def _waiting_for(self, results: Reviewed) -> Reviewed:
        while True:
            with self._bar(None):
                result = next(results, None)
            if result is None:
                return
            yield result

    def _read_ahead(self) -> Iterator[Reading]:
        """Reports nothing: whatever is wrong with a file is said when its turn comes."""
        for named in self._inputs.paths:
            for path in filter(os.path.isfile, record_files(named, lambda error: None)):
                with suppress(OSError), open(path, "rb") as stream:
                    yield from (
                        each for each in Source(stream, path, self._inputs.encoding).reader() if each.record
                    )
