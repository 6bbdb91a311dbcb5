"""The `[%name value]` pairs that this program knows. A note keeps them as text; these read and write it."""

from collections.abc import Mapping
from zlib import crc32

from code9cli.game.patterns import lazy_pattern
from code9cli.record.record import Record
from code9cli.record.tree import note_at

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
