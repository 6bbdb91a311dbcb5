"""A diagnostic for a terminal: the lines of the plain one in colour, and the grid of an illegal move."""

from rich.segment import Segment
from rich.style import Style

from code9cli.game.cards import CARD_NAMES
from code9cli.game.wording import suit_phrase
from code9cli.language import _
from code9cli.record.diagnostics import Finding
from code9cli.view.error_text import diagnostic_lines
from code9cli.view.scene import Scene
from code9cli.view.terminal.grid import small_grid
from code9cli.view.terminal.layout import Row
from code9cli.view.terminal.theme import BOLD, FAINT, Theme

_SEVERITIES = {"error": Style(color="color(196)", bold=True), "warning": Style(color="color(136)", bold=True)}
_HELP = Style(color="color(30)", bold=True)


def fault_rows(finding: Finding, theme: Theme, *, with_grid: bool, is_result: bool = False) -> list[Row]:
    alarm = _SEVERITIES[finding.diagnostic.severity]
    styles = {"place": BOLD, "alarm": alarm, "message": BOLD, "gutter": FAINT, "help": _HELP, "plain": None}
    rows, help = (
        [[Segment(text, styles[role]) for text, role in line] for line in lines]
        for lines in diagnostic_lines(finding, theme.safe, is_result)
    )
    if with_grid and finding.fault and (position := finding.fault.position):
        grid = small_grid(Scene(position), theme, marked=[CARD_NAMES[card] for card in finding.fault.cards])
        if position.result == "*":
            grid[1].append(Segment("  " + _("{name} to move", name=suit_phrase(position.turn)), FAINT))
        rows += [[Segment(" " * 8), *row] for row in grid]
    return rows + help
