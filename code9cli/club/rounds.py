"""A club's rounds. Each table of one is a record, with the tags `Date`, `Round` and `Table`."""

from code9cli.record.record import Record


def is_club_table(record: Record) -> bool:
    return "Table" in record.tags and "Round" in record.tags
