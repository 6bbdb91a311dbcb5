"""A game as Markdown, to be read in a pull request: people's comments, the key moments and the record."""

import re
from collections.abc import Iterator

from code9cli.game.position import Position
from code9cli.game.wording import suit_phrase
from code9cli.language import _, worded
from code9cli.notation.text_writer import write_text
from code9cli.record.names import is_named, people_in
from code9cli.record.record import Record
from code9cli.record.stripping import is_review_stale, strip_review
from code9cli.record.tree import MARK_WORDS, note_at
from code9cli.review.moments import Moment, key_moments
from code9cli.review.move_words import move_in_words
from code9cli.view.reports import why_lost
from code9cli.view.safe_text import visible
from code9cli.view.scene import Scene
from code9cli.view.story import (
    STALE,
    effect_of,
    matchup,
    named_cards,
    player_name,
    result_in_words,
    story_of,
    why_in_words,
)
from code9cli.view.terminal.grid import small_grid
from code9cli.view.terminal.theme import Theme

# No escape stops GitHub from making a mention, a reference, a link or an emoji of such a word.
_ACTED_ON = re.compile(r"@|#\d|\bgh-\d|://|www\.|:[\w+-]{1,40}:", re.IGNORECASE)
# Entities, where not every dialect of Markdown takes a backslash.
_ESCAPES = str.maketrans(
    {sign: f"\\{sign}" for sign in "\\`*_{}[]#"} | {sign: f"&#{ord(sign)};" for sign in "&<>~|$^="}
)


def game_markdown(record: Record) -> str:
    """Several can be concatenated."""
    names = {suit: player_name(record, suit) for suit in record.order}
    blocks = [
        f"## {_text(matchup(names.values()))}",
        "\n".join(_facts(record)),
        *_comments(record),
        *_review(record, names),
        f"### {_('The record')}",
        fenced(write_text(strip_review(record)).rstrip("\n"), "c9n"),
    ]
    return "".join(f"{block}\n\n" for block in blocks)


def fenced(text: str, language: str) -> str:
    """No run of backticks in the text is long enough to close the fence."""
    fence = "`" * max(3, _longest_backticks(text) + 1)
    return f"{fence}{language}\n{text}\n{fence}"


def _facts(record: Record) -> Iterator[str]:
    accuracy = record.accuracy
    for suit in record.order:
        facts = [record.players[suit]] if is_named(record, suit) else []
        facts += [_("accuracy {share}%", share=accuracy[suit])] if suit in accuracy else []
        yield _item(worded(suit_phrase(suit)), ", ".join(facts))
    yield _item(_("Result"), result_in_words(record))


def _review(record: Record, names: dict[str, str]) -> Iterator[str]:
    suits = people_in(record) or record.order
    moments = [moment for suit in suits for moment in key_moments(record, suit)]
    story = story_of(record)
    for suit in suits:
        if cause := why_lost(record, story, suit):
            yield _item(_text(names[suit]), cause)
    if is_review_stale(record):
        yield worded(STALE)
    elif moments:
        yield f"### {_('Key moments')}"
        yield _(
            "Each grid shows the position before the move, with square brackets on the card that was played,"
            " and parentheses on the cards that the reason names."
        )
    elif record.accuracy:
        yield _("The review found no mistake that mattered.")
    for moment in sorted(moments, key=lambda moment: moment.ply):
        title = f"{_place(record, str(moment.ply))}, {names[moment.position.turn]}"
        title = _text(title) + (f": {worded(MARK_WORDS[moment.mark])}" if moment.mark else "")
        yield f"#### {title} {_('(the worst one)')}" if moment.is_worst else f"#### {title}"
        yield fenced(_diagram(moment), "text")
        yield "\n".join(_verdict(moment, effect_of(record, moment, names)))


def _diagram(moment: Moment) -> str:
    """In ASCII, since a browser may draw a suit's sign as an emoji, which is wider than a column."""
    named = [moment.better[:2], *named_cards(moment.note)]
    rows = small_grid(Scene(moment.position), Theme(encoding="ascii"), marked=[moment.move[:2]], named=named)
    return "\n".join("".join(part.text for part in row).rstrip() for row in rows)


def _verdict(moment: Moment, effect: str) -> Iterator[str]:
    def line(label: str, before: Position, move: str) -> str:
        return f"- **{label}** {move_in_words(before, move)} (`{move}`)"

    yield line(_("Played:"), moment.position, moment.move)
    if len(moment.replies) == 1:
        yield line(_("The reply:"), moment.position.play(moment.move), moment.replies[0])
    if moment.better:
        yield line(_("Better:"), moment.position, moment.better)
    if reason := f"{why_in_words(moment.note)} {effect}".strip():
        yield _item(_("Why"), reason)


def _comments(record: Record) -> Iterator[str]:
    opening = note_at(record, 0).comment
    items = [_item(_("Before the first move"), opening)] if opening else []
    items += [
        _item(f"{_place(record, step.place)}, `{step.move}{step.note.mark}`", step.note.comment)
        for step in record.walk()
        if step.note.comment or step.note.mark
    ]
    if items:
        yield from (f"### {_('Comments')}", "\n".join(items))


def _place(record: Record, place: str) -> str:
    """The record below counts rounds, and `replay` takes plies."""
    round_number = (int(place.rpartition(".")[2]) - 1) // len(record.order) + 1
    return _("Round {number}, ply {ply}", number=round_number, ply=place)


def _item(label: str, text: str) -> str:
    """The label keeps a user's text from the start of the line, where more of it would be markup."""
    return f"- **{label}:** {_text(text)}" if text.strip() else f"- **{label}**"


def _text(text: str) -> str:
    """One line, which reads as it was typed."""
    words = visible(text.replace("\n", " ")).split()
    return " ".join(_code(word) if _ACTED_ON.search(word) else word.translate(_ESCAPES) for word in words)


def _code(word: str) -> str:
    ticks = "`" * (_longest_backticks(word) + 1)
    return f"{ticks} {word} {ticks}" if "`" in word else f"`{word}`"


def _longest_backticks(text: str) -> int:
    return max(map(len, re.findall("`+", text)), default=0)
