"""A review as a record holds it: the one place that writes and reads its `[%name value]` pairs.

Values come from users' files, so one that makes no sense reads as absent.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from zlib import crc32

from code9cli.game.errors import Fault
from code9cli.game.patterns import lazy_pattern
from code9cli.game.position import Position, board_at
from code9cli.record import limits
from code9cli.record.record import Record
from code9cli.record.tree import MARKS, NO_NOTE, Line, Note, note_at
from code9cli.record.walker import Walker

REVIEW_VALUES = ("review", "crc", "accuracy", "eval", "win", "mark", "best", "why")
"""Everything that a review writes, in the order it is written."""

_SHARE = lazy_pattern(r"([SHDC]):([0-9]{1,3})")
_WIN = lazy_pattern(r"\s*([SHDC])\s+([0-9]{1,6})\s*")


def parse_shares(text: str) -> dict[str, int] | None:
    """The percentages in an `eval` or `accuracy`, by suit, or None if that is not what the text holds."""
    shares = [_SHARE.fullmatch(word) for word in text.split(maxsplit=4)]
    if not shares or not all(share and int(share[2]) <= 100 for share in shares):
        return None
    return {share[1]: int(share[2]) for share in shares if share}


def format_shares(shares: Mapping[str, int]) -> str:
    return " ".join(f"{suit}:{share}" for suit, share in shares.items())


def parse_win(text: str) -> tuple[str, int] | None:
    """The suit and the turns in a `win`, or None if that is not what the text holds."""
    win = _WIN.fullmatch(text)
    return (win[1], int(win[2])) if win else None


def format_win(suit: str, turns: int) -> str:
    return f"{suit} {turns}"


def checksum(record: Record) -> str:
    """What `[%crc]` holds: it tells whether the main line is still the one that was reviewed."""
    return f"{crc32(' '.join(record.moves).encode()):08x}"


def is_review_stale(record: Record) -> bool:
    """Whether the record has a review, and its moves have changed since."""
    values = note_at(record, 0).values
    if not values:
        return False
    if "crc" in values and values["crc"] != checksum(record):
        return True
    if "review" not in values:
        return False
    plies = range(1, len(record.moves) + 1)
    has_gap = "eval" in values and any("eval" not in note_at(record, ply).values for ply in plies)
    return has_gap or (bool(record.moves) and "accuracy" not in values)


def accuracy_of(record: Record) -> dict[str, int]:
    """By suit, for those who have moved. Empty unless the game has a review that still fits it."""
    shares = parse_shares(note_at(record, 0).values.get("accuracy", ""))
    if not shares or is_review_stale(record):
        return {}
    return {suit: shares[suit] for suit in record.order if suit in shares}


def strip_review(record: Record) -> Record:
    """The record without a review's values. Variations are people's, so all that is in them stays."""
    notes = {ply: _stripped(note) for ply, note in record.notes.items()}
    return replace(record, notes={ply: note for ply, note in notes.items() if note != NO_NOTE})


def _stripped(note: Note) -> Note:
    return replace(
        note, values={name: text for name, text in note.values.items() if name not in REVIEW_VALUES}
    )


Shares = dict[str, int]
"""A percentage for each player, in order of play."""


MISTAKE_MARKS = ("?!", "?", "??")


def _short_value(note: Note, name: str) -> str:
    """A value may be asked for once for each of many variations, so a huge one is not even looked at."""
    text = note.values.get(name, "")
    return text if len(text) <= 100 else ""


def chances_in(note: Note, order: Sequence[str]) -> Shares | None:
    shares = parse_shares(_short_value(note, "eval"))
    return {suit: shares[suit] for suit in order} if shares and shares.keys() == set(order) else None


def shown_mark(note: Note) -> str:
    """A person's mark, or else the engine's."""
    engines = _short_value(note, "mark").strip()
    return note.mark or (engines if engines in MARKS else "")


def reason_in(note: Note) -> str:
    return note.values.get("why", "").strip()


def win_in(note: Note, order: Sequence[str]) -> tuple[str, int] | None:
    """The suit with a proven win, and in at most how many of its turns."""
    win = parse_win(_short_value(note, "win"))
    return win if win and win[0] in order else None


def better_line(note: Note, before: Position) -> Line | None:
    """The `best` line, played from the position before the note's move. None unless all of it is legal."""
    words = note.values.get("best", "").split(maxsplit=limits.MOST_PLIES)
    if not words:
        return None
    walker = Walker(board_at(before))
    try:
        for word in words:
            walker.play_alone(word)
    except Fault:
        return None
    return Line(tuple(walker.main.moves), {})
