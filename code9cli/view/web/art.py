"""The drawing that the picture and the page share: the table, the cards and the arrow of a move."""

from collections.abc import Iterable, Sequence

from code9cli.game.cards import FILES, SQUARE_BY_NAME, SQUARE_NAMES
from code9cli.view.scene import Scene

SUIT_COLOURS = {"S": "#1d2330", "H": "#cf2233", "D": "#1464cf", "C": "#0f7a3d"}
SUIT_PATHS = {
    "S": "M50 2C60 22 94 38 94 61C94 74 84 82 73 82C65 82 58 78 54 71C55 84 59 92 67 98H33C41 92 45 84 46 71"
    "C42 78 35 82 27 82C16 82 6 74 6 61C6 38 40 22 50 2Z",
    "H": "M50 96C40 76 4 56 4 30C4 15 15 5 28 5C38 5 46 12 50 23C54 12 62 5 72 5C85 5 96 15 96 30"
    "C96 56 60 76 50 96Z",
    "D": "M50 0Q68 28 91 50Q68 72 50 100Q32 72 9 50Q32 28 50 0Z",
    "C": "M50 2A21 21 0 0 1 63 40A22 22 0 1 1 54 68C55 84 59 92 67 98H33C41 92 45 84 46 68"
    "A22 22 0 1 1 37 40A21 21 0 0 1 50 2Z",
}
"""Each fills a box of 100 by 100. They are paths, since fonts draw the signs unevenly or as emoji."""
FONT = "'Helvetica Neue', Helvetica, Arial, sans-serif"
PAPER, IDLE_PAPER, GOLD = "#fffdf7", "#bfcbc3", "#ffc83d"

CARD_WIDTH, CARD_HEIGHT = 64, 82
_GAP, _MARGIN = 7, 28
_ACROSS, _DOWN = CARD_WIDTH + _GAP, CARD_HEIGHT + _GAP
WIDTH, HEIGHT = 6 * _ACROSS - _GAP + 2 * _MARGIN, 6 * _DOWN - _GAP + 2 * _MARGIN

_CORNERS = [(-1, -1), (1, -1), (-1, 1), (1, 1)]
_SIX = [*_CORNERS, (-1, 0), (1, 0)]
_EIGHT = [*_CORNERS, *((x, y / 3) for x, y in _CORNERS)]
_PIPS: dict[str, Sequence[tuple[float, float]]] = {
    "A": [(0, 0)],
    "2": [(0, -1), (0, 1)],
    "3": [(0, -1), (0, 0), (0, 1)],
    "4": _CORNERS,
    "5": [*_CORNERS, (0, 0)],
    "6": _SIX,
    "7": [*_SIX, (0, -0.5)],
    "8": _EIGHT,
    "9": [*_EIGHT, (0, 0)],
}


def corner_of(square: str) -> tuple[int, int]:
    """The top left corner of a card that lies there."""
    row, file = divmod(SQUARE_BY_NAME[square], 6)
    return _MARGIN + file * _ACROSS, _MARGIN + row * _DOWN


def definitions() -> str:
    suits = "".join(f'<path id="suit-{suit}" d="{path}"/>' for suit, path in SUIT_PATHS.items())
    return (
        f'<defs>{suits}<radialGradient id="felt" r=".75"><stop stop-color="#22745a"/>'
        '<stop offset="1" stop-color="#124636"/></radialGradient>'
        '<path id="arrow" d="M-15-4H0v-7L14 0 0 11V4h-15Z" stroke="#1d2330" stroke-width="1.5" '
        'stroke-linejoin="round"/></defs>'
    )


def pip(suit: str, x: float, y: float, size: float, *, upside_down: bool = False) -> str:
    """Centred on the point."""
    scale = size / (-100 if upside_down else 100)
    place = f"translate({x - 50 * scale:.1f} {y - 50 * scale:.1f})scale({scale:g})"
    return f'<use href="#suit-{suit}" transform="{place}"/>'


def card_face(card: str, paper: str = PAPER) -> str:
    """With its corner at the origin. The index is large, to be read on a phone."""
    rank, suit = card[0], card[1]
    size = 24 if rank == "A" else 10.5
    pips = "".join(pip(suit, 43 + 8.5 * x, 41 + 27 * y, size, upside_down=y > 0) for x, y in _PIPS[rank])
    return (
        f'{_card_shape(0, 2)} fill="#000" fill-opacity=".3"/>'
        f'{_card_shape(0, 0)} class="paper" fill="{paper}"/><g fill="{SUIT_COLOURS[suit]}">'
        f'<text x="13.5" y="26" font-size="27" font-weight="700" text-anchor="middle">{rank}</text>'
        f'{pip(suit, 13.5, 40, 17)}<rect x="26.5" y="4.5" width="33" height="73" rx="3" fill-opacity=".07"/>'
        f"{pips}</g>"
    )


def _card_shape(x: int, y: int) -> str:
    return f'<rect x="{x}" y="{y}" width="{CARD_WIDTH}" height="{CARD_HEIGHT}" rx="6"'


def outline(x: int = 0, y: int = 0, *, dashed: bool = False) -> str:
    """Picks out the card that moved or, dashed, the square that it left."""
    style = 'stroke-width="2" stroke-dasharray="6 5"' if dashed else 'stroke-width="4"'
    return f'{_card_shape(x, y)} class="outline" fill="none" stroke="{GOLD}" {style}/>'


def felt(height: int = HEIGHT) -> str:
    """The cloth, a place for each card, and the names of the files and rows."""
    places = "".join(f'{_card_shape(*corner_of(square))} data-place="{square}"/>' for square in SQUARE_NAMES)
    files = ((corner_of(f"{file}1")[0] + CARD_WIDTH // 2, HEIGHT - 9, file) for file in FILES)
    rows = ((_MARGIN // 2, corner_of(f"a{row}")[1] + CARD_HEIGHT // 2 + 4, row) for row in "123456")
    return (
        f'<rect width="{WIDTH}" height="{height}" rx="16" fill="url(#felt)"/>'
        f'<g fill="#000" fill-opacity=".16">{places}</g>'
        f'<g fill="#b9dccd" font-size="13" text-anchor="middle">{_labels(files)}{_labels(rows)}</g>'
    )


def _labels(labels: Iterable[tuple[int, int, str]]) -> str:
    return "".join(f'<text x="{x}" y="{y}">{text}</text>' for x, y, text in labels)


def arrow_of(scene: Scene) -> tuple[int, int, int] | None:
    """The middle of the last move's arrow, on the border that it crossed, and its angle in degrees."""
    if scene.origin is None:
        return None
    x, y = corner_of(scene.origin)
    if scene.target:
        to_x, to_y = corner_of(scene.target)
        right, down = (to_x - x) // _ACROSS, (to_y - y) // _DOWN
    else:
        right = {"a": -1, "f": 1}.get(scene.origin[0], 0)
        down = 0 if right else -1 if scene.origin[1] == "6" else 1
    angle = {(1, 0): 0, (0, 1): 90, (-1, 0): 180, (0, -1): 270}[right, down]
    return x + (CARD_WIDTH + right * (_ACROSS - 12)) // 2, y + (CARD_HEIGHT + down * (_DOWN - 12)) // 2, angle
