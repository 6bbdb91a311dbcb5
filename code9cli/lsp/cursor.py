"""What the cursor is on: the moves or tags that can be typed there, and the grid after a move."""

import re
from textwrap import wrap

from lsprotocol import types

from code9cli.game.moves import MOVE_NAMES
from code9cli.game.position import position_of
from code9cli.game.wording import turns_phrase
from code9cli.language import _, worded
from code9cli.lsp.document import GameText
from code9cli.notation.recovery import Recovery
from code9cli.record.tags import STANDARD_TAGS
from code9cli.record.tree import MARK_WORDS, Note
from code9cli.record.values import chances_in, cost_in, shown_mark
from code9cli.review.move_words import move_in_words
from code9cli.view.safe_text import visible
from code9cli.view.scene import Scene
from code9cli.view.story import why_in_words
from code9cli.view.terminal.grid import small_grid
from code9cli.view.terminal.theme import Theme

_WORD_SO_FAR = re.compile(r"[^\s,.…{}()\[\];]{0,64}\Z")
_TAG_SO_FAR = re.compile(r"(?:^|\])\s*\[(\w*)\Z")
_REST_OF_TAG = re.compile(r"\w{0,64}")
_REST_OF_MOVE = re.compile(r"[-\w♠♥♦♣]{0,64}")
_UP_TO_THE_NEXT_MOVE = " \t\n{;!?$#‼⁇⁉⁈"
_HOVER_WIDTH, _LONGEST_TEXT = 60, 600


def _word_start(text: str, offset: int) -> int:
    word = _WORD_SO_FAR.search(text, max(0, offset - 64), offset)
    return word.start() if word else offset


def _end_of(rest: re.Pattern[str], text: str, offset: int) -> int:
    found = rest.match(text, offset)
    return found.end() if found else offset


def _read_up_to(text: str, offset: int) -> Recovery:
    recovery = Recovery(text)
    recovery.read_to(offset)
    return recovery


def completions(game: GameText, offset: int) -> list[types.CompletionItem]:
    """Each replaces the whole word that the cursor is in."""
    # `[]`, as an editor closes the first bracket, belongs to no game: it reads as an empty JSON array.
    around, at = game.region.fence.text, game.start + offset
    if game.piece.is_json and game.text.strip():
        return []
    if tag := _TAG_SO_FAR.search(around[max(around.rfind("\n", 0, at) + 1, at - 200) : at]):
        end = _end_of(_REST_OF_TAG, around, at)
        place = game.range(offset - len(tag[1]), end - game.start)
        ending = "" if around[end : end + 3].lstrip(" ").startswith('"') else ' "'
        kind = types.CompletionItemKind.Property
        return [
            types.CompletionItem(name, kind=kind, text_edit=types.TextEdit(place, name + ending))
            for name in STANDARD_TAGS
        ]
    text = game.text
    start = _word_start(text, offset)
    # The word added shows whether a move could stand here, and not inside a comment or a tag.
    recovery = _read_up_to(text[:start] + "pass", start)
    if recovery.walker is None or recovery.at != start:
        return []
    position = position_of(recovery.walker.board)
    place = game.range(start, _end_of(_REST_OF_MOVE, text, offset))
    return [
        types.CompletionItem(
            move,
            kind=types.CompletionItemKind.Value,
            detail=move_in_words(position, move),
            text_edit=types.TextEdit(place, move),
        )
        for move in sorted(position.legal_moves())
    ]


def hover(game: GameText, offset: int) -> tuple[str, types.Range] | None:
    """Plain text, whose lines must stay as they are, and the move that it is about."""
    start = _word_start(game.text, offset)
    recovery = _read_up_to(game.text, start)
    if game.piece.is_json or recovery.walker is None or recovery.at != start:
        return None
    ply = recovery.walker.ply
    recovery.read_to(start + 1)
    walker, end = recovery.walker, recovery.at
    if walker is None or walker.ply <= ply or game.text[start] == ")":
        return None
    move, before = walker.line.last_move(), walker.board.copy()
    before.unmake(move, walker.line.last_origin())
    scene = Scene(position_of(before)).after(MOVE_NAMES[move])
    while recovery.walker and recovery.at < len(game.text) and game.text[recovery.at] in _UP_TO_THE_NEXT_MOVE:
        recovery.read_to(recovery.at + 1)
    grid = [
        "".join(part.text for part in row).rstrip() for row in small_grid(scene, Theme(width=_HOVER_WIDTH))
    ]
    about = _review_in_words(walker.line.last_note().close(), scene)
    lines = [move_in_words(position_of(before), scene.move), "", *grid, *([""] if about else []), *about]
    return "\n".join(lines), game.range(start, end)


def _review_in_words(note: Note, scene: Scene) -> list[str]:
    chances, mark = chances_in(note, scene.position.order), shown_mark(note)
    parts = [
        f"{mark} {worded(MARK_WORDS[mark])}" if mark else "",
        ", ".join(f"{suit} {share}%" for suit, share in (chances or {}).items()),
        _("Costs {turns}.", turns=turns_phrase(cost_in(note))) if cost_in(note) else "",
        why_in_words(note),
        f"{_('Better:')} {note.values['best']}" if "best" in note.values else "",
    ]
    return [line for part in parts for line in wrap(visible(part[:_LONGEST_TEXT]), _HOVER_WIDTH)]
