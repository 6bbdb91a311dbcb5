"""A bot in a game with people, which may be taken back or changed between its turns."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from random import Random

from code9cli.arena.entrants import Entrant, built_in_player, parse_entrants, settled_names
from code9cli.arena.game import Forfeit, RefereedGame
from code9cli.game.moves import MOVE_NAMES
from code9cli.record.names import level_of, name_key
from code9cli.record.record import Record

_GRACE_MILLISECONDS = 5000  # no rival loses by a late move here, so only a hang should stop the game


class BotFailed(Exception):
    """A program crashed, hung or moved illegally, and has been ended. The game stands as it was."""

    def __init__(self, name: str, forfeit: Forfeit) -> None:
        super().__init__(name, forfeit)
        self.name, self.forfeit = name, forfeit


class SeatedBot:
    def __init__(self, entrant: Entrant, milliseconds: int) -> None:
        self.name = entrant.given_name or entrant.name
        self._program = None
        if entrant.command:
            from code9cli.arena.protocol import ExternalBot  # asyncio is slow to import

            self._program = ExternalBot(entrant.command, milliseconds, _GRACE_MILLISECONDS)
        self._entrant = entrant
        self._last_asked: Record | None = None

    def greet(self) -> str:
        """Begins a game, and returns the name that the program gives, if any. Raises BotFailed."""
        with self._failures():
            return self._program.greet(lambda line: None) if self._program else ""

    def move(self, record: Record) -> str:
        """Raises BotFailed."""
        # The protocol has no undo: a bot may assume that each position follows the last, until a new game.
        if self._last_asked and not _continues(record, self._last_asked):
            self.greet()
        self._last_asked = record
        dice = Random(f"{record.position} {len(record.moves)}")
        with self._failures():
            player = self._program or built_in_player(self._entrant, dice)
            return MOVE_NAMES[player.choose(RefereedGame(record))]

    def quit(self) -> None:
        if self._program:
            self._program.quit()

    @contextmanager
    def _failures(self) -> Iterator[None]:
        try:
            yield
        except Forfeit as forfeit:
            raise BotFailed(self.name, forfeit) from None


@contextmanager
def started_bots(texts: Sequence[str], milliseconds: int) -> Iterator[list[SeatedBot]]:
    """Starts and names the bots of these BOT arguments, and ends them. Raises Code9Error or BotFailed."""
    entrants = parse_entrants(texts, milliseconds)
    bots = [SeatedBot(entrant, milliseconds) for entrant in entrants]
    with ExitStack() as stack:
        for bot in bots:
            stack.callback(bot.quit)
        heard = [bot.greet() for bot in bots]
        # Under such a name, a program's seat would be read as the computer's, or as an empty one.
        usable = [name if name_key(name) and not level_of(name) else "" for name in heard]
        for bot, name in zip(bots, settled_names(entrants, usable), strict=True):
            bot.name = name
        yield bots


def _continues(record: Record, earlier: Record) -> bool:
    plies = len(earlier.moves)
    return (
        record.start == earlier.start and len(record.moves) > plies and record.moves[:plies] == earlier.moves
    )
