"""The game tree: a `Line` of moves, the `Note` on each move, and the variations that a note holds."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, NoReturn, TypeVar

from code9cli.game.errors import Fault
from code9cli.game.patterns import lazy_pattern
from code9cli.game.wording import Phrase, one_of, quoted
from code9cli.record.figures import parse_cost, parse_draw, parse_leads, parse_shares

MARK_WORDS = {
    "!": Phrase("good"),
    "?": Phrase("mistake"),
    "!!": Phrase("brilliant"),
    "??": Phrase("blunder"),
    "!?": Phrase("interesting"),
    "?!": Phrase("dubious"),
}
MARKS = {sign: str(word) for sign, word in MARK_WORDS.items()}


# PGN's numbered glyphs, and the signs that a phone puts in the place of two.
MARK_SPELLINGS = {sign: sign for sign in MARKS} | {f"${number}": sign for number, sign in enumerate(MARKS, 1)}
MARK_SPELLINGS |= {"‼": "!!", "⁇": "??", "⁉": "!?", "⁈": "?!"}

Key = TypeVar("Key")
Value = TypeVar("Value")


class FrozenDict(dict[Key, Value]):
    """A read-only dict, since records share their mappings. Unlike a MappingProxyType, `json` takes it."""

    __slots__ = ()

    def _refuse(self, *arguments: object, **options: object) -> NoReturn:
        raise TypeError("a record never changes: use its methods, or dataclasses.replace")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[type, tuple[dict[Key, Value]]]:
        return FrozenDict, (dict(self),)


def freeze(owner: object, *names: str) -> None:
    """Replaces the named mappings of a frozen dataclass with frozen copies."""
    attributes = vars(owner)
    for name in names:
        if type(attributes[name]) is not FrozenDict:
            attributes[name] = FrozenDict(attributes[name])


@dataclass(frozen=True)
class Note:
    """All that is written after a move. It never changes.

    `mark` is a sign such as "?!", and `comment` is prose; each may be empty. `values` holds the text of each
    `[%name value]`, by name. `variations` are lines that are played in place of the move.
    """

    mark: str = ""
    comment: str = ""
    values: Mapping[str, str] = field(default_factory=dict)
    variations: tuple["Line", ...] = ()

    def __post_init__(self) -> None:
        freeze(self, "values")

    @property
    def chances(self) -> dict[str, float] | None:
        """A review's expected score for each suit after the move, from 0 to 1. None if there is no review."""
        shares = parse_shares(self.values.get("eval", ""))
        return {suit: share / 100 for suit, share in shares.items()} if shares else None

    @property
    def draw(self) -> float | None:
        """A review's chance of a draw after the move, from 0 to 1. Only reviews of games for two have it."""
        percentage = parse_draw(self.values.get("draw", ""))
        return None if percentage is None else percentage / 100

    @property
    def lead(self) -> dict[str, float] | None:
        """A review's lead in turns for each suit after the move. None if there is no review."""
        return parse_leads(self.values.get("lead", ""))

    @property
    def cost(self) -> float | None:
        """The turns that a review says the move gave away. None if there is no review."""
        cost = parse_cost(self.values.get("cost", ""))
        return 0 if cost is None and "lead" in self.values else cost


@dataclass(frozen=True)
class Line:
    """A sequence of moves in written form, with their notes. It never changes.

    `notes[n]`, if there is one, follows the line's nth move. `notes[0]` is the comment before the first.
    """

    moves: tuple[str, ...]
    notes: Mapping[int, Note]

    def __post_init__(self) -> None:
        freeze(self, "notes")

    def __reduce__(self) -> tuple[Any, ...]:
        # Flat, since pickle and deepcopy use a dozen stack frames for each level of nested variations.
        lines = [
            (
                line.moves,
                [(ply, n.mark, n.comment, n.values, len(n.variations)) for ply, n in line.notes.items()],
            )
            for line in every_line(self)
        ]
        return _unflatten, (type(self), lines, [getattr(self, each.name) for each in fields(self)[2:]])


AnyLine = TypeVar("AnyLine", bound=Line)
NO_NOTE = Note()


def every_line(tree: Line) -> Iterator[Line]:
    """The main line and all its variations, in the order in which they are written."""
    stack = [tree]
    while stack:
        yield (line := stack.pop())
        stack += reversed([each for note in line.notes.values() for each in note.variations])


def _unflatten(kind: type[AnyLine], lines: list[Any], other_fields: list[Any]) -> AnyLine:
    """Undoes `Line.__reduce__`. Stored pickles name this function."""
    stack: list[Line] = []
    for moves, flat_notes in reversed(lines):
        notes = {
            ply: Note(mark, comment, values, tuple(stack.pop() for _ in range(variations)))
            for ply, mark, comment, values, variations in flat_notes
        }
        stack.append(Line(moves, notes))
    return kind(stack[0].moves, stack[0].notes, *other_fields)


