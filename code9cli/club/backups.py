"""Finds the backups inside a season's folder. A rename leaves them alone, so that it can be undone."""

import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress

from code9cli.club.members import MEMBERS_FILE
from code9cli.club.rounds import counts_as_table
from code9cli.club.season import Season, depth_of_file, may_be_copy
from code9cli.files.read import readings_in, record_files
from code9cli.game.position import Position
from code9cli.record.identity import LABEL_TAGS, differing_labels
from code9cli.record.record import Record


def backups_in(root: str, season: Season) -> set[str]:
    """The files that hold nothing but copies of games that count in another. spec/club.md has the rules."""
    in_use = {table.file for table in season.tables()}
    in_use |= {each.left_out.file for each in season.duplicates if each.is_another_game}
    copies, nested = {each.left_out.file for each in season.duplicates}, files_in_subfolders_of_club(root)
    if not (suspects := (copies | nested) - in_use):
        return set()
    casual = {path: list(_casual_games(path)) for path in record_files(root)}
    originals: defaultdict[Position, list[tuple[int, Record]]] = defaultdict(list)
    for path, games in casual.items():
        for game in games:
            originals[game.start].append((depth_of_file(path), game))

    def has_original(copy: Record, path: str) -> bool:
        above = (game for depth, game in originals[copy.start] if depth < depth_of_file(path))
        return path in nested and any(_is_casual_copy(copy, game) for game in above)

    return {
        path
        for path, games in casual.items()
        if path in suspects and (games or path in copies) and all(has_original(game, path) for game in games)
    }


def files_in_subfolders_of_club(root: str) -> set[str]:
    """Only these can be backups of casual games. Elsewhere `stats` tells a copy by its players' names."""
    members = os.path.join(root, MEMBERS_FILE)
    paths = record_files(root) if os.path.exists(members) else []
    return {path for path in paths if depth_of_file(path) > depth_of_file(members)}


def _casual_games(path: str) -> Iterator[Record]:
    with suppress(OSError):
        records = (reading.record for reading in readings_in(path))
        yield from (record for record in records if record and not counts_as_table(record))


def _is_casual_copy(copy: Record, original: Record) -> bool:
    """The original may have been played on since, and its players renamed."""
    if original.moves[: len(copy.moves)] != copy.moves or copy.result not in ("*", original.result):
        return False
    has_same_tags = set(differing_labels(copy, original)).isdisjoint(LABEL_TAGS)
    return has_same_tags and (bool(copy.moves) or may_be_copy(copy, original))
