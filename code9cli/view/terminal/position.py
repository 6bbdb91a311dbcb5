"""A position as the players see it: the grid, each player's race, the last move and whose turn it is."""

from rich.segment import Segment

from code9cli.game.cards import SUIT_NAMES
from code9cli.language import _, ngettext, worded
from code9cli.record.record import Record
from code9cli.record.tree import MARK_WORDS, NO_NOTE, Note
from code9cli.record.values import chances_in, leads_in, shown_mark
from code9cli.view.scene import Scene
from code9cli.view.story import Race, matchup, named_cards, player_name, race_of, result_in_words, signed
from code9cli.view.terminal import grid
from code9cli.view.terminal.layout import Row, beside, clipped, flowed, restyled, words
from code9cli.view.terminal.theme import BOLD, FAINT, MARK_STYLES, SUIT_STYLES, Theme, move_row

GAP = 2
NARROWEST_PANEL = 24
_FATE_SIGNS = {"off": "✓", "captured": "×", "gone": "·"}
_LONGEST_NAME = 24


def position_rows(
    record: Record,
    scene: Scene,
    theme: Theme,
    note: Note = NO_NOTE,
    *,
    small: bool = False,
    has_ply: bool = True,
) -> list[Row]:
    """The whole picture of a scene of the record's main line. A position without its game has no ply."""
    small = small or theme.width < grid.LARGE_WIDTH + GAP + NARROWEST_PANEL
    named = named_cards(note)
    cards = grid.small_grid(scene, theme, named=named) if small else grid.large_grid(scene, theme, named)
    column = (grid.SMALL_WIDTH if small else grid.LARGE_WIDTH) + GAP
    is_stacked = theme.width < column + NARROWEST_PANEL
    width = theme.width if is_stacked else theme.width - column
    is_last = scene.ply == len(record.moves)
    races = race_rows(record, scene, theme, width, note, is_last, brief=small and len(record.order) > 2)
    status = [
        clipped(move_heading(record, scene, note), width, theme) if has_ply else [],
        *flowed(words(standing(record, scene, theme, is_last), BOLD), width, []),
    ]
    panel = [*status, *races] if small else [[], *races, *legend(theme, width), [], *status]
    rows = [*cards, *panel] if is_stacked else beside(cards, panel, column)
    return [clipped(row, theme.width, theme) for row in rows]


def short_name(record: Record, suit: str, theme: Theme, width: int = _LONGEST_NAME) -> str:
    """A player's name as safe text of at most `width` cells."""
    name = theme.safe(player_name(record, suit)[: (width + 1) * 8]) or SUIT_NAMES[suit]
    return clipped([Segment(name)], max(width, 1), theme)[0].text


def title_of(record: Record, theme: Theme) -> str:
    """The event or else the players, as safe text."""
    event = record.tags.get("Event", "").strip()
    names = (short_name(record, suit, theme) for suit in record.order)
    return theme.safe(event) if event not in ("", "?") else matchup(names)


def player_label(record: Record, suit: str, theme: Theme, width: int = _LONGEST_NAME) -> Segment:
    return Segment(f"{theme.suit(suit)} {short_name(record, suit, theme, width)}", SUIT_STYLES[suit] + BOLD)


def prompt_text(record: Record, theme: Theme) -> str:
    return f"{player_label(record, record.position.turn, theme).text}> "


def race_rows(
    record: Record, scene: Scene, theme: Theme, width: int, note: Note, is_last: bool, *, brief: bool = False
) -> list[Row]:
    """Two rows a player, or one if `brief`. A name ends its row, so no script can shift what follows it."""
    chances, leads = chances_in(note, record.order), leads_in(note, record.order)
    is_over = (is_last and record.result != "*") or scene.position.result != "*"
    rows = []
    for suit in record.order:
        race, style = race_of(scene, suit), SUIT_STYLES[suit] + BOLD
        pointer = theme.signs("►") if suit == scene.position.turn and not is_over else " "
        share = f" {chances[suit]:>3}%" if chances else ""
        share += f" {signed(leads[suit]):>5}" if leads else ""
        head = [Segment(f"{pointer} ", BOLD), Segment(theme.suit(suit) + share, style)]
        name = Segment(f" {short_name(record, suit, theme, width)}", style)
        strip = _strip(race, suit, theme)
        if brief:
            rows.append([*head, Segment(" "), *strip, name])
        else:
            rows += [[*head, name], [Segment("   "), *strip, Segment(_distance(race, width - 22), FAINT)]]
    return [clipped(row, width, theme) for row in rows]


def _strip(race: Race, suit: str, theme: Theme) -> Row:
    row, gap = [], " "
    for rank, fate in race.fates.items():
        if fate == "next":
            row.append(Segment(f"[{rank}]", SUIT_STYLES[suit] + BOLD))
        elif fate == "waiting":
            row.append(Segment(gap + rank, SUIT_STYLES[suit]))
        else:
            row.append(Segment(gap + theme.signs(_FATE_SIGNS[fate]), None if fate == "off" else FAINT))
        gap = "" if fate == "next" else " "
    return [*row, Segment(gap)]


def _distance(race: Race, room: int) -> str:
    cards = ngettext("{number} card", "{number} cards", race.cards) if race.cards else _("all gone")
    steps = f" + {ngettext('{number} step', '{number} steps', race.steps)}" if race.steps else ""
    return next((f" {text}" for text in (cards + steps, cards) if len(text) < room), "")


def legend(theme: Theme, width: int) -> list[Row]:
    keys = (f"✓ {_('off')} ", f"× {_('captured')} ", f"[ ] {_('next to leave')}")
    return list(flowed(([Segment(theme.signs(key), FAINT)] for key in keys), width, [Segment("    ")]))


def move_heading(record: Record, scene: Scene, note: Note) -> Row:
    """The ply, its move, the squares and the verdict."""
    row = [Segment(_("Ply {ply}", ply=scene.ply) + ": ", BOLD)]
    if not scene.move:
        return [*row, Segment(_("the start") if "Position" in record.tags else _("the deal"))]
    mark = shown_mark(note)
    row += restyled(move_row(scene.move, mark), BOLD)
    if mark:
        row.append(Segment(f" {worded(MARK_WORDS[mark])}", MARK_STYLES[mark]))
    return [*row, Segment(f" ({scene.squares_in_words()})", FAINT)]


def standing(record: Record, scene: Scene, theme: Theme, is_last: bool) -> str:
    """Whose turn it is or how the game ended, as safe text. `is_last` is for the end of the main line."""
    names = {suit: short_name(record, suit, theme) for suit in record.order}
    if is_last and record.result != "*":
        return result_in_words(record, names)
    result = scene.position.result
    if result == "*":
        return _("{name} to move", name=names[scene.position.turn])
    return (
        _("Drawn {how}", how=_("by deadlock"))
        if result == "draw"
        else _("{name} wins", name=names[result[0]])
    )
