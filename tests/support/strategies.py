"""Hypothesis strategies for legal games with any text in them."""

from dataclasses import replace

from hypothesis import strategies as st

import code9cli as c9
from code9cli.record.tags import LEADING_TAGS, STRUCTURAL_TAGS, TRAILING_TAGS
from code9cli.record.tree import MARKS, Line, Note
from support import played

_AWKWARD = [
    *'\\"{}[]();*%“”\n\r\t\0\x1b\ufeff\u202e',
    *("\\u{41}", "\\u", '"]', "”]", "[%a", "[%eval D:1]", "draw", "9Dx3C"),
    *(" ", '[C9N "', '[C9N "1"]', '\n[Event "', "[Name ", '"c9n": 1', '\n{"c9n": 1}', "\n```", "\n1. "),
]
texts = st.lists(st.sampled_from(_AWKWARD) | st.text(max_size=4), max_size=6).map("".join)
names = st.from_regex(r"[A-Za-z][A-Za-z0-9_]{0,5}", fullmatch=True)
_KNOWN = {name.lower() for name in LEADING_TAGS + TRAILING_TAGS + STRUCTURAL_TAGS}
_tag_names = st.sampled_from(LEADING_TAGS) | names.map(str.title).filter(
    lambda name: name.lower() not in _KNOWN
)
_values = st.dictionaries(
    st.sampled_from(["eval", "win", "best", "why"]) | names,
    st.sampled_from(["D:38 C:62", "D:038", "D:1 D:2", "C 5", "9Dx3C 9CxAS"]) | texts,
    max_size=2,
)


@st.composite
def _notes(draw, start, moves, depth):
    positions = [start]
    for move in moves:
        positions.append(positions[-1].play(move))
    notes = {}
    for ply in sorted(draw(st.sets(st.integers(0, len(moves)), max_size=3 - depth))):
        note = Note(comment=draw(texts), values=draw(_values))
        if ply:
            variations = draw(st.lists(_lines(positions[ply - 1], depth + 1), max_size=2 if depth < 2 else 0))
            note = replace(note, mark=draw(st.sampled_from(["", *MARKS])), variations=tuple(variations))
        if note != Note():
            notes[ply] = note
    return notes


@st.composite
def _lines(draw, start, depth):
    position, moves = start, []
    for _ in range(draw(st.integers(0, 4))):
        if legal := position.legal_moves():
            moves.append(draw(st.sampled_from(legal)))
            position = position.play(moves[-1])
    return Line(tuple(moves), draw(_notes(start, moves, depth)))


@st.composite
def records(draw):
    seed = draw(texts.filter(bool))
    record = played(seed, draw(st.integers(2, 4)), draw(st.sampled_from([0, 1, 6, 1000])))
    if record.moves and draw(st.booleans()):
        start = list(record.positions())[1]
        record = c9.loads(f'[Position "{start}"] *').play(*record.moves[1:])
    suit_name = {"S": "Spades", "H": "Hearts", "D": "Diamonds", "C": "Clubs"}[
        draw(st.sampled_from(record.order))
    ]
    record = record.with_tags(**draw(st.dictionaries(_tag_names | st.just(suit_name), texts, max_size=4)))
    if record.result == "*" and draw(st.booleans()):
        record = record.finish(
            *draw(st.sampled_from([("draw",), (f"{record.order[0]}-loses", "adjudication")]))
        )
    return replace(record, notes=draw(_notes(record.start, record.moves, 0)))
