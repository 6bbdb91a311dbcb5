"""What a record tells of its game, for any viewer: the review, the result and the races.

Values come from users' files. One that makes no sense reads as absent. Strings are as the user wrote them,
so whoever shows one has to make it safe.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from code9cli.game.cards import RANKS, SUITS
from code9cli.game.position import Position, board_at
from code9cli.game.race import race_length
from code9cli.game.wording import Phrase, all_of, decimal_phrase, suit_phrase, turns_phrase
from code9cli.language import _, ngettext, worded
from code9cli.record.names import is_named
from code9cli.record.record import Record
from code9cli.record.results import winner_of
from code9cli.record.stripping import is_review_stale
from code9cli.record.tree import Note, note_at
from code9cli.record.values import (
    LIKELY_DRAW,
    MISTAKE_MARKS,
    Shares,
    chances_in,
    cost_in,
    draw_in,
    leads_in,
    shown_mark,
    why_in,
)
from code9cli.review.analysis import Candidate, draw_percentage
from code9cli.review.losses import Losses, losses_of
from code9cli.review.moments import Moment
from code9cli.review.reasons import reason_in
from code9cli.view.display_names import DEFAULT_NAME
from code9cli.view.scene import Scene
from code9cli.view.ways import WayOut, way_out

STALE = Phrase("The moves have changed since the review: run code9 annotate again.")

_TERMINATIONS = {
    "resignation": Phrase("by resignation"),
    "forfeit": Phrase("by forfeit"),
    "repetition": Phrase("by repetition"),
    "move-limit": Phrase("by the move limit"),
    "adjudication": Phrase("by adjudication"),
}
_FALLS = Phrase("Chances for {name} fall from {old}% to {new}%.")
_RISES = Phrase("Chances for {name} rise from {old}% to {new}%.")
LEAST_SWING = 5
RARE_DRAW = 10
"""A percentage below which the chance of a draw is not worth showing."""
COSTLIEST_NAMED = 3
_FAR_BEHIND = 5
"""A percentage. Among people such a player often still wins, so we never call the game lost."""
STRONG_PLAY = Phrase("Chances assume strong play from there on. Among people, much more can happen.")


class Story(NamedTuple):
    chances: list[Shares | None]
    """One for each ply from 0, where the record gives them."""
    leads: list[dict[str, float] | None]
    accuracy: Shares
    losses: dict[str, Losses]
    mistakes: list[int]
    """The plies of the main line whose shown mark is ?!, ? or ??."""
    turning_point: int | None
    """The last mistake that gave the winner the lead, or else the one that helped the winner most.

    Where nobody has won, it is the costliest of all.
    """
    reviewer: str
    is_stale: bool
    """Whether the moves have changed since the review. It then has no accuracy or turning point."""

    @property
    def deal(self) -> Shares | None:
        """What the deal alone was worth."""
        return self.chances[0]

    @property
    def is_reviewed(self) -> bool:
        return any(self.chances) or bool(self.accuracy)


def story_of(record: Record) -> Story:
    order, opening = record.order, note_at(record, 0)
    chances = [chances_in(note_at(record, ply), order) for ply in range(len(record.moves) + 1)]
    mistakes = sorted(ply for ply, note in record.notes.items() if ply and shown_mark(note) in MISTAKE_MARKS)
    is_stale, reviewer = is_review_stale(record), opening.values.get("review", "")
    turning_point = None if is_stale else _turning_point(record, chances, mistakes)
    leads = [leads_in(note_at(record, ply), order) for ply in range(len(chances))]
    return Story(
        chances, leads, record.accuracy, losses_of(record), mistakes, turning_point, reviewer, is_stale
    )


def _turning_point(record: Record, chances: list[Shares | None], mistakes: list[int]) -> int | None:
    winner = winner_of(record.result)
    costs, handovers = {}, []
    for ply in mistakes:
        before, after, suit = chances[ply - 1], chances[ply], mover_at(record, ply)
        if not (before and after):
            continue
        # With three or four, a move may hand the game on while its player's own chances hardly change.
        swing = after[winner] - before[winner] if winner else before[suit] - after[suit]
        if swing >= LEAST_SWING and suit != winner:
            costs[ply] = swing
            if winner and _leads(winner, after) and not _leads(winner, before):
                handovers.append(ply)
    return handovers[-1] if handovers else max(costs, key=costs.__getitem__, default=None)


def _leads(suit: str, shares: Shares) -> bool:
    return all(share < shares[suit] for other, share in shares.items() if other != suit)


def mover_at(record: Record, ply: int) -> str:
    return record.order[(ply - 1) % len(record.order)]


def player_name(record: Record, suit: str) -> str:
    """The suit's, if nobody is named."""
    name = record.players[suit].strip() if is_named(record, suit) else worded(suit_phrase(suit))
    return _("Player") if name == DEFAULT_NAME else name


def matchup(names: Iterable[str]) -> str:
    return f" {_('v')} ".join(names)


def signed(lead: float) -> str:
    return worded(decimal_phrase(lead, "+.1f") if lead else decimal_phrase(0, ".1f"))


def why_in_words(note: Note) -> str:
    """In the player's language if the record has the reason as data, and otherwise as it stands."""
    reason = reason_in(note)
    return worded(reason.phrase()) if reason else why_in(note)


def why_for_a_beginner(moment: Moment) -> str:
    """The reason with its cards spelt out, and addressed to the player who moved."""
    reason = reason_in(moment.note)
    return reason.in_words(moment.position.turn, _("this move")) if reason else why_in(moment.note)


def key_card(note: Note) -> tuple[str | None, str | None]:
    """The card whose way out the reason is about, and the square by which it says that the card gets out."""
    reason = reason_in(note)
    return (reason.card, reason.exit) if reason else (None, None)


