"""The viewer as the terminal of a session in which moves are tried."""

from collections.abc import Callable, Sequence

from code9cli.game.errors import Code9Error
from code9cli.language import _
from code9cli.play.saved_game import Edit, SavedGame
from code9cli.play.trial import Trial
from code9cli.record.places import format_place, place_after
from code9cli.record.record import Record, with_line, with_main_line
from code9cli.record.tree import Line, merged
from code9cli.view.story import player_name
from code9cli.view.terminal.viewer.viewer import Viewer


class MessageRow:
    """All that a session says goes to the viewer's last row, under a grid that is always in view."""

    is_watched = False

    def __init__(self, viewer: Viewer, redraw: Callable[[], None]) -> None:
        self._viewer, self._redraw, self._opening = viewer, redraw, ""

    def ask(self, record: Record, commands: Sequence[str]) -> str:
        raise EOFError

    def say(self, text: str) -> None:
        self._viewer.message, self._opening = self._opening + text, ""
        self._redraw()

    verbatim = say

    def stress(self, text: str) -> None:
        """What is said next is added to it."""
        self.say(text)
        self._opening = f"{text}; "

    def board(self, record: Record) -> None:
        self.say("")

    def moves(self, record: Record) -> None:
        self.say(" ".join(record.position.legal_moves()))

    def rules(self) -> None:
        self.say("code9 rules")

    def name(self, record: Record, suit: str) -> str:
        return player_name(record, suit)

    def clear(self) -> None:
        self._opening = ""


def start_trial(viewer: Viewer, row: MessageRow, change: Callable[[int, Edit], SavedGame]) -> Trial | None:
    """`change` edits a game of the input in its file."""

    def keep(line: Line) -> None:
        def with_trial(record: Record) -> Record:
            if game is None or record.start != game.start:
                raise Code9Error("cannot-save", _("The game was changed from elsewhere."))
            if not record.moves:
                return with_main_line(record, merged(record, line)).finish("*")
            return with_line(record, line, (0,))

        saved = change(viewer.game.number, with_trial)
        place = place_after(saved.record, line.moves) or (0,)
        viewer.open(viewer.game._replace(record=saved.record), place)
        row.say(_("Kept at {place} in {file}.", place=format_place(place), file=saved.path))

    game = viewer.game_so_far()
    return None if game is None else Trial(game, row, keep)
