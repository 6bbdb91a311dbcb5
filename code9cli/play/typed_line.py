"""Parses a line typed at a prompt: a command, a move in notation, or a move in words ("9 of spades up").

English and Indonesian are both understood, whichever language is shown.
"""

import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from typing import NamedTuple

from code9cli.game.cards import SQUARE_BY_NAME
from code9cli.game.errors import Code9Error, Fault
from code9cli.game.spelling import INDONESIAN_SUITS, card_name, fold
from code9cli.game.wording import Phrase, one_of, quoted
from code9cli.language import _, language
from code9cli.notation.text_reader import read_moves
from code9cli.notation.undo import undone
from code9cli.record.edit.corrections import likely_slips
from code9cli.record.record import Record, walker_at
from code9cli.record.tags import check_text
from code9cli.record.tree import NO_NOTE, Note

COMMAND_WORDS = {
    "answer": "jawaban jawab",
    "board": "papan",
    "comment": "komentar",
    "draw": "seri remis",
    "drop": "buang",
    "help": "bantuan ?",
    "hint": "petunjuk h",
    "history": "riwayat list",
    "keep": "simpan",
    "level": "level tingkat",
    "mark": "tanda",
    "moves": "langkah",
    "next": "lanjut",
    "progress": "kemajuan",
    "quit": "keluar berhenti q exit",
    "replace": "ganti",
    "resign": "menyerah",
    "rules": "aturan",
    "skip": "lewati",
    "undo": "batal batalkan u back",
}
"""Each command's other names, of which the first is the one that the Indonesian texts teach."""
_COMMAND_BY_WORD = {word: name for name, words in COMMAND_WORDS.items() for word in (name, *words.split())}
_TAKES_ARGUMENT = ("comment", "level", "mark", "replace", "resign")

_RANK_WORDS = (
    "a 2 3 4 5 6 7 8 9",
    "1",
    "ace two three four five six seven eight nine",
    "as dua tiga empat lima enam tujuh delapan sembilan",
)
_RANKS = {word: rank for row in _RANK_WORDS for word, rank in zip(row.split(), "A23456789", strict=False)}
_SUIT_WORDS = {f"{word}{s}": word[0] for word in ("spade", "heart", "diamond", "club") for s in ("", "s")}
_SUIT_WORDS |= {word.lower(): suit for word, suit in INDONESIAN_SUITS.items()}
_RANK, _SUIT = "|".join(_RANKS), "|".join(_SUIT_WORDS)
_CARD_IN_WORDS = rf"\b(?:({_RANK}) ?(?:of )?({_SUIT})|({_RANK}) ([shdc])|({_SUIT}) ({_RANK})(?! of))\b"
_CAPTURE_WORDS = r"(?<=\w) ?(?:takes?|captures?|eats?|memakan|makan) ?(?=\w)"
_OFF_WORDS = r"\b(?:(?:off|leaves?)(?: the grid)?|keluar(?: dari)?(?: papan)?)$"
_FILLER_WORDS = r"\b(?:^take|^move|^play|^jalankan|^mainkan|the|my|kartu|steps?|goes|from|dari|to|ke)\b"


class TypedMove(NamedTuple):
    move: str
    note: Note
    """The mark and comment typed after the move."""


class TypedCommand(NamedTuple):
    name: str
    """A key of COMMAND_WORDS, whichever of its names was typed."""
    argument: str = ""


def command_word(name: str) -> str:
    """A command's name in the language that is shown."""
    return COMMAND_WORDS[name].split()[0] if language() == "id" else name


def parse_line(record: Record, line: str, commands: Collection[str]) -> TypedMove | TypedCommand:
    """One of `commands`, or a legal move at the end of `record`. Raises a Fault that says what's wrong."""
    if line.startswith(('[C9N "', '{"c9n"')):
        raise Code9Error(
            "not-a-move", _("moves are read here, not a record"), _("name its file in the command")
        )
    word, _space, argument = line.partition(" ")
    name = _COMMAND_BY_WORD.get(word.lower(), "")
    if name in commands and (name in _TAKES_ARGUMENT or not argument.strip()):
        return TypedCommand(name, argument.strip())
    try:
        return parse_move(record, line)
    except Fault as fault:
        if fault.code != "bad-move":
            raise fault.advise(*(_slip_advice(record, line) if "replace" in commands else ())) from None
        if name in commands:
            raise Fault("bad-move", Phrase("Type {word} on its own.", word=word)) from None
        known = [each for each, command in _COMMAND_BY_WORD.items() if command in commands and len(each) > 1]
        if near := get_close_matches(word.lower()[:20], known, n=1):
            raise Fault(
                "bad-move", fault.phrases[0], Phrase("did you mean {guess}?", guess=near[0])
            ) from None
        raise


def parse_replacement(record: Record, argument: str) -> tuple[int, str]:
    """The ply and the legal move in the argument of `replace`, such as "7 5H-c4". Raises a Fault."""
    found = re.fullmatch(r"([0-9]{1,9})[ .=:]+(.+)", argument)
    if not found or not 1 <= int(found[1]) <= len(record.moves):
        message = Phrase("Give a move's number and the right move, as in: replace 1 5H-c4")
        raise Fault("bad-move", message, Phrase("Type history for the numbers."))
    ply = int(found[1])
    return ply, parse_move(undone(record, ply - 1), found[2]).move


def _slip_advice(record: Record, line: str) -> Iterator[Phrase]:
    """Where an illegal move's cards were last moved, and the replacements that would make it legal."""
    for slip in likely_slips(record, _words_to_notation(line, record.position.turn)):
        yield slip.why
        for move in slip.repairs:
            yield Phrase(
                "If that move was really {move}, type: replace {ply} {move}", move=move, ply=slip.ply
            )


def parse_move(record: Record, line: str) -> TypedMove:
    """A legal move at the end of `record`, in notation or in words. Raises a Fault."""
    words = re.split(r"(?=[!?{]|$)", check_text(line), maxsplit=1)[0]
    note = line[len(words) :]
    notation = _words_to_notation(words, record.position.turn)
    _refuse_lone_card(record, notation)
    try:
        return _read_move(record, line)
    except Fault as fault:
        if fault.code != "bad-move" and " " not in words.strip():
            raise
        try:
            return _read_move(record, notation + note)
        except Fault as second:
            raise (fault if second.code == "bad-move" else second) from None


def _words_to_notation(text: str, suit_to_move: str) -> str:
    """ "9 of diamonds takes 3 of clubs" becomes "9Dx3C". A rank with no suit is the mover's own card."""

    def card(found: re.Match[str]) -> str:
        suit = found[2] or found[4] or found[5]
        return _RANKS[found[1] or found[3] or found[6]] + _SUIT_WORDS.get(suit, suit).upper()

    text = " ".join(fold(text).lower().rstrip(" .").split())
    text = re.sub(r"^(?:keluarkan|keluar|take off|off) (.*)", r"\1 off", text)
    text = re.sub(_OFF_WORDS, "off", re.sub(r"^pas$", "pass", text))
    text = " ".join(re.sub(_FILLER_WORDS, "", text).split())
    text = re.sub(_CARD_IN_WORDS, card, text)
    text = re.sub(rf"^({_RANK})(?= |$)", lambda found: _RANKS[found[1]] + suit_to_move, text)
    return re.sub(_CAPTURE_WORDS, "x", text).replace(" ", "")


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
