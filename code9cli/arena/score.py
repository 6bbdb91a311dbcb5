"""A bot's score, with an interval that treats the games of one deal as one sample."""

from code9cli.collection.estimates import Estimate, share
from code9cli.collection.scores import POINT, Standing


class Score:
    """Add the games in order, so that those of one deal come together. Memory is flat."""

    def __init__(self) -> None:
        self.standing = Standing()
        self.deals = 0
        self._deal = self._deal_games = self._deal_points = 0
        # Sums over the deals, of: points squared, points times games, games squared.
        self._pp = self._pg = self._gg = 0

    def add(self, deal: int, points: tuple[int, ...] | None, seat: int) -> None:
        """`deal` is the deal's number, from 1, and `points` is what each seat got."""
        if deal != self._deal:
            self._deal, self._deal_games, self._deal_points = deal, 0, 0
            self.deals += 1
        self.standing.add(points, seat)
        self._count_deal(-1)
        self._deal_games += 1
        self._deal_points += points[seat] if points else 0
        self._count_deal(+1)

    def _count_deal(self, sign: int) -> None:
        self._pp += sign * self._deal_points**2
        self._pg += sign * self._deal_points * self._deal_games
        self._gg += sign * self._deal_games**2

    def estimate(self) -> Estimate:
        """Wilson's interval, for as many independent games as would give the spread seen between deals.

        One imagined deal of the widest possible spread is counted in, so that a few deals which happen to
        agree claim no certainty.
        """
        games, points = self.standing.games, self.standing.points
        mean, score = points / games, points / (games * POINT)
        squares = max(0.0, self._pp - 2 * mean * self._pg + mean * mean * self._gg) / POINT**2
        widest = score * (1 - score) * (games / self.deals) ** 2
        spread = (squares / widest + 1) / self.deals if widest else 1.0
        return share(score, self.deals / min(spread, 1.0))