def key_way(note: Note, position: Position) -> list[WayOut]:
    """The way out of `key_card`, if that is inside the grid."""
    card, exit = key_card(note)
    way = way_out(position, card, exit) if card else None
    return [way] if way else []


def is_heading_for_a_draw(note: Note) -> bool:
    return (draw_in(note) or 0) >= LIKELY_DRAW


def draw_in_words(note: Note) -> str:
    """Empty unless a draw is likely, and not yet a fact."""
    is_likely = is_heading_for_a_draw(note) and draw_in(note) != 100
    return _("The game is heading for a draw ({percent}%).", percent=draw_in(note)) if is_likely else ""


def outlook_in_words(line: Candidate, names: Mapping[str, str]) -> str:
    """What the figures of one of the engine's moves don't say: a proven win, or the chance of a draw."""
    if line.win:
        name, turns = names[line.win[0]], line.win[1]
        return ngettext("{name} wins in one turn", "{name} wins in at most {number} turns", turns, name=name)
    percent = draw_percentage(line.draw or 0)
    if percent >= LIKELY_DRAW:
        return _("heading for a draw ({percent}%)", percent=percent)
    return _("draw {percent}%", percent=percent) if percent >= RARE_DRAW else ""


def named_cards(note: Note) -> list[str]:
    reason = reason_in(note)
    return reason.cards if reason else []


def swing_in_words(
    record: Record, mover: str, before: Note, after: Note, names: Mapping[str, str] | None = None
) -> str:
    """What a move did to the mover's chances and, with three or four, to those of the rival who gained.

    `names` stand in for the players' own. Empty without both figures, or if nothing changed to speak of.
    """
    old, new = chances_in(before, record.order), chances_in(after, record.order)
    if not (old and new):
        return ""
    gainer = max(record.order, key=lambda suit: new[suit] - old[suit])
    name, rival = (names[suit] if names else player_name(record, suit) for suit in (mover, gainer))
    fall, rise, sentences = old[mover] - new[mover], new[gainer] - old[gainer], []
    if fall >= 2 * LEAST_SWING and is_heading_for_a_draw(before) and not is_heading_for_a_draw(after):
        sentences.append(_("Until this move, best play was heading for a draw."))
    if abs(fall) >= (LEAST_SWING if cost_in(after) or (fall < 0 and gainer != mover) else 1):
        change = _FALLS if fall > 0 else _RISES
        sentences.append(_(change.template, name=name, old=old[mover], new=new[mover]))
    if gainer != mover and rise >= max(2 * LEAST_SWING, 2 * fall):
        if old[mover] < _FAR_BEHIND:
            sentences = [_("{name} was far behind, but could still sway who wins.", name=name)]
        elif not sentences:
            sentences.append(_("Chances for {name} stay near {share}%.", name=name, share=old[mover]))
        sentences.append(
            _("The move helps {name}, from {old}% to {new}%.", name=rival, old=old[gainer], new=new[gainer])
        )
    return " ".join(sentences)


def effect_in_words(
    record: Record, mover: str, before: Note, after: Note, names: Mapping[str, str] | None = None
) -> str:
    """The turns that the move cost and, if it has a mark, the swing in chances."""
    swing = swing_in_words(record, mover, before, after, names) if shown_mark(after) else ""
    # Beside a fall in the chances, half a turn would make the mistake sound small.
    is_worth_saying = cost_in(after) >= (1 if swing else 0.5)
    cost = _("The move costs about {turns}.", turns=turns_phrase(cost_in(after))) if is_worth_saying else ""
    return f"{cost} {swing}".strip()


def effect_of(record: Record, moment: Moment, names: Mapping[str, str]) -> str:
    """Empty for a good move."""
    if not moment.better:
        return ""
    return effect_in_words(record, moment.position.turn, moment.note_before, moment.note, names)


def result_in_words(record: Record, names: Mapping[str, str] | None = None) -> str:
    """`names` stand in for the players' own, which may be too long."""
    if record.result == "*":
        return _("Unfinished")
    how = _TERMINATIONS.get(record.tags.get("Termination", ""), "")
    if record.result == "draw":
        unforced = Phrase("by agreement") if record.position.result == "*" else Phrase("by deadlock")
        return _("Drawn {how}", how=how or unforced)
    names, suit = names or {suit: player_name(record, suit) for suit in record.order}, record.result[0]
    if winner_of(record.result):
        return f"{_('{name} wins', name=names[suit])} {worded(how)}".rstrip()
    loss = f"{_('{name} loses', name=names[suit])} {worded(how)}".rstrip()
    if record.tags.get("Termination") == "resignation":
        loss = _("{name} resigns", name=names[suit])
    others = [names[other] for other in record.order if other != suit]
    return (
        _("{loss}; {others} share the point", loss=loss, others=all_of(others)) if len(others) > 1 else loss
    )


class Race(NamedTuple):
    fates: dict[str, str]
    """For each rank from the ace: `off`, `captured`, `gone` before the record began, `next` or `waiting`."""
    cards: int
    """How many are left on the grid."""
    steps: int
    """Their steps to an edge, in all."""


def race_of(scene: Scene, suit: str) -> Race:
    squares = {card[0]: square for square, card in scene.position.cards.items() if card[1] == suit}
    lowest = min(squares, key=RANKS.index, default="")

    def fate(rank: str) -> str:
        if rank in squares:
            return "next" if rank == lowest else "waiting"
        return "off" if rank + suit in scene.off else "captured" if rank + suit in scene.captured else "gone"

    steps = race_length(board_at(scene.position), SUITS.index(suit)) - len(squares)
    return Race({rank: fate(rank) for rank in RANKS}, len(squares), steps)