def parse_mark(typed: str) -> str:
    sign = MARK_SPELLINGS.get(typed.rstrip("\ufe0e\ufe0f"))
    if sign is None:
        message = Phrase("{text} is not a mark", text=quoted(typed))
        raise Fault("bad-mark", message, Phrase("the marks are {marks}", marks=" ".join(MARKS)))
    return sign


def mark_named(typed: str) -> str:
    """The sign for a mark's sign or its English name. Empty for "none" and for ""."""
    names = {word: sign for sign, word in MARKS.items()} | {"inaccuracy": "?!", "none": "", "": ""}
    sign = (names | MARK_SPELLINGS).get(typed.rstrip("\ufe0e\ufe0f").lower())
    if sign is None:
        advice = Phrase("use {choices}, or a sign in quotes", choices=one_of([*MARKS.values(), "none"]))
        raise Fault("bad-mark", Phrase("{text} is not a mark", text=quoted(typed)), advice)
    return sign


def note_at(line: Line, ply: int) -> Note:
    return line.notes.get(ply, NO_NOTE)


def with_note(notes: Mapping[int, Note], ply: int, note: Note) -> dict[int, Note]:
    """Empty notes are never stored, so that equal records compare equal."""
    return {at: kept for at, kept in sorted({**notes, ply: note}.items()) if kept != NO_NOTE}


def count_plies(tree: Line) -> int:
    """The plies that count towards the limit: those of variations too, and one for an empty variation."""
    return sum(len(line.moves) or line is not tree for line in every_line(tree))


def depth_of(tree: Line) -> int:
    variations = (variation for note in tree.notes.values() for variation in note.variations)
    return max((1 + depth_of(variation) for variation in variations), default=0)


def head(line: Line, ply: int) -> Line:
    """The moves up to a ply, with their notes."""
    return Line(line.moves[:ply], {at: note for at, note in line.notes.items() if at <= ply})


def tail(line: Line, ply: int) -> Line:
    """The moves after a ply, with their notes."""
    return Line(line.moves[ply:], {at - ply: note for at, note in line.notes.items() if at > ply})


def with_variations(line: Line, ply: int, variations: Sequence[Line]) -> Line:
    """The line with these variations of one move, in place of those that it had."""
    note = replace(note_at(line, ply), variations=tuple(variations))
    return Line(line.moves, with_note(line.notes, ply, note))


def common_length(first: Sequence[str], second: Sequence[str]) -> int:
    """How many moves two lines share at their start."""
    differences = (at for at, (one, other) in enumerate(zip(first, second, strict=False)) if one != other)
    return next(differences, min(len(first), len(second)))


def concatenated(first: Line, second: Line) -> Line:
    """One line after another. The comment that opens the second follows the last move of the first."""
    joint = len(first.moves)
    notes = {**first.notes, **{joint + at: note for at, note in second.notes.items() if at}}
    if 0 in second.notes:
        notes = with_note(notes, joint, join_notes([note_at(first, joint), second.notes[0]]))
    return Line(first.moves + second.moves, notes)


def join_notes(notes: Sequence[Note]) -> Note:
    """One note that says all that these say, with the variations of the first.

    A mark or a value that differs from the first of its kind is kept as prose.
    """
    mark, values, prose = "", dict[str, str](), []
    for note in notes:
        mark = mark or note.mark
        prose += [note.mark if note.mark != mark else "", note.comment]
        for name, text in note.values.items():
            if values.setdefault(name, text) != text:
                prose.append(f"[%{name} {text}]")
    return Note(mark, _join_comments([text for text in prose if text]), values, notes[0].variations)


# The dots of "1. 9Dx3C" and "1... 9CxAS" end no sentence. " / " parts comments that have no full stop.
_SENTENCE_GAP = lazy_pattern(r"(?<=[.!?])(?<![\d.]\.)\s+| / ")


def _join_comments(comments: list[str]) -> str:
    """Each comment in turn, without those of its opening sentences that were already said."""
    if len(comments) < 2:
        return "".join(comments)
    parts: list[str] = []
    said = {""}
    for comment in comments:
        starts = [0, *(gap.end() for gap in _SENTENCE_GAP.finditer(comment))]
        sentences = [_sentence_key(each) for each in _SENTENCE_GAP.split(comment)]
        fresh = [start for start, each in zip(starts, sentences, strict=True) if each not in said]
        said.update(sentences)
        if not parts or (len(parts) == 1 and len(comment) > len(parts[0]) and _holds(comment, parts[0])):
            parts = [comment]
        elif fresh:
            gap = " " if _SENTENCE_GAP.search(parts[-1][-2:] + " ") else " / "
            parts.append(gap + comment[fresh[0] :])
    return "".join(parts)


def _sentence_key(sentence: str) -> str:
    return " ".join(sentence.split()).removesuffix(".")


def _holds(comment: str, other: str) -> bool:
    """Whether a comment has another in it, from the start of a sentence to the end of one."""
    outer, inner = ("\n".join(map(_sentence_key, _SENTENCE_GAP.split(text))) for text in (comment, other))
    return outer != inner and f"\n{inner}\n" in f"\n{outer}\n"
