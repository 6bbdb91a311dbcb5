"""The standings in words: the same columns for a terminal, a page for the wall and the Club screen."""

from collections.abc import Sequence

from code9cli.collection.statistics import POINT
from code9cli.collection.tally import RankedPlayer
from code9cli.game.wording import decimal_phrase
from code9cli.language import _, thousands, worded


def points_text(points: float, sign: str = "") -> str:
    return worded(decimal_phrase(round(points, 2), f"{sign}.12g"))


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
