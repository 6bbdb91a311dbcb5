"""The rules on one screen, with small diagrams."""

from collections.abc import Iterator

from rich.segment import Segment
from rich.style import Style

from code9cli.language import _
from code9cli.view.terminal.layout import Row, flowed, padded, words
from code9cli.view.terminal.theme import BOLD, FAINT, SUIT_STYLES, Theme, move_row

_DIAGRAM_WIDTH = 19


def rules_rows(theme: Theme) -> Iterator[Row]:
    def said(text: str, style: Style | None = None) -> Iterator[Row]:
        return flowed(words(theme.safe(text), style), theme.width, [])

    yield from said(_("Code 9 Attack, a card game for two to four by José Adrião"), BOLD)
    yield from said(
        _(
            "The cards from ace to 9 lie face up in a 6 by 6 grid, and each player has a suit. Be the first "
            "to take all your cards off the grid, lowest first. The ace is low, and the 9 goes last."
        )
    )
    yield from said(_("On your turn, do one of three things with a card of your suit:"))
    diagrams = [
        _diagram(_("Step"), "5H-c4", ".. .. ../5H →  ../.. .. ..", theme),
        _diagram(_("Capture"), "5Hx3S", ".. 7C ../5H →  3S/.. 2H ..", theme),
        _diagram(_("Take off"), "AH-off", "│  .. ../←  AH 4H/│  .. ..", theme),
        _diagram(_("Shut in"), "", ".. 9S ../6D AH 2C/.. 8S ..", theme),
    ]
    across = max(1, theme.width // _DIAGRAM_WIDTH)
    for first in range(0, len(diagrams), across):
        yield []
        for rows in zip(*diagrams[first : first + across], strict=True):
            yield [segment for row in rows for segment in padded(row, _DIAGRAM_WIDTH)]
    yield []
    for rule in (
        _("Step one square up, down, left or right, to an empty square."),
        _("Or capture: step onto a lower card of another suit, which is put away."),
        _("Or take your lowest card off, if it stands on the edge."),
        _("If you can do none of these, you pass. If nobody can move, it is a draw."),
        _("Capturing a rival's card helps them: they have one fewer to take off!"),
        _("Low cards get shut in. Open a way for yours, and keep your rival's waiting."),
    ):
        yield from flowed(words(theme.safe(rule)), theme.width, [Segment("- ")])


def _diagram(title: str, move: str, picture: str, theme: Theme) -> list[Row]:
    def cell(word: str) -> Segment:
        if word[-1] in SUIT_STYLES:
            return Segment(f" {theme.card(word)} ", SUIT_STYLES[word[1]] + BOLD)
        return Segment(
            theme.signs(" ·  " if word == ".." else f"  {word} "), FAINT if word in "..│" else BOLD
        )

    heading = [Segment(f"{title} ", BOLD), *(move_row(move) if move else [])]
    return [heading, *([cell(word) for word in row.split()] for row in picture.split("/"))]
