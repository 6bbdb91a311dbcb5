"""Says what a proposal will do, for those who must agree to it, and afterwards what it did."""

from typing import NamedTuple

from code9cli.game.wording import Phrase
from code9cli.language import _, ngettext, worded
from code9cli.play import table_actions as actions
from code9cli.record.edit.taps import taps_of, waiting_in
from code9cli.record.record import Record
from code9cli.view.display_names import display_name

_CHANGES_NAMED = 2
_MOVES_NAMED = 4


class Wording(NamedTuple):
    text: str
    yes: str
    """The label of the button that agrees."""
    taps: list[str]
    """The moves to mark on the grid."""
    cards: list[str]
    """The cards to mark."""


def question_in_words(asker: object, proposal: actions.Proposal, before: Record, after: Record) -> Wording:
    """`after` is the record that a yes would give."""
    old_taps, new_taps = taps_of(before), taps_of(after)
    match proposal:
        case actions.OfferDraw():
            return Wording(_("{name} offers a draw.", name=asker), _("Yes, a draw"), [], [])
        case actions.Resign(suit):
            text = _("{name} asks to resign for {other}.", name=asker, other=display_name(before, suit))
            return Wording(text, _("Yes, resign"), [], [])
        case actions.Undo():
            plies = [ply for ply in old_taps if len(after.moves) < ply <= len(before.moves)]
            return Wording(*_undo_question(asker, before, plies), [old_taps[ply] for ply in plies], [])
        case actions.ReplaceTap(ply, tap):
            old, new = _entry(before, ply), _replacement(proposal, before, after)
            text = _("{name} asks to change {old} to {new}.", name=asker, old=old, new=new)
            marks = [old_taps[ply], tap], list[str]()
        case actions.SwapCards((one, other)):
            text = _("{name} asks to swap {one} and {other} in the layout.", name=asker, one=one, other=other)
            marks = [], [one, other]
        case actions.DropTaps(ply):
            dropped = [old_taps[ply]] if ply else list(waiting_in(before).taps)
            text = _("{name} asks to drop these waiting taps: {taps}.", name=asker, taps=_some_of(dropped))
            marks = dropped[:1], []
        case actions.UndoCorrection():
            text = _("{name} asks to take back the last correction.", name=asker)
            marks = [tap for ply, tap in old_taps.items() if new_taps.get(ply) != tap][:1], []
    sentences = [text, *map(worded, _effects(proposal, before, after))]
    return Wording(" ".join(sentences), _("Yes, change it"), *marks)


def _undo_question(asker: object, record: Record, plies: list[int]) -> tuple[str, str]:
    if not plies:
        return _("{name} asks to take back the result, and play on.", name=asker), _("Yes, play on")
    text = ngettext(
        "{name} asks to take back {number} move: {moves}.",
        "{name} asks to take back {number} moves: {moves}.",
        len(plies),
        name=asker,
        moves=_some_of([record.moves[ply - 1] for ply in plies]),
    )
    if record.result != "*":
        text += " " + _("The result goes too.")
    return text, ngettext("Yes, take it back", "Yes, take them back", len(plies))


def outcome_in_words(proposal: actions.Proposal, before: Record, after: Record) -> Phrase:
    match proposal:
        case actions.OfferDraw():
            return Phrase("A draw is agreed.")
        case actions.Resign(suit):
            return Phrase("{name} has resigned.", name=display_name(before, suit))
        case actions.Undo():
            moves = before.moves[len(after.moves) :]
            if not moves:
                return Phrase("The result was taken back. Play on.")
            return Phrase("Took back {moves}.", moves=" ".join(moves))
        case actions.ReplaceTap(ply):
            old, new = _entry(before, ply), _replacement(proposal, before, after)
            done = Phrase("{old} was changed to {new}.", old=old, new=new)
        case actions.SwapCards((one, other)):
            done = Phrase("{one} and {other} have changed places.", one=one, other=other)
        case actions.DropTaps(ply):
            done = Phrase("The tap was dropped.") if ply else Phrase("The waiting taps were dropped.")
        case actions.UndoCorrection():
            done = Phrase("The last correction was taken back.")
    for effect in _effects(proposal, before, after):
        done = Phrase("{first} {second}", first=done, second=effect)
    return done


def _chosen_moves(record: Record) -> list[str]:
    """One for each tap that is not waiting."""
    return [move for move in record.moves if move != "pass"]


def _entry(record: Record, ply: int) -> str:
    """A move, or only its tap while that waits."""
    return record.moves[ply - 1] if ply <= len(record.moves) else taps_of(record)[ply]


def _replacement(change: actions.ReplaceTap, before: Record, after: Record) -> str:
    index = list(taps_of(before)).index(change.ply)
    return _entry(after, list(taps_of(after))[index])


def _some_of(moves: list[str]) -> str:
    return ", ".join(moves[:_MOVES_NAMED] + ["…"] * (len(moves) > _MOVES_NAMED))


def _effects(correction: actions.Correction, before: Record, after: Record) -> list[Phrase]:
    """What a correction does to the other moves and to the result."""
    old, new = _chosen_moves(before), _chosen_moves(after)
    replaced = correction.ply if isinstance(correction, actions.ReplaceTap) else 0
    effects = [
        Phrase("{old} becomes {new}.", old=one, new=other)
        for ply, one, other in zip(taps_of(before), old, new, strict=False)
        if one != other and ply != replaced
    ]
    if len(effects) > _CHANGES_NAMED:
        rest = len(effects) - _CHANGES_NAMED + 1
        effects[-rest:] = [Phrase("{number} more moves change.", number=rest)]
    if len(new) < len(old):
        effects.append(Phrase("Moves that no longer fit, and wait: {number}.", number=len(old) - len(new)))
    elif len(new) > len(old):
        effects.append(Phrase("Moves that fit again: {number}.", number=len(new) - len(old)))
    if before.result != "*" and after.result != before.result:
        is_kept = after.result == "*" and waiting_in(after).taps
        effects.append(Phrase("The result waits too.") if is_kept else Phrase("The result no longer stands."))
    elif waiting_in(before).ending and after.result == "*" and not waiting_in(after).ending:
        effects.append(Phrase("The result goes too."))
    return effects
