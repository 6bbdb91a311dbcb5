"""A diagnostic for a terminal: the lines of the plain one in colour, and the grid of an illegal move."""

import re

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

from code9cli.game.cards import SUIT_NAMES
from code9cli.game.position import Position
from code9cli.record.diagnostics import Finding
from code9cli.view.grid import small_grid
from code9cli.view.look import BOLD, FAINT, Look
from code9cli.view.rows import Row
from code9cli.view.scene import Scene

_SEVERITIES = {"error": Style(color="color(196)", bold=True), "warning": Style(color="color(136)", bold=True)}
_HELP = Style(color="color(30)", bold=True)
_CARD = re.compile(r"(?<![A-Z0-9])[A2-9][SHDC](?![A-Z])")


def fault_rows(finding: Finding, look: Look, *, with_grid: bool) -> list[Row]:
    """Nothing is wrapped, so that the first line stays one for editors and links."""
    fault = finding.diagnostic
    alarm = _SEVERITIES[fault.severity]
    place = Segment(f"{look.safe(fault.file)}:{fault.line}:{fault.column}: ", BOLD)
    message = Segment(f": {look.safe(fault.message)}", BOLD)
    rows = [[place, Segment(f"{fault.severity}[{fault.code}]", alarm), message]]
    if finding.excerpt:
        text, start, end = finding.excerpt, finding.caret, finding.caret + finding.width
        before, wrong, after = (look.safe(part) for part in (text[:start], text[start:end], text[end:]))
        gutter, carets = f"{fault.line:>5}", " " * cell_len(before) + "^" * max(cell_len(wrong), 1)
        rows.append([Segment(f"{gutter} | ", FAINT), Segment(before), Segment(wrong, alarm), Segment(after)])
        rows.append([Segment(f"{' ' * len(gutter)} | ", FAINT), Segment(carets, alarm)])
    if finding.position and with_grid:
        position = Position(finding.position)
        grid = small_grid(Scene(position), look, marked=_CARD.findall(fault.message))
        if position.result == "*":
            grid[1].append(Segment(f"  {SUIT_NAMES[position.turn]} to move", FAINT))
        rows += [[Segment(" " * 8), *row] for row in grid]
    for advice in filter(None, fault.help.split("\n")):
        rows.append([Segment("   help", _HELP), Segment(f": {look.safe(advice)}")])
    return rows
