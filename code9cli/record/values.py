"""Reads a review from the `[%name value]` pairs in which a record stores it.

Values come from users' files, so a malformed one counts as absent.
"""

from collections.abc import Sequence

from code9cli.game.errors import Fault
from code9cli.game.position import Position, board_at
from code9cli.record import limits
from code9cli.record.figures import parse_cost, parse_draw, parse_leads, parse_shares, parse_win
from code9cli.record.record import Record
from code9cli.record.stripping import is_review_stale
from code9cli.record.tree import MARKS, Line, Note, note_at
from code9cli.record.walker import Walker

Shares = dict[str, int]
"""A percentage for each player, in order of play."""


MISTAKE_MARKS = ("?!", "?", "??")
LIKELY_DRAW = 60
"""The percentage from which players are told that a game is heading for a draw."""


def short_value(note: Note, name: str) -> str:
    """A value, or "" if it is too long to be valid: parsing it for each of many variations would be slow."""
    text = note.values.get(name, "")
    return text if len(text) <= 100 else ""


def nodes_of_review(record: Record) -> int:
    """The effort of the record's review, or 0 if it has none of ours."""
    engine, _, nodes = short_value(note_at(record, 0), "review").strip().rpartition(" ")
    return int(nodes) if engine.startswith("code9/") and nodes.isdecimal() else 0


def has_current_review(record: Record) -> bool:
    """Whether it has a review that counts turns, and its moves have not changed since."""
    return "lead" in note_at(record, 0).values and not is_review_stale(record)


def chances_in(note: Note, order: Sequence[str]) -> Shares | None:
    shares = parse_shares(short_value(note, "eval"))
    return {suit: shares[suit] for suit in order} if shares and shares.keys() == set(order) else None


def draw_in(note: Note) -> int | None:
    """The chance of a draw in percent. Only reviews of games for two have it."""
    return parse_draw(short_value(note, "draw"))


def leads_in(note: Note, order: Sequence[str]) -> dict[str, float] | None:
    leads = parse_leads(short_value(note, "lead"))
    return {suit: leads[suit] for suit in order} if leads and leads.keys() == set(order) else None


def cost_in(note: Note) -> float:
    return parse_cost(short_value(note, "cost")) or 0


def seconds_in(note: Note) -> float | None:
    """The time that a bot took, from `[%emt]`."""
    text = short_value(note, "emt")
    return float(text) if text.isascii() and text.replace(".", "", 1).isdecimal() else None


def shown_mark(note: Note) -> str:
    """A person's mark, or else the engine's."""
    engines = short_value(note, "mark").strip()
    return note.mark or (engines if engines in MARKS else "")


def why_in(note: Note) -> str:
    return note.values.get("why", "").strip()


def win_in(note: Note, order: Sequence[str]) -> tuple[str, int] | None:
    """The suit with a proven win, and in at most how many of its turns."""
    win = parse_win(short_value(note, "win"))
    return win if win and win[0] in order else None


def better_line(note: Note, before: Position) -> Line | None:
    """The `best` line, played from the position before the note's move. None unless all of it is legal."""
    return _legal_line(note.values.get("best", ""), before)


def refutation_line(note: Note, after: Position) -> Line | None:
    """The `refutation`, played from the position after the note's move. None unless all of it is legal."""
    return _legal_line(note.values.get("refutation", ""), after)


def _legal_line(text: str, start: Position) -> Line | None:
    words = text.split(maxsplit=limits.MAX_PLIES)
    if not words:
        return None
    walker = Walker(board_at(start))
    try:
        for word in words:
            walker.play_alone(word)
    except Fault:
        return None
    return Line(walker.main.moves, {})
