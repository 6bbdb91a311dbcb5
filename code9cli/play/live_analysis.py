"""The engine's best moves for an analysis board. They come at once, and get better as it searches longer."""

from collections.abc import Callable
from threading import Lock, Thread

from code9cli.record.record import Record
from code9cli.review.analysis import Analysis, analysis_of

MOVES_SHOWN = 3
STAGES = ((5_000, 0.1), (100_000, 0.4), (1_000_000, 1.5))
"""The nodes of each search, and the seconds after which it stops all the same."""


def analyse_stage(game: Record, stage: int) -> Analysis:
    """It expects of the players what a review does, so that the figures on one screen agree."""
    nodes, seconds = STAGES[stage]
    return analysis_of(game, nodes, seconds, MOVES_SHOWN, models_rivals=True)


class LiveAnalysis:
    """Searches the position last asked about, in a thread. It calls `on_news` there after each stage."""

    def __init__(self, on_news: Callable[[], None]) -> None:
        self._on_news = on_news
        self._searching = Lock()
        self._wanted: Record | None = None
        self._found: tuple[Record, Analysis] | None = None

    def latest(self, game: Record) -> Analysis | None:
        """What is known so far of the game's last position. It never waits."""
        wanted = self._wanted
        if wanted is None or (wanted.start, wanted.moves) != (game.start, game.moves):
            wanted = self._wanted = game
            Thread(target=self._search, args=(game,), daemon=True).start()
        found = self._found
        return found[1] if found and found[0] is wanted else None

    def _search(self, game: Record) -> None:
        with self._searching:
            for stage in range(len(STAGES)):
                if game is self._wanted:
                    self._found = game, analyse_stage(game, stage)
                    self._on_news()
