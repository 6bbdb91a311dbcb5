"""Draws the key moments of a reviewed game: for each, a small grid with a few sentences beside it."""

import re
from collections.abc import Callable, Iterator, Sequence

from rich.segment import Segment

from code9cli.arena.players import level_of
from code9cli.game.wording import all_of
from code9cli.language import _, worded
from code9cli.notation.move_words import move_in_words
from code9cli.record.record import Record
from code9cli.record.tree import MARK_WORDS
from code9cli.review.moments import Moment, key_moments
from code9cli.view.scene import Scene
from code9cli.view.story import STRONG_PLAY, effect_of, named_cards, why_in_words
from code9cli.view.terminal import grid
from code9cli.view.terminal.layout import Row, beside, clipped, flowed, rule, words
from code9cli.view.terminal.position import GAP, NARROWEST_PANEL, player_label, short_name
from code9cli.view.terminal.theme import BOLD, FAINT, MARK_STYLES, Theme

_CARD = re.compile(r"(?:\b|(?<=x))[A2-9][SHDC](?=\b|x)")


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
    people = [suit for suit in record.order if level_of(record.players.get(suit, "")) is None]
    accuracy, names = record.accuracy, {suit: short_name(record, suit, theme) for suit in record.order}
    for suit in suits or people or record.order:
        title = player_label(record, suit, theme).text
        if suit in accuracy:
            title += ": " + _("accuracy {share}%", share=accuracy[suit])
        yield from [[], rule(title, theme.width, theme)]
        moments = moments_of(record, suit)
        if not any(moment.better for moment in moments):
            verdict = (
                _("The review found no mistake that mattered.")
                if suit in accuracy
                else _("No move to review.")
            )
            yield from flowed(words(verdict), theme.width, [])
        for moment in moments:
            yield []
            yield from _one_moment(moment, effect_of(record, moment, names), theme)
            if command_for:
                yield [Segment(command_for(moment.ply), FAINT)]
    if accuracy and footer:
        yield from [[], *flowed(words(worded(STRONG_PLAY), FAINT), theme.width, [])]


def _one_moment(moment: Moment, effect: str, theme: Theme) -> Iterator[Row]:
    named = [moment.better[:2], *named_cards(moment.note)]
    cards = grid.small_grid(Scene(moment.position), theme, marked=[moment.move[:2]], named=named)
    column = grid.SMALL_WIDTH + GAP
    is_stacked = theme.width < column + NARROWEST_PANEL
    width = theme.width if is_stacked else theme.width - column
    text = [row for paragraph in _paragraphs(moment, effect, theme) for row in flowed(paragraph, width, [])]
    for row in [*cards, *text] if is_stacked else beside(cards, text, column):
        yield clipped(row, theme.width, theme)


def _paragraphs(moment: Moment, effect: str, theme: Theme) -> Iterator[list[Row]]:
    def with_signs(text: str) -> str:
        return _CARD.sub(lambda card: theme.card(card[0]), theme.safe(text))

    def labelled(label: str, move: str) -> list[Row]:
        spoken = move_in_words(moment.position, move)
        return [*words(label, BOLD), *words(spoken), [Segment(f"({with_signs(move)})", FAINT)]]

    title = _("Round {number}", number=moment.round)
    if moment.mark:
        yield [*words(f"{title}:", BOLD), *words(worded(MARK_WORDS[moment.mark]), MARK_STYLES[moment.mark])]
    else:
        yield list(words(title, BOLD))
    yield labelled(_("Played:"), moment.move)
    if moment.better:
        yield labelled(_("Better:"), moment.better)
    if (reason := why_in_words(moment.note)) or effect:
        yield [*words(with_signs(reason)), *words(effect)]
    if moment.following:
        position, spoken = moment.position.play(moment.better), []
        for move in moment.following:
            spoken.append(move_in_words(position, move))
            position = position.play(move)
        yield list(words(_("After the better move, expect {moves}.", moves=worded(all_of(spoken))), FAINT))
