"""Reads an uploaded file, and adds what is new in it to the games that the folder already has.

It runs in the worker that keeps the folder's index.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from code9cli.club.rounds import is_club_table
from code9cli.files.causes import cause_of
from code9cli.files.read import Source
from code9cli.files.write import Unrewritable, rewrite
from code9cli.game.position import Position
from code9cli.language import _
from code9cli.notation.reader import Reading
from code9cli.play.devices import FREE, HOST, held_by, holders, is_in_charge
from code9cli.play.saved_game import same_play
from code9cli.record.edit.two_way import merge_records
from code9cli.record.identity import continues
from code9cli.record.record import Record
from code9cli.record.tags import DEVICES_TAG
from code9cli.serve import limits
from code9cli.serve.folder import GameId, bad_record, not_saved, refuse_to_wait
from code9cli.serve.limits import Refusal
from code9cli.serve.listing import every_game


class Upload(NamedTuple):
    new: list[Record]
    """The games that the folder doesn't have. They are not saved yet."""
    counts: Counter[str]
    """How many of the others were "updated", were "known" in full, or were "kept" since they are not the
    visitor's to change."""


def take_in(root: str, content: bytes, device: str) -> Upload:
    """Raises Refusal, before it changes anything, if any record is bad."""
    upload, records = Upload([], Counter()), list(_records_in(content, device))
    if not records:
        raise Refusal(422, _("This is not a record of Code 9 Attack."))
    by_start: defaultdict[Position, list[tuple[GameId, Record]]] = defaultdict(list)
    for id, game in every_game(root):
        by_start[game.start].append((id, game))
    by_file: defaultdict[str, defaultdict[int, list[Record]]] = defaultdict(lambda: defaultdict(list))
    for record in records:
        ids = [id for id, game in by_start[record.start] if continues(game, record)] or [
            id for id, game in by_start[record.start] if continues(record, game)
        ]
        if ids:
            by_file[ids[0].file][ids[0].game].append(record)
        else:
            upload.new.append(record)
    try:
        for file, versions in by_file.items():
            rewrite(str(Path(root, file)), partial(_updated, versions, device, upload), None, refuse_to_wait)
    except (OSError, Unrewritable) as error:
        raise not_saved(cause_of(error) if isinstance(error, OSError) else error.message) from None
    upload.new[:] = [each if is_club_table(each) else held_by(each, device) for each in upload.new]
    return upload


def _records_in(content: bytes, device: str) -> Iterator[Record]:
    size = 0

    def limit_size(unzipped: bytes) -> None:
        nonlocal size
        if (size := size + len(unzipped)) > limits.MAX_REQUEST_BYTES:
            raise limits.request_too_large()

    for reading in Source(BytesIO(content), "", on_bytes=limit_size).reader():
        if reading.record is None:
            raise bad_record(reading)
        # A guest must not add to a club's results.
        if is_club_table(reading.record) and device != HOST:
            raise Refusal(403, _("Only the host can add the games of a club's round."))
        yield reading.record


def _updated(
    versions: dict[int, list[Record]], device: str, upload: Upload, readings: Iterator[Reading]
) -> Iterator[tuple[Reading, Record | None]]:
    """One file's games, each merged with the uploaded versions that have its number."""
    for number, reading in enumerate(readings, 1):
        game = reading.record
        for version in versions.get(number, ()):
            if not (game and (continues(game, version) or continues(version, game))):
                upload.new.append(version)
            elif (merged := merge_records([game, version.with_tags(**{DEVICES_TAG: None})])) == game:
                upload.counts["known"] += 1
            elif _may_update(game, merged, device):
                upload.counts["updated"] += 1
                game = merged
            else:
                upload.counts["kept"] += 1
        yield reading, None if game == reading.record else game


def _may_update(old: Record, new: Record, device: str) -> bool:
    """As at the table, one who plays in a game can't make another player's moves, or decide its result."""
    devices = set(holders(old).values()) - {FREE}
    return is_in_charge(old, device) and (same_play(old, new) or device not in devices or len(devices) == 1)
