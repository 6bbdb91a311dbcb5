"""The grid: cards on a green table, cards in outline where colours are few, or a line for each row."""

from collections.abc import Collection

from rich.segment import Segment
from rich.style import Style

from code9cli.game.cards import FILES
from code9cli.language import _
from code9cli.view.scene import Scene
from code9cli.view.terminal.layout import Row
from code9cli.view.terminal.theme import BOLD, CHOSEN, FAINT, SUIT_STYLES, Theme

LARGE_WIDTH, LARGE_HEIGHT = 33, 19
SMALL_WIDTH, SMALL_HEIGHT = 26, 7

# Cards and table set both ink and ground, so they look the same on a light and on a dark terminal.
_FELT = "color(22)"
_TABLE = Style(color="color(151)", bgcolor=_FELT)
_TRACE = Style(color="color(227)", bgcolor=_FELT, bold=True)
_INKS = {"S": "color(16)", "H": "color(160)", "D": "color(26)", "C": "color(28)"}
_FACE, _MOVED_FACE, _UNOWNED_FACE = "color(231)", "color(228)", "color(252)"
_NAMED_FACE = "color(123)"


def large_grid(scene: Scene, theme: Theme, named: Collection[str] = ()) -> list[Row]:
    """The cards `named` are those that a reason speaks of."""
    is_painted = theme.has_colours and theme.has_signs
    draw, ground = (_painted, _TABLE) if is_painted else (_outlined, FAINT)
    gap, cards = Segment(" ", _TABLE if is_painted else None), scene.position.cards
    rows = [[Segment("  " + "".join(f" {file}   " for file in FILES) + " " * is_painted, ground)]]
    for number in "654321":
        squares = [draw(cards.get(file + number, ""), file + number, scene, theme, named) for file in FILES]
        for line in range(3):
            row = [Segment(number if line == (0 if is_painted else 1) else " ", ground)]
            for square in squares:
                row += [gap, *square[line]]
            rows.append([*row, Segment("  ", ground)] if is_painted else row)
    return rows


def _painted(card: str, square: str, scene: Scene, theme: Theme, named: Collection[str]) -> list[Row]:
    if not card:
        style = _TRACE if square == scene.origin else _TABLE
        return [[Segment(line, style)] for line in (_empty(square, scene, theme), "    ", "    ")]
    has_moved = square == scene.target
    face = _MOVED_FACE if has_moved else _FACE if card[1] in scene.position.order else _UNOWNED_FACE
    face = _NAMED_FACE if card in named and not has_moved else face
    ink = Style(color=_INKS[card[1]], bgcolor=face, bold=True)
    return [
        [Segment(f"{theme.card(card)}  ", ink)],
        [Segment(f"  {theme.suit(card[1])} ", ink)],
        [Segment("▄▄▄▄", Style(color=_FELT, bgcolor=face))],
    ]


def _outlined(card: str, square: str, scene: Scene, theme: Theme, named: Collection[str]) -> list[Row]:
    if not card:
        style = BOLD if square == scene.origin else FAINT
        return [[Segment(line, style)] for line in ("    ", _empty(square, scene, theme), "    ")]
    has_moved = square == scene.target
    top, side, bottom = theme.signs(
        "╔══╗ ║ ╚══╝" if has_moved else "┏━━┓ ┃ ┗━━┛" if card in named else "╭──╮ │ ╰──╯"
    ).split()
    ink = SUIT_STYLES[card[1]]
    edge = ink + BOLD if has_moved or card in named else ink if card[1] in scene.position.order else FAINT
    middle = [Segment(side, edge), Segment(theme.card(card), ink + BOLD), Segment(side, edge)]
    return [[Segment(top, edge)], middle, [Segment(bottom, edge)]]


def small_grid(
    scene: Scene, theme: Theme, marked: Collection[str] = (), named: Collection[str] = ()
) -> list[Row]:
    """The card that has just moved and those `marked` stand in brackets. Those `named` get round ones."""
    cards = scene.position.cards
    rows = [[Segment("   " + "   ".join(FILES), FAINT)]]
    for number in "654321":
        row = [Segment(f"{number} ", FAINT)]
        for square in (file + number for file in FILES):
            if square not in cards:
                row.append(Segment(_empty(square, scene, theme), BOLD if square == scene.origin else FAINT))
            elif square == scene.target or cards[square] in marked:
                row.append(Segment(f"[{theme.card(cards[square])}]", SUIT_STYLES[cards[square][1]] + CHOSEN))
            elif cards[square] in named:
                row.append(Segment(f"({theme.card(cards[square])})", SUIT_STYLES[cards[square][1]] + BOLD))
            else:
                row.append(Segment(f" {theme.card(cards[square])} ", SUIT_STYLES[cards[square][1]]))
        rows.append(row)
    return rows


def _empty(square: str, scene: Scene, theme: Theme) -> str:
    """An empty square, which shows the way that a card has just gone from it."""
    target = scene.target
    if square != scene.origin:
        return theme.signs(" ·  ")
    if target is None:
        return _("off").ljust(4)[:4]
    if target[0] != square[0]:
        return theme.signs(" ─→ " if target[0] > square[0] else " ←─ ")
    return theme.signs(" ↑↑ " if target[1] > square[1] else " ↓↓ ")
