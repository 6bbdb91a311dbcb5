"""A review as a record holds it: the one place that writes and reads its `[%name value]` pairs.

Values come from users' files, so one that makes no sense reads as absent.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple
from zlib import crc32

from code9cli.game.errors import Fault
from code9cli.game.patterns import lazy_pattern
from code9cli.game.position import Position, board_at
from code9cli.record import limits
from code9cli.record.reason_texts import Reason, parse_reason
from code9cli.record.record import Record
from code9cli.record.stripping import REVIEW_VALUES as REVIEW_VALUES
from code9cli.record.stripping import strip_review as strip_review
from code9cli.record.tree import MARKS, Line, Note, note_at
from code9cli.record.walker import Walker

_SHARE = lazy_pattern(r"([SHDC]):([0-9]{1,3})")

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


def leads_in(note: Note, order: Sequence[str]) -> dict[str, float] | None:
    leads = parse_leads(_short_value(note, "lead"))
    return {suit: leads[suit] for suit in order} if leads and leads.keys() == set(order) else None


def cost_in(note: Note) -> float:
    return parse_cost(_short_value(note, "cost")) or 0


def seconds_in(note: Note) -> float | None:
    """The time that a bot took, from `[%emt]`."""
    text = _short_value(note, "emt")
    return float(text) if text.isascii() and text.replace(".", "", 1).isdecimal() else None


def shown_mark(note: Note) -> str:
    """A person's mark, or else the engine's."""
    engines = _short_value(note, "mark").strip()
    return note.mark or (engines if engines in MARKS else "")


def reason_in(note: Note) -> Reason | None:
    """None if someone has rewritten the `why` beside it."""
    reason = parse_reason(_short_value(note, "reason"))
    return reason if reason and (not why_in(note) or reason.is_worded_as(why_in(note))) else None


def why_in(note: Note) -> str:
    return note.values.get("why", "").strip()


class Losses(NamedTuple):
    """What one player gave away in a game."""

    moves: int
    turns: float
    costliest: list[int]
    """The plies that cost a turn or more, the dearest first."""
    mistakes: Counter[str]
    """By the kinds of `reason_texts.MISTAKES`."""


def losses_of(record: Record) -> dict[str, Losses]:
    """By suit, for those who have moved. Empty unless the game has a review with leads that still fits it."""
    if "lead" not in note_at(record, 0).values or is_review_stale(record):
        return {}
    losses, players = {}, len(record.order)
    for seat, suit in enumerate(record.order):
        plies = range(seat + 1, len(record.moves) + 1, players)
        notes = {ply: note_at(record, ply) for ply in plies if record.moves[ply - 1] != "pass"}
        costs = {ply: cost_in(note) for ply, note in notes.items() if "cost" in note.values}
        reasons = (
            parse_reason(_short_value(note, "reason")) for note in notes.values() if "reason" in note.values
        )
        costliest = sorted((ply for ply in costs if costs[ply] >= 1), key=lambda ply: -costs[ply])
        if notes:
            kinds = Counter(reason.mistake for reason in reasons if reason and reason.mistake)
            losses[suit] = Losses(len(notes), sum(costs.values()), costliest, kinds)
    return losses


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
    return Line(walker.main.moves, {})
