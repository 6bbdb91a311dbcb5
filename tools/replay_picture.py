"""Draws docs/replay.svg: the replay viewer in a real pseudo-terminal, at a reviewed game's turning point.

python tools/replay_picture.py [FILE]
"""

import shlex
import sys
from html import escape
from itertools import groupby
from pathlib import Path

import code9cli as c9
from code9cli.view.story import story_of

ROOT = Path(__file__).resolve().parents[1]
CELL_WIDTH, CELL_HEIGHT, BORDER = 9, 18, 14
INK, GROUND = "e4e4e4", "16181d"
EIGHTHS = "▁▂▃▄▅▆▇█"
FONTS = "ui-monospace,Menlo,Consolas,'DejaVu Sans Mono','Liberation Mono',monospace"


def colours(cell):
    ink, ground = INK if cell.fg == "default" else cell.fg, GROUND if cell.bg == "default" else cell.bg
    return (ground, ink) if cell.reverse else (ink, ground)


def runs(cells, key):
    """Each stretch of cells that are alike by `key`: the key, where it starts, and its characters."""
    start = 0
    for alike, run in groupby(cells, key):
        characters = [cell.data for cell in run]
        yield alike, start, characters
        start += len(characters)


def box(column, columns, top, height, colour):
    place = f'x="{column * CELL_WIDTH}" y="{top:g}" width="{columns * CELL_WIDTH}" height="{height:g}"'
    return f'<rect {place} fill="#{colour}"/>'


def line_shapes(cells, top):
    """Blocks are drawn as boxes and each letter is placed, so that the reader's font can't bend the grid."""
    for ground, start, characters in runs(cells, lambda cell: colours(cell)[1]):
        if ground != GROUND:
            yield box(start, len(characters), top, CELL_HEIGHT, ground)
    for (ink, sign), start, characters in runs(cells, lambda cell: (colours(cell)[0], cell.data)):
        if sign and sign in EIGHTHS:
            height = CELL_HEIGHT * (EIGHTHS.index(sign) + 1) / 8
            yield box(start, len(characters), top + CELL_HEIGHT - height, height, ink)
    for (ink, is_bold), start, characters in runs(cells, lambda cell: (colours(cell)[0], cell.bold)):
        letters = {at: sign for at, sign in enumerate(characters, start) if sign not in f" {EIGHTHS}"}
        if letters:
            places = " ".join(str(at * CELL_WIDTH) for at in letters)
            style = f'fill="#{ink}"' + ' font-weight="bold"' * is_bold
            yield f'<text x="{places}" y="{top + 14}" {style}>{escape("".join(letters.values()))}</text>'


def as_svg(screen):
    width, height = screen.columns * CELL_WIDTH + 2 * BORDER, screen.lines * CELL_HEIGHT + 2 * BORDER
    lines = (
        [screen.buffer[line][column] for column in range(screen.columns)] for line in range(screen.lines)
    )
    shapes = [shape for line, cells in enumerate(lines) for shape in line_shapes(cells, line * CELL_HEIGHT)]
    size = f'width="{width}" height="{height}"'
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}" role="img">',
            "<title>code9 replay, at the turning point of a reviewed game</title>",
            f'<rect {size} rx="8" fill="#{GROUND}"/>',
            f'<g transform="translate({BORDER} {BORDER})" font-family="{FONTS}" font-size="15"',
            ' shape-rendering="crispEdges" style="font-variant-emoji:text">',
            *shapes,
            "</g></svg>\n",
        ]
    )


def main():
    sys.path.insert(0, str(ROOT / "tests"))
    from support.terminal import Terminal

    game = Path(sys.argv[1]) if sys.argv[1:] else ROOT / "examples" / "games" / "reviewed.c9n"
    ply = story_of(c9.loads(game.read_text("utf-8"))).turning_point
    if ply is None:
        sys.exit(f"{game} has no turning point to show")
    with Terminal(f"code9 replay {shlex.quote(str(game))} --ply {ply}") as terminal:
        terminal.wait_for(lambda text: "q quit" in text and "game 1" not in text)
        (ROOT / "docs" / "replay.svg").write_text(as_svg(terminal.screen), "utf-8", newline="\n")


if __name__ == "__main__":
    main()
