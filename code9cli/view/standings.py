"""The standings in words: the same columns for a terminal, a page for the wall and the Club screen."""

from collections import Counter
from collections.abc import Sequence

from code9cli.collection.statistics import POINT
from code9cli.collection.tally import RankedPlayer
from code9cli.game.wording import decimal_phrase, suit_phrase
from code9cli.language import _, thousands, worded
from code9cli.record.names import level_of, name_key
from code9cli.record.record import Record
from code9cli.record.results import winner_of
from code9cli.view.display_names import display_names
from code9cli.view.safe_text import visible


def points_text(points: float, sign: str = "") -> str:
    return worded(decimal_phrase(round(points, 2), f"{sign}.12g"))


def games_won(records: Sequence[Record]) -> str:
    """An evening's score as a child would say it: "Games won: Ana 2, Dad 1, Mum 1".

    People are known by their names. A computer is known by its seat, and the deal moves on one seat a game.
    """
    wins: Counter[str | int] = Counter()
    labels: dict[str | int, tuple[str, str]] = {}
    shared = 0
    for game, record in enumerate(records):
        for place, (suit, name) in enumerate(display_names(record).items()):
            is_computer = level_of(record.players.get(suit, ""))
            player = (place + game) % len(record.order) if is_computer else name_key(name)
            labels[player] = name, suit
            wins[player] += winner_of(record.result) == suit
        shared += record.result != "*" and not winner_of(record.result)

    def label(name: str, suit: str) -> str:
        is_shared = [other for other, _suit in labels.values()].count(name) > 1
        return _("{name} with {suit}", name=name, suit=suit_phrase(suit)) if is_shared else visible(name)

    scores = ", ".join(
        f"{label(*labels[each])}\N{NO-BREAK SPACE}{count}" for each, count in wins.most_common()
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
