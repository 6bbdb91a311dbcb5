"""What is said of a move or of a game, as wrapped rows: the review in words, comments and other values."""

from collections.abc import Iterator

from rich.segment import Segment

from code9cli.game.wording import suit_phrase, turns_phrase
from code9cli.language import _, ngettext, worded
from code9cli.record.figures import parse_shares
from code9cli.record.names import name_key
from code9cli.record.record import Record
from code9cli.record.tree import MARK_WORDS, MARKS, Line, Note, note_at
from code9cli.record.values import Shares, chances_in, cost_in, draw_in, leads_in, shown_mark, why_in, win_in
from code9cli.review.reasons import reason_in
from code9cli.view.display_names import DEFAULT_NAME
from code9cli.view.reports import report_on
from code9cli.view.story import (
    COSTLIEST_NAMED,
    STALE,
    Story,
    draw_in_words,
    effect_in_words,
    mover_at,
    swing_in_words,
    why_in_words,
)
from code9cli.view.terminal.layout import Row, clipped, flowed, paragraphs, words
from code9cli.view.terminal.position import player_label, short_name
from code9cli.view.terminal.theme import BOLD, FAINT, MARK_STYLES, Theme, move_row

_NAMES_IN_A_LIST = 40
"""The cells that all the names share, so that a figure for each player fits on a row."""


def numbered(ply: int, move: str, mark: str = "") -> Row:
    return [Segment(f"{ply} ", FAINT), *move_row(move, mark)]


def numbered_moves(line: Line, first_ply: int) -> Iterator[Row]:
    for index, move in enumerate(line.moves):
        yield numbered(first_ply + index, move, shown_mark(note_at(line, index + 1)))


class Comments:
    """Rows of the width of `theme`, each after `margin`."""

    def __init__(self, record: Record, theme: Theme, margin: Row | None = None) -> None:
        self._record, self._theme, self._margin = record, theme, margin or []
        self._names = {suit: short_name(record, suit, theme) for suit in record.order}

    def flow(self, *parts: Iterator[Row]) -> Iterator[Row]:
        pieces = (piece for part in parts for piece in part)
        return flowed(pieces, self._theme.width, self._margin, self._margin)

    def verdict(self, ply: int, note: Note, before: Note) -> Iterator[Row]:
        """The mark in a word, the reason, the turns that the move cost, and what it did to the chances."""
        mark, reason = shown_mark(note), self._theme.safe(why_in_words(note))
        effect = effect_in_words(self._record, mover_at(self._record, ply), before, note, self._names)
        if effect or reason:
            heading = f"{worded(MARK_WORDS[mark]).capitalize()}." if mark else ""
            yield from self.flow(words(heading, MARK_STYLES.get(mark)), words(reason), words(effect))

    def proof(self, note: Note, when: str = "") -> Iterator[Row]:
        win = win_in(note, self._record.order)
        if win and win[1]:
            proof = ngettext(
                "{name} has a forced win next turn.",
                "{name} has a forced win within {number} turns.",
                win[1],
                name=self._names[win[0]],
            )
            yield from self.flow(words(when), words(proof))

    def draw(self, note: Note) -> Iterator[Row]:
        if text := draw_in_words(note):
            yield from self.flow(words(text))

    def comment(self, note: Note, better: Line | None = None, *, opens_game: bool = False) -> Iterator[Row]:
        """A person's words, then every value that is shown in no other way."""
        if note.comment.strip():
            for line in note.comment.strip().replace("\r\n", "\n").split("\n"):
                yield from self.flow(words(self._theme.safe(line)))
        order = self._record.order
        understood = {
            "eval": chances_in(note, order),
            "draw": draw_in(note) is not None,
            "win": win_in(note, order),
            "mark": note.values.get("mark", "").strip() in MARKS,
            "lead": leads_in(note, order),
            "cost": cost_in(note),
            "reason": why_in(note) or reason_in(note),
            "why": True,
            "best": better,
            "refutation": better,
            "review": True,
            "crc": opens_game,
            "accuracy": opens_game and parse_shares(note.values.get("accuracy", "")),
        }
        others = [
            f"[%{name} {text}".rstrip() + "]"
            for name, text in note.values.items()
            if not understood.get(name)
        ]
        if others:
            yield from self.flow(words(self._theme.safe(" ".join(others)), FAINT))

    def opening(self, note: Note, *, opens_game: bool = False) -> Iterator[Row]:
        """The note before a line's first move."""
        if why_in(note):
            yield from self.flow(words(self._theme.safe(why_in_words(note))))
        yield from self.comment(note, opens_game=opens_game)

    def summary(self, story: Story) -> Iterator[Row]:
        if story.deal:
            start = _("The start:") if "Position" in self._record.tags else _("The deal alone:")
            yield from self.flow(words(start, BOLD), words(self._listed(story.deal)))
        if story.is_stale:
            yield from self.flow(words(worded(STALE), BOLD))
        if story.accuracy:
            yield from self.flow(words(_("Accuracy:"), BOLD), words(self._listed(story.accuracy)))
        if ply := story.turning_point:
            note, before = note_at(self._record, ply), note_at(self._record, ply - 1)
            move = [*move_row(self._record.moves[ply - 1], shown_mark(note)), Segment(".")]
            swing = swing_in_words(self._record, mover_at(self._record, ply), before, note, self._names)
            heading = words(_("Turning point:"), BOLD)
            yield from self.flow(heading, words(_("ply {ply},", ply=ply)), iter([move]), words(swing))
        for suit in self._record.order:
            if report := report_on(self._record, story, suit):
                label = [player_label(self._record, suit, self._theme), Segment(":")]
                yield from self.flow(iter([label]), words(report), words(self._costliest(story, suit)))

    def _costliest(self, story: Story, suit: str) -> str:
        moves = [
            _(
                "{move} at ply {ply} ({turns})",
                move=self._record.moves[ply - 1],
                ply=ply,
                turns=turns_phrase(cost_in(self._record.notes[ply])),
            )
            for ply in story.losses[suit].costliest[:COSTLIEST_NAMED]
        ]
        return _("Costliest: {moves}.", moves=", ".join(moves)) if moves else ""

    def _listed(self, shares: Shares) -> str:
        record, width = self._record, _NAMES_IN_A_LIST // len(self._record.order)
        return ", ".join(f"{short_name(record, suit, self._theme, width)} {shares[suit]}%" for suit in shares)

    def tags(self) -> Iterator[Row]:
        """The tags that no other part of a picture shows in full."""
        for name, value in self._record.tags.items():
            if name not in ("Event", "Position", "Termination"):
                yield from paragraphs(value, self._theme, self._theme.width, self._label(name))
        for suit, name in self._record.players.items():
            if (
                name_key(name)
                and name != DEFAULT_NAME
                and self._theme.safe(name.strip()) != self._names[suit]
            ):
                yield from paragraphs(
                    name, self._theme, self._theme.width, self._label(worded(suit_phrase(suit)))
                )

    def _label(self, name: str) -> Row:
        return [*clipped([Segment(name, FAINT)], self._theme.width // 2, self._theme), Segment(": ", FAINT)]
