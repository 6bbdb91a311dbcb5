"""Parses and formats the figures of a review, such as `[%eval]`, `[%lead]` and `[%win]`."""

from collections.abc import Mapping

from code9cli.game.patterns import lazy_pattern

_SHARE = lazy_pattern(r"([SHDC]):([0-9]{1,3})")

_PERCENTAGE = lazy_pattern(r"100|[1-9]?[0-9]")

_TURNS = r"-?[0-9]{1,3}(?:\.[0-9]{1,2})?"
_LEAD = lazy_pattern(rf"([SHDC]):({_TURNS})")
_COST = lazy_pattern(_TURNS)

_WIN = lazy_pattern(r"\s*([SHDC])\s+([0-9]{1,6})\s*")


def parse_shares(text: str) -> dict[str, int] | None:
    """The percentages in an `eval` or `accuracy`, by suit, or None if that is not what the text holds."""
    shares = [_SHARE.fullmatch(word) for word in text.split(maxsplit=4)]
    if not shares or not all(share and int(share[2]) <= 100 for share in shares):
        return None
    return {share[1]: int(share[2]) for share in shares if share}


def parse_draw(text: str) -> int | None:
    return int(text) if _PERCENTAGE.fullmatch(text) else None


def format_shares(figures: Mapping[str, float]) -> str:
    """An `eval`, `accuracy` or `lead`."""
    return " ".join(f"{suit}:{format_turns(figure)}" for suit, figure in figures.items())


def format_turns(turns: float) -> str:
    return f"{turns:g}" if turns else "0"


def parse_leads(text: str) -> dict[str, float] | None:
    leads = [_LEAD.fullmatch(word) for word in text.split(maxsplit=4)]
    return {lead[1]: _number(lead[2]) for lead in leads if lead} if leads and all(leads) else None


def parse_cost(text: str) -> float | None:
    return _number(text) if _COST.fullmatch(text) and not text.startswith("-") else None


def _number(text: str) -> float:
    return float(text) if "." in text else int(text)


def parse_win(text: str) -> tuple[str, int] | None:
    """The suit and the turns in a `win`, or None if that is not what the text holds."""
    win = _WIN.fullmatch(text)
    return (win[1], int(win[2])) if win else None


def format_win(suit: str, turns: int) -> str:
    return f"{suit} {turns}"
