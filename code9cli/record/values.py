"""The `[%name value]` pairs that this program knows. A note keeps them as text; these read and write it."""

from collections.abc import Mapping

from code9cli.game.patterns import lazy_pattern

REVIEW_VALUES = ("review", "accuracy", "eval", "win", "mark", "best", "why")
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
