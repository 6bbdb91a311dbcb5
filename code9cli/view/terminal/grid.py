"""The grid: cards on a green table, cards in outline where colours are few, or a line for each row."""

from collections.abc import Collection, Sequence

from rich.segment import Segment
from rich.style import Style

from code9cli.game.cards import FILES
from code9cli.language import _
from code9cli.view.scene import Scene
from code9cli.view.terminal.layout import Row
from code9cli.view.terminal.theme import BOLD, CHOSEN, FAINT, SUIT_STYLES, Theme
from code9cli.view.ways import WayOut

LARGE_WIDTH, LARGE_HEIGHT = 33, 19
SMALL_WIDTH, SMALL_HEIGHT = 26, 7

# Cards and table set both ink and ground, so they look the same on a light and on a dark terminal.
_FELT = "color(22)"
_TABLE = Style(color="color(151)", bgcolor=_FELT)
_TRACE = Style(color="color(227)", bgcolor=_FELT, bold=True)
_INKS = {"S": "color(16)", "H": "color(160)", "D": "color(26)", "C": "color(28)"}
_FACE, _MOVED_FACE, _UNOWNED_FACE = "color(231)", "color(228)", "color(252)"
_NAMED_FACE = "color(123)"
_PATH = Style(color="color(123)", bgcolor=_FELT, bold=True)


class _Ways:
    """The signs that show ways out: on a card its first step or a cross, and a dot on each empty square."""

    def __init__(self, ways: Sequence[WayOut], theme: Theme) -> None:
        self.on_cards = {
            way.card: theme.signs(_arrow(way.square, way.path[0]) if way.path else "×") for way in ways
        }
        self.steps = {way.card: str(len(way.path)) for way in ways if 0 < len(way.path) < 10}
        self.suits_by_square = {square: way.card[1] for way in reversed(ways) for square in way.path}
        self.dot = theme.signs(" •  ")


def _arrow(origin: str, target: str) -> str:
    if target[0] != origin[0]:
        return "→" if target[0] > origin[0] else "←"
    return "↑" if target[1] > origin[1] else "↓"


def large_grid(
    scene: Scene, theme: Theme, named: Collection[str] = (), ways: Sequence[WayOut] = ()
) -> list[Row]:
    """The cards `named` are those that a reason speaks of."""
    is_painted = theme.has_colours and theme.has_signs
    draw, ground = (_painted, _TABLE) if is_painted else (_outlined, FAINT)
    gap, cards = Segment(" ", _TABLE if is_painted else None), scene.position.cards
    signs = _Ways(ways, theme)
    rows = [[Segment("  " + "".join(f" {file}   " for file in FILES) + " " * is_painted, ground)]]
    for number in "654321":
        squares = [
            draw(cards.get(file + number, ""), file + number, scene, theme, named, signs) for file in FILES
        ]
        for line in range(3):
            row = [Segment(number if line == (0 if is_painted else 1) else " ", ground)]
            for square in squares:
                row += [gap, *square[line]]
            rows.append([*row, Segment("  ", ground)] if is_painted else row)
    return rows


def _painted(
    card: str, square: str, scene: Scene, theme: Theme, named: Collection[str], ways: _Ways
) -> list[Row]:
    if not card:
        top = Segment(_empty(square, scene, theme), _TRACE if square == scene.origin else _TABLE)
        middle = Segment(ways.dot if square in ways.suits_by_square else "    ", _PATH)
        return [[top], [middle], [Segment("    ", _TABLE)]]
    has_moved = square == scene.target
    face = _MOVED_FACE if has_moved else _FACE if card[1] in scene.position.order else _UNOWNED_FACE
    face = _NAMED_FACE if card in named and not has_moved else face
    way = ways.on_cards.get(card, "") + ways.steps.get(card, "")
    ink = Style(color=_INKS[card[1]], bgcolor=face, bold=True)
    return [
        [Segment(f"{theme.card(card)}  ", ink)],
        [Segment(way.rjust(3).ljust(4) if way else f"  {theme.suit(card[1])} ", ink)],
        [Segment("▄▄▄▄", Style(color=_FELT, bgcolor=face))],
    ]


def _outlined(
    card: str, square: str, scene: Scene, theme: Theme, named: Collection[str], ways: _Ways
) -> list[Row]:
    if not card:
        return [[Segment("    ")], [_empty_on_a_way(square, scene, theme, ways)], [Segment("    ")]]
    has_moved = square == scene.target
    top, side, bottom = theme.signs(
        "╔══╗ ║ ╚══╝" if has_moved else "┏━━┓ ┃ ┗━━┛" if card in named else "╭──╮ │ ╰──╯"
    ).split()
    ink = SUIT_STYLES[card[1]]
    edge = ink + BOLD if has_moved or card in named else ink if card[1] in scene.position.order else FAINT
    middle = [Segment(side, edge), Segment(theme.card(card), ink + BOLD), Segment(side, edge)]
    way = ways.on_cards.get(card, "") + ways.steps.get(card, "")
    return [[Segment(top, edge)], middle, [Segment(bottom[0] + way + bottom[1 + len(way) :], edge)]]


def small_grid(
    scene: Scene,
    theme: Theme,
    marked: Collection[str] = (),
    named: Collection[str] = (),
    ways: Sequence[WayOut] = (),
) -> list[Row]:
    """The card that has just moved and those `marked` stand in brackets. Those `named` get round ones.

    The sign of a card's way out takes the place of its closing bracket.
    """
    cards, signs = scene.position.cards, _Ways(ways, theme)
    rows = [[Segment("   " + "   ".join(FILES), FAINT)]]
    for number in "654321":
        row = [Segment(f"{number} ", FAINT)]
        for square in (file + number for file in FILES):
            if square not in cards:
                row.append(_empty_on_a_way(square, scene, theme, signs))
                continue
            card, style, brackets = cards[square], SUIT_STYLES[cards[square][1]], "  "
            if square == scene.target or card in marked:
                style, brackets = style + CHOSEN, "[]"
            elif card in named:
                style, brackets = style + BOLD, "()"
            row.append(Segment(brackets[0] + theme.card(card) + signs.on_cards.get(card, brackets[1]), style))
        rows.append(row)
    return rows


def _empty_on_a_way(square: str, scene: Scene, theme: Theme, ways: _Ways) -> Segment:
    is_taken_off = square == scene.origin and scene.target is None
    if square in ways.suits_by_square and not is_taken_off:
        return Segment(ways.dot, SUIT_STYLES[ways.suits_by_square[square]] + BOLD)
    return Segment(_empty(square, scene, theme), BOLD if square == scene.origin else FAINT)


def _empty(square: str, scene: Scene, theme: Theme) -> str:
    """An empty square, which shows the way that a card has just gone from it."""
    target = scene.target
    if square != scene.origin:
        return theme.signs(" ·  ")
    if target is None:
        return _("off").ljust(4)[:4]
    return theme.signs({"→": " ─→ ", "←": " ←─ ", "↑": " ↑↑ ", "↓": " ↓↓ "}[_arrow(square, target)])
