"""One position as a self-contained SVG picture: the table, each player's race, and a caption."""

from rich.cells import cell_len, set_cell_size

from code9cli.record.names import player_name
from code9cli.record.record import Record
from code9cli.record.tree import note_at
from code9cli.record.values import shown_mark
from code9cli.view.safe_text import visible
from code9cli.view.scene import Scene, scene_at
from code9cli.view.story import race_of, result_in_words
from code9cli.view.web import art
from code9cli.view.web.words import markup, move_number, players_of

_LEFT = art.corner_of("a1")[0]
_ROW = 32
_CHIP = 23
_LONGEST_NAME = 16


def position_svg(record: Record, ply: int) -> str:
    scene = scene_at(record, ply)
    top = art.HEIGHT + 8
    height = top + _ROW * len(record.order) + 42
    races = (_race(record, scene, suit, top + _ROW * seat) for seat, suit in enumerate(record.order))
    caption = _caption(record, scene)
    # Past about this many letters, the caption would run off the cloth.
    size = min(15, 15 * 52 // cell_len(caption))
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{art.WIDTH}" height="{height}" '
            f'viewBox="0 0 {art.WIDTH} {height}" role="img" font-family="{art.FONT}">',
            f"<title>{markup(players_of(record))}: {markup(caption)}</title>",
            f"<desc>{scene.position}</desc>",
            art.definitions(),
            art.felt(height),
            *_cards(scene),
            _last_move(scene),
            *races,
            f'<text x="{art.WIDTH / 2}" y="{height - 18}" font-size="{size}" text-anchor="middle" '
            f'fill="#fff">{markup(caption)}</text>',
            "</svg>\n",
        ]
    )


def _cards(scene: Scene) -> list[str]:
    return [
        '<g transform="translate({} {})">'.format(*art.corner_of(square))
        + f"<title>{card} on {square}</title>"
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
        f'<text y="18" fill="#fff">{markup(_short_name(record, suit))}</text></svg>'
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


def _short_name(record: Record, suit: str) -> str:
    name = visible(player_name(record, suit))
    return name if cell_len(name) <= _LONGEST_NAME else set_cell_size(name, _LONGEST_NAME - 1).rstrip() + "…"


def _caption(record: Record, scene: Scene) -> str:
    names = {suit: _short_name(record, suit) for suit in record.order}
    is_over = scene.ply == len(record.moves) and record.result != "*"
    state = result_in_words(record, names) if is_over else f"{names[scene.position.turn]} to move"
    if not scene.move:
        return state
    return f"After {move_number(scene)} {scene.move}{shown_mark(note_at(record, scene.ply))} · {state}"
