import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import code9cli as c9
from support import EXAMPLES, ROOT, played
from support.laws import Trickle, check_any_input, check_round_trips, read_all
from support.profiles import examples
from support.strategies import records

ANNOTATED = (EXAMPLES / "games/annotated.c9n").read_text("utf-8")


def moves_of(line):
    return line.moves, [
        (ply, list(map(moves_of, note.variations))) for ply, note in line.notes.items() if note.variations
    ]


def slips(text):
    """The text with each bracket or quote in turn deleted, and doubled."""
    for found in re.finditer(r'[\[\](){}"]', text):
        yield text[: found.start()] + text[found.end() :]
        yield text[: found.end()] + text[found.start() :]


@examples(150)
@given(records())
def test_text_and_json_give_back_the_same_record(record):
    check_round_trips(record)


@examples(25)
@given(records())
def test_a_slipped_bracket_or_quote_is_reported_or_harmless(record):
    for text in slips(c9.dumps(record)):
        read, found = read_all(text)
        assert found or list(map(moves_of, read)) == [moves_of(record)], text


def test_a_slipped_bracket_never_costs_the_records_round_it():
    before, after = played("before"), played("after")
    for text in slips(ANNOTATED):
        read, _ = read_all(c9.dumps(before) + text + c9.dumps(after))
        assert (read[0].moves, read[-1]) == (before.moves, after), text


@pytest.mark.parametrize("form", ["c9n", "json"])
def test_a_record_cut_short_anywhere_is_reported_and_costs_no_other(form):
    whole = c9.dumps(c9.loads(ANNOTATED), format=form).strip()
    after = played("after")
    for end in range(1, len(whole), 1 if form == "c9n" else 7):
        assert read_all(whole[:end])[1], whole[:end]
        read, found = read_all(whole[:end] + c9.dumps(after, format=form))
        assert found and read[-1].moves == after.moves, whole[:end]


@pytest.mark.parametrize("size", [1, 7, 100])
def test_the_way_that_input_arrives_changes_nothing(size):
    for case in ROOT.glob("spec/conformance/*/*"):
        if not case.name.endswith(".expected.json") and (size > 1 or case.stat().st_size < 330):
            found = []
            read = list(c9.read(Trickle(case.read_bytes(), size), on_diagnostic=found.append))
            assert (read, found) == read_all(case.read_bytes()), case.name


@examples(200)
@given(st.sampled_from(["c9n", "json"]), st.integers(0, 2000), st.integers(0, 9), st.binary(max_size=4))
def test_damage_never_crashes_the_reader(form, at, lost, added):
    data = c9.dumps(c9.loads(ANNOTATED), format=form).encode()
    at %= len(data)
    check_any_input(data[:at] + added + data[at + lost :])


@given(records())
def test_a_record_that_was_read_has_the_fields_that_its_constructor_gives(record):
    read = c9.loads(c9.dumps(record))
    for each in (read, *read.notes.values()):
        made = vars(replace(each))
        assert vars(each).keys() <= made.keys()
        assert [(name, type(getattr(each, name))) for name in made] == [
            (name, type(part)) for name, part in made.items()
        ]
