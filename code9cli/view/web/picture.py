"""One position as a self-contained SVG picture: the table, each player's race, and a caption."""

import re

from rich.cells import cell_len

from code9cli.language import _
from code9cli.record.record import Record
from code9cli.record.tree import note_at
from code9cli.record.values import shown_mark
from code9cli.view.scene import Scene, scene_at
from code9cli.view.story import matchup, race_of, result_in_words
from code9cli.view.web import art
from code9cli.view.web.words import LONGEST_NAME, markup, move_number, short_names

_LEFT = art.corner_of("a1")[0]
_ROW = 32
_CHIP = 23
_LONGEST_NAME = 16

_LINE = 18
_CELLS_IN_A_LINE = 48


def position_svg(record: Record, ply: int) -> str:
    scene = scene_at(record, ply)
    top = art.HEIGHT + 8
    caption = _caption(record, scene)
    lines = _wrapped(caption)
    foot = top + _ROW * len(record.order) + 24
    height = foot + _LINE * len(lines)
    races = (_race(record, scene, suit, top + _ROW * seat) for seat, suit in enumerate(record.order))
    players = matchup(short_names(record, LONGEST_NAME).values())
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{art.WIDTH}" height="{height}" '
            f'viewBox="0 0 {art.WIDTH} {height}" role="img" font-family="{art.FONT}">',
            f"<title>{markup(f'{players}: {caption}')}</title>",
            f"<desc>{scene.position}</desc>",
            art.definitions(),
            art.felt(height),
            *_cards(scene),
            _last_move(scene),
            *races,
            *(
                f'<text x="{art.WIDTH / 2}" y="{foot + _LINE * at}" font-size="15" text-anchor="middle" '
                f'fill="#fff">{markup(line)}</text>'
                for at, line in enumerate(lines)
            ),
            "</svg>\n",
        ]
    )


def _cards(scene: Scene) -> list[str]:
    return [
        '<g transform="translate({} {})">'.format(*art.corner_of(square))
        + f"<title>{markup(_('{card} on {square}', card=card, square=square))}</title>"
        + art.card_face(card, art.PAPER if card[1] in scene.position.order else art.IDLE_PAPER)
        + "</g>"
        for square, card in scene.position.cards.items()
    ]


def _last_move(scene: Scene) -> str:
    arrow = art.arrow_of(scene)
    if arrow is None or scene.origin is None:
        return ""
    return (
        art.outline(*art.corner_of(scene.origin), dashed=True)
        + (art.outline(*art.corner_of(scene.target)) if scene.target else "")
        + '<use href="#arrow" transform="translate({} {})rotate({})" '.format(*arrow)
        + f'fill="{art.GOLD}"/>'
    )


def _race(record: Record, scene: Scene, suit: str, top: int) -> str:
    fates = race_of(scene, suit).fates
    first = art.WIDTH - _LEFT - _CHIP * len(fates) + 3
    chips = (_chip(rank, fates[rank], suit, first + _CHIP * at) for at, rank in enumerate(fates))
    return (
        f'<g transform="translate(0 {top})" font-size="15" font-weight="700">'
        f'<circle cx="{_LEFT + 13}" cy="13" r="13" fill="{art.PAPER}"/>'
        f'<g fill="{art.SUIT_COLOURS[suit]}">{art.pip(suit, _LEFT + 13, 13, 16)}</g>'
        f'<svg x="{_LEFT + 34}" width="{first - _LEFT - 40}" height="26">'
        f'<text y="18" fill="#fff">{markup(short_names(record, _LONGEST_NAME)[suit])}</text></svg>'
        f'<g text-anchor="middle">{"".join(chips)}</g></g>'
    )


def _chip(rank: str, fate: str, suit: str, x: int) -> str:
    """A card still to leave is paper, and outlined if it is next. The others are ticked or crossed."""
    shape = f'<rect x="{x}" width="20" height="26" rx="4"'
    if fate in ("next", "waiting"):
        ring = f' stroke="{art.GOLD}" stroke-width="3"' * (fate == "next")
        label = f'<text x="{x + 10}" y="18.5" fill="{art.SUIT_COLOURS[suit]}">{rank}</text>'
        return f'{shape} fill="{art.PAPER}"{ring}/>{label}'
    sign = {"off": "5 13l4 4 6-8", "captured": "6 9l8 8m0-8l-8 8", "gone": "7 13h6"}[fate]
    return (
        f'{shape} fill="#000" fill-opacity=".22"/>'
        f'<path d="M{x} 0m{sign}" fill="none" stroke="#b9dccd" stroke-width="2" stroke-linecap="round"/>'
    )


def _caption(record: Record, scene: Scene) -> str:
    names = short_names(record, _LONGEST_NAME)
    is_over = scene.ply == len(record.moves) and record.result != "*"
    state = (
        result_in_words(record, names) if is_over else _("{name} to move", name=names[scene.position.turn])
    )
    if not scene.move:
        return state
    move = f"{move_number(scene)} {scene.move}{shown_mark(note_at(record, scene.ply))}"
    return f"{_('After {move}', move=move)} · {state}"


def _wrapped(caption: str) -> list[str]:
    lines = [""]
    for word in re.findall("(?:\u2068[^\u2069]*\u2069|\\S)+", caption):
        if lines[-1] and cell_len(f"{lines[-1]} {word}") > _CELLS_IN_A_LINE:
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".lstrip()
    return lines
