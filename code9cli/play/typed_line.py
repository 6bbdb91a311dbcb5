"""Parses a line typed at a prompt: a command, a move in notation, or a move in words ("9 of spades up")."""

import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from typing import NamedTuple

from code9cli.game.cards import SQUARE_BY_NAME
from code9cli.game.errors import Code9Error, Fault
from code9cli.game.spelling import card_name
from code9cli.game.wording import Phrase, one_of, quoted
from code9cli.language import _
from code9cli.notation.text_reader import read_moves
from code9cli.play.typed_words import commands_by_word, in_notation
from code9cli.record.edit.corrections import likely_slips
from code9cli.record.edit.undo import undone
from code9cli.record.names import people_in
from code9cli.record.record import Record, walker_at
from code9cli.record.tags import check_text
from code9cli.record.tree import NO_NOTE, Note

_TAKES_ARGUMENT = ("comment", "level", "mark", "replace", "resign")


class TypedMove(NamedTuple):
    move: str
    note: Note
    """The mark and comment typed after the move."""


class TypedCommand(NamedTuple):
    name: str
    """A key of COMMAND_WORDS, whichever of its names was typed."""
    argument: str = ""


def parse_line(record: Record, line: str, commands: Collection[str]) -> TypedMove | TypedCommand:
    """One of `commands`, or a legal move at the end of `record`. Raises a Fault that says what's wrong."""
    if line.startswith(('[C9N "', '{"c9n"')):
        raise Code9Error(
            "not-a-move", _("moves are read here, not a record"), _("name its file in the command")
        )
    word, _space, argument = line.partition(" ")
    name = commands_by_word().get(word.lower(), "")
    if name in commands and (name in _TAKES_ARGUMENT or not argument.strip()):
        return TypedCommand(name, argument.strip())
    try:
        return parse_typed_move(record, line)
    except Fault as fault:
        if _is_unreadable(fault):
            raise _as_a_mistyped_command(fault, word, commands) from None
        raise fault.advise(*(_slip_advice(record, line) if "replace" in commands else ())) from None


def _is_unreadable(fault: Fault) -> bool:
    """Whether the text is no move at all. Any other error names a rule that the move breaks."""
    return fault.code == "bad-move"


def _as_a_mistyped_command(fault: Fault, word: str, commands: Collection[str]) -> Fault:
    """The error for a line that is no move, with advice if its first word is near to a command."""
    known = [each for each, command in commands_by_word().items() if command in commands]
    if word.lower() in known:
        return Fault("bad-move", Phrase("Type {word} on its own.", word=word))
    near = get_close_matches(word.lower()[:20], [each for each in known if len(each) > 1], n=1)
    return (
        Fault("bad-move", fault.phrases[0], Phrase("did you mean {guess}?", guess=near[0])) if near else fault
    )


def parse_replacement(record: Record, argument: str) -> tuple[int, str]:
    """The ply and the legal move in the argument of `replace`, such as "7 5H-c4". Raises a Fault."""
    found = re.fullmatch(r"([0-9]{1,9})[ .=:]+(.+)", argument)
    if not found or not 1 <= int(found[1]) <= len(record.moves):
        message = Phrase("Give a move's number and the right move, as in: replace 1 5H-c4")
        raise Fault("bad-move", message, Phrase("Type history for the numbers."))
    ply = int(found[1])
    return ply, parse_typed_move(undone(record, ply - 1), found[2]).move


def _slip_advice(record: Record, line: str) -> Iterator[Phrase]:
    """Where an illegal move's cards were last moved, and the replacements that would make it legal."""
    for slip in likely_slips(record, in_notation(line, record.position.turn)):
        yield slip.why
        if record.order[(slip.ply - 1) % len(record.order)] not in people_in(record):
            continue  # the computer's moves are never typed, so they can't be mistyped
        # The computer's moves are never written down wrongly.
        is_persons = record.order[(slip.ply - 1) % len(record.order)] in people_in(record)
        for move in slip.repairs if is_persons else ():
            yield Phrase(
                "If that move was really {move}, type: replace {ply} {move}", move=move, ply=slip.ply
            )


def parse_typed_move(record: Record, line: str) -> TypedMove:
    """A legal move at the end of `record`, in notation or in words. Raises a Fault."""
    # A mark or a comment may follow the move, and keeps its letter case.
    words = re.split(r"(?=[!?{]|$)", check_text(line), maxsplit=1)[0]
    note = line[len(words) :]
    notation = in_notation(words, record.position.turn)
    _refuse_lone_card(record, notation)
    try:
        return _read_move(record, line)
    except Fault as fault:
        if not _is_unreadable(fault) and " " not in words.strip():
            raise
        try:
            return _read_move(record, notation + note)
        except Fault as in_words:
            # If neither can be read, the first error is the one that quotes what was typed.
            raise (fault if _is_unreadable(in_words) else in_words) from None


def _read_move(record: Record, text: str) -> TypedMove:
    walker = walker_at(record, None)
    read_moves(text, walker)
    if not walker.main.moves:
        raise Fault("bad-move", Phrase("{word} is not a move", word=quoted(text)))
    if len(walker.main.moves) > 1:
        raise Fault("several-moves", Phrase("type one move at a time"))
    return TypedMove(walker.main.moves[0], walker.main.closed_notes().get(1, NO_NOTE))


def _refuse_lone_card(record: Record, word: str) -> None:
    """A card or its square, and no more, asks where that card can go."""
    if len(word) != 2:
        return
    position = record.position
    card = position.cards.get(word) if word in SQUARE_BY_NAME else card_name(word)
    if not card:
        return
    if card[1] != position.turn:
        raise Fault("lone-card", Phrase("{card} is not one of your cards", card=card))
    if moves := [move for move in position.legal_moves() if move.startswith(card)]:
        raise Fault("lone-card", Phrase("{who} can play {moves}", who=card, moves=one_of(moves)))
    raise Fault("lone-card", Phrase("{card} can't move", card=card))
