"""The standings in words: the same columns for a terminal, a page for the wall and the Club screen."""

from collections.abc import Sequence

from code9cli.collection.statistics import POINT, points_of
from code9cli.collection.tally import RankedPlayer, Tally
from code9cli.game.wording import decimal_phrase
from code9cli.language import _, thousands, worded
from code9cli.record.record import Record
from code9cli.view.display_names import display_names
from code9cli.view.safe_text import visible


def points_text(points: float, sign: str = "") -> str:
    return worded(decimal_phrase(round(points, 2), f"{sign}.12g"))


def games_won(records: Sequence[Record]) -> str:
    """An evening's score as a child would say it: "Games won: Ana 2, Dad 1, Mum 1"."""
    tally, shared = Tally(), 0
    for record in records:
        points = points_of(record.result, "".join(record.order))
        tally.add_result(list(display_names(record).values()), points)
        shared += points is not None and max(points) < POINT
    players = sorted(tally.ranking(), key=lambda player: -player.standing.wins)
    scores = ", ".join(
        f"{visible(player.name)}\N{NO-BREAK SPACE}{player.standing.wins}" for player in players
    )
    won = _("Games won: {scores}", scores=scores)
    return f"{won}. {_('With no winner: {number}', number=shared)}" if shared else won


def standings_columns(ranking: Sequence[RankedPlayer]) -> dict[str, list[str]]:
    """What follows the rank and the name, by heading."""
    return {
        _("Games"): [thousands(player.standing.games) for player in ranking],
        _("Won"): [thousands(player.standing.wins) for player in ranking],
        _("Points"): [points_text(player.standing.points / POINT) for player in ranking],
    }


def tie_break_columns(ranking: Sequence[RankedPlayer]) -> dict[str, list[str]]:
    """Those that put somebody above another who has the same points, by heading."""
    points = {player.standing.points for player in ranking}
    after_head_to_head = {(player.standing.points, player.head_to_head) for player in ranking}
    columns = {}
    if len(after_head_to_head) > len(points):
        columns[_("Head to head")] = [
            points_text(player.head_to_head, "+") if player.head_to_head else "" for player in ranking
        ]
    if len({player.rank for player in ranking}) > len(after_head_to_head):
        columns[_("Rivals' points")] = [points_text(player.rivals_points) for player in ranking]
    return columns


def tie_break_remark() -> str:
    return _("Ties go by the games between the tied, then by their rivals' points.")
