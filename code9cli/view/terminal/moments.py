"""Draws the key moments of a reviewed game: for each, the reason and the grids that show it."""

from collections.abc import Callable, Iterator, Sequence

from rich.segment import Segment

from code9cli.game.wording import Phrase
from code9cli.language import _, ngettext, worded
from code9cli.record.names import people_in
from code9cli.record.record import Record
from code9cli.record.tree import MARK_WORDS
from code9cli.review.moments import Moment, key_moments
from code9cli.review.move_words import move_in_words
from code9cli.view.reports import why_lost
from code9cli.view.scene import Scene, scenes
from code9cli.view.story import STRONG_PLAY, effect_of, key_way, named_cards, story_of, why_for_a_beginner
from code9cli.view.terminal import grid
from code9cli.view.terminal.layout import Row, beside, clipped, flowed, rule, words
from code9cli.view.terminal.position import player_label, short_name
from code9cli.view.terminal.theme import BOLD, FAINT, MARK_STYLES, Theme

_COLUMN = grid.SMALL_WIDTH + 1
_LEGEND = Phrase(
    "Square brackets mark the card that has just moved, and round ones the cards that the reason names. "
    "An arrow in place of a bracket points along that card's way out, which has large dots, "
    "and {cross} means that it is shut in."
)


def moment_rows(
    record: Record,
    theme: Theme,
    suits: Sequence[str] = (),
    *,
    footer: bool = True,
    moments_of: Callable[[Record, str], list[Moment]] = key_moments,
    command_for: Callable[[int], str] | None = None,
) -> Iterator[Row]:
    """The key moments of `suits`. By default those are the people's, or all if only computers played.

    `command_for` gives the command that opens a ply. It stays on one line, so that it can be pasted.
    """
    accuracy, names = record.accuracy, {suit: short_name(record, suit, theme) for suit in record.order}
    story, has_grids = story_of(record), False
    for suit in suits or people_in(record) or record.order:
        title = player_label(record, suit, theme).text
        if suit in accuracy:
            title += ": " + _("accuracy {share}%", share=accuracy[suit])
        yield from [[], rule(title, theme.width, theme)]
        moments = moments_of(record, suit)
        has_grids = has_grids or bool(moments)
        if not any(moment.better for moment in moments):
            verdict = (
                _("The review found no mistake that mattered.")
                if suit in accuracy
                else _("No move to review.")
            )
            yield from flowed(words(verdict), theme.width, [])
        if cause := why_lost(record, story, suit):
            yield from flowed(words(cause), theme.width, [])
        for moment in moments:
            yield []
            yield from _one_moment(moment, effect_of(record, moment, names), theme)
            if command_for:
                yield [Segment(command_for(moment.ply), FAINT)]
    if has_grids and footer:
        yield from [[], *footer_rows(theme)]


def footer_rows(theme: Theme) -> Iterator[Row]:
    """How to read the grids and the chances."""
    legend = _(_LEGEND.template, cross=theme.signs("×"))
    yield from flowed(words(f"{legend} {worded(STRONG_PLAY)}", FAINT), theme.width, [])


def _one_moment(moment: Moment, effect: str, theme: Theme) -> Iterator[Row]:
    title = _("Round {number}, ply {ply}", number=moment.round, ply=moment.ply)
    mark = (
        words(worded(MARK_WORDS[moment.mark]), MARK_STYLES[moment.mark])
        if moment.mark
        else words(_("lost time"))
    )
    worst = words(_("(the worst one)") if moment.is_worst else "", BOLD)
    yield from flowed([*words(f"{title}:", BOLD), *mark, *worst], theme.width, [])
    if text := f"{theme.safe(why_for_a_beginner(moment))} {effect}".strip():
        yield from flowed(words(text), theme.width, [])
    lines: list[tuple[str, tuple[str, ...]]] = [(_("Played:"), (moment.move,))]
    if replies := moment.replies:
        lines.append((_("The reply:") if len(replies) == 1 else _later(replies), (moment.move, *replies)))
    if moment.better:
        lines.append((_("Better:"), (moment.better,)))
    if plan := moment.plan:
        lines.append((_("Better, {later}", later=_later(plan[1:])), plan))
    diagrams = [_diagram(moment, label, moves, theme) for label, moves in lines]
    across = max(1, (theme.width + 1) // _COLUMN)
    for first in range(0, len(diagrams), across):
        captions, grids = zip(*diagrams[first : first + across], strict=True)
        rows = [[], *_side_by_side(captions), *_side_by_side(grids)]
        yield from (clipped(row, theme.width, theme) for row in rows)


def _later(moves: Sequence[str]) -> str:
    return ngettext("{number} ply later:", "{number} plies later:", len(moves))


def _diagram(moment: Moment, label: str, moves: Sequence[str], theme: Theme) -> tuple[list[Row], list[Row]]:
    """The caption and the grid for the position after `moves`, with the way out of the card that matters."""
    *_earlier, before, scene = scenes(Scene(moment.position), moves)
    spoken, written = move_in_words(before.position, scene.move), Segment(f"({scene.move})", FAINT)
    pieces = [*words(label, BOLD), *words(spoken), [written]]
    caption = list(flowed(pieces, min(theme.width, grid.SMALL_WIDTH - 1), []))
    ways = key_way(moment.note, scene.position)
    return caption, grid.small_grid(scene, theme, named=named_cards(moment.note), ways=ways)


def _side_by_side(pictures: Sequence[list[Row]]) -> list[Row]:
    rows = pictures[0]
    for column, picture in enumerate(pictures[1:], 1):
        rows = beside(rows, picture, column * _COLUMN)
    return rows
