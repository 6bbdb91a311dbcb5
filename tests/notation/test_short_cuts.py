"""The readers give the same records and diagnostics with every short cut switched off."""

import sys
from types import ModuleType
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

import code9cli as c9
import code9cli.notation
from code9cli.notation import reader, short_cuts
from support import ROOT, played
from support.profiles import examples
from support.strategies import records

MISSES = {
    "record_start": lambda text, at, in_json: short_cuts.MISS,
    "record_end": lambda text, start: short_cuts.MISS,
    "skip_tags": lambda text, at: at,
    "read_tags": lambda text, at, header: at,
    "as_bytes": lambda text: b"",
    "play_moves": lambda data, at, walker: at,
    "final_result": lambda text, at: "",
    "read_comment": lambda text, start: None,
    "play_json_moves": lambda moves, walker: moves,
    "decode_json_line": lambda text, start: None,
}


def reader_with(functions):
    """A second copy of the reader, run from source, since a compiled one can't be patched."""
    stand_in = ModuleType("short_cuts")
    vars(stand_in).update(functions, MISS=short_cuts.MISS)
    with mock.patch.dict(sys.modules), mock.patch.object(code9cli.notation, "short_cuts", stand_in):
        for name in ("json_decoding", "json_reader", "splitter", "text_reader", "reader"):
            module = sys.modules[f"code9cli.notation.{name}"] = ModuleType(name)
            exec((ROOT / f"code9cli/notation/{name}.py").read_text("utf-8"), vars(module))
    return module.Reader


LONG_WAY = reader_with(MISSES)


def outcome(kind, text):
    return [
        (each.piece.text, each.record, each.good_part, each.unread, [one.diagnostic for one in each.findings])
        for each in kind(iter([text]), "input")
    ]


def reviewed(record):
    return record.annotate(-1, comment="Hasty.", values={"eval": "D:38 C:62", "cost": "1.5"})


games = st.builds(played, st.integers(0, 20), st.integers(2, 4), st.sampled_from([0, 2, 30]))
DAMAGE = [
    *'"[]{}()%\\/*.:,-x19aAé \n\r',
    *("", "..", "AH", "1. ", "10. ", "off", "null", "[%a]", "[%a b]", '[C9N "1"]\n', '[Event "a"]\n'),
    *('"moves": [], ', '"to": "a1", ', '"Seed": "1", ', '"c9n": 1, ', '"x": 1, ', "\\u003a"),
]


@st.composite
def texts(draw):
    record = draw(games | games.map(reviewed) | records())
    text = c9.dumps(record, format=draw(st.sampled_from(["c9n", "json"]))) * 2
    text = text.replace("\n", draw(st.sampled_from(["\n", "\n", "\r\n"])))
    dice = draw(st.randoms(use_true_random=False))
    for _ in range(draw(st.integers(0, 2))):
        # Half of the damage falls at the start of a word, where a whole key or tag may be valid.
        at = dice.randrange(len(text))
        at = draw(st.sampled_from([at, text.find(" ", at) + 1]))
        text = text[:at] + draw(st.sampled_from(DAMAGE)) + text[at + draw(st.sampled_from([0, 0, 1, 2])) :]
    return text


@examples(400)
@given(texts())
def test_short_cuts_change_nothing_in_good_or_damaged_text(text):
    assert outcome(reader.Reader, text) == outcome(LONG_WAY, text)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"c9n"', '"c9n": 1, "c9n"'),
        ('"c9n"', '"other": 1, "c9n"'),
        ('"Seed"', '"Seed": "1", "Seed"'),
        ('"Seed"', '"Site": "\\u003a", "Seed": "1", "Seed"'),
        ('"to"', '"to": null, "to"'),
        ('"to": "', '"to": "a'),
        ('"from": "', '"from": "a'),
        ("/", "AH"),
    ],
)
def test_short_cuts_refuse_the_faults_that_msgspec_lets_through(old, new):
    text = c9.dumps(played(1), format="json").replace(old, new, 1)
    assert outcome(reader.Reader, text) == outcome(LONG_WAY, text)
    assert outcome(reader.Reader, text)[0][1] is None


@pytest.mark.parametrize("key", ['"eval": "1"', '"D": 1', '"comment": "a"', '"move": "pass"'])
def test_a_repeated_key_is_refused_among_notes_too(key):
    name = key.partition(":")[0]
    text = c9.dumps(reviewed(played(1)), format="json")
    before, _name, after = text.rpartition(name + ":")
    text = f"{before}{key}, {name}:{after}"
    assert outcome(reader.Reader, text) == outcome(LONG_WAY, text)
    assert "given twice" in outcome(reader.Reader, text)[0][4][0].message


def test_every_short_cut_is_taken_by_what_we_write():
    """The stand-in has no function but those of MISSES, so a reader that calls another one fails here."""
    taken = set()

    def watched(name):
        def call(*arguments):
            result = getattr(short_cuts, name)(*arguments)
            if result != MISSES[name](*arguments):
                taken.add(name)
            return result

        return call

    text = c9.dumps(reviewed(played(1))) * 2 + c9.dumps(played(1), format="json") * 2
    outcome(reader_with({name: watched(name) for name in MISSES}), text)
    assert taken == set(MISSES)
