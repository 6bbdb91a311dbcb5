"""A short cut may only skip work, so each is held to the long way, on good text and on damaged text."""

import json
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

import code9cli as c9
from code9cli.game.errors import Fault
from code9cli.game.grid import format_deal, parse_deal, parse_position
from code9cli.game.position import parts_of
from code9cli.notation import grammar
from code9cli.notation.json_decoding import decode_any, decode_written
from code9cli.notation.json_writer import json_text
from support import played
from support.laws import read_all
from support.strategies import records

bare_records = st.builds(played, st.integers(0, 99), st.integers(2, 4), st.sampled_from([0, 2, 1000]))


@st.composite
def damaged(draw, texts, pieces):
    text = draw(texts)
    at = draw(st.randoms(use_true_random=False)).randrange(len(text))
    return text[:at] + draw(st.sampled_from(["", *pieces])) + text[at + draw(st.integers(0, 2)) :]


def outcome(function, *arguments):
    try:
        return function(*arguments)
    except Fault as fault:
        return fault.code, fault.at


def read_json_data(data):
    found, diagnostics = read_all(json.dumps(data, indent=1))
    return found, [(each.code, each.message) for each in diagnostics]


lines = (bare_records | records()).map(lambda record: c9.dumps(record, format="json"))


@given(bare_records)
def test_a_line_that_we_wrote_takes_the_short_cut(record):
    data, _ = decode_written(c9.dumps(record, format="json"), 0)
    assert data["moves"] == list(record.moves)


@settings(max_examples=300)
@given(lines | damaged(lines, [*'"]}a1 \\', "null", '"moves": [], ', '"to": "a1", ', '{"moves": [']))
def test_a_line_of_json(line):
    if quick := decode_written(line, 0):
        data, end = decode_any(line, 0)
        assert quick[1] == end
        assert read_json_data(quick[0]) == read_json_data(data)


@given(records())
def test_json_is_written_as_the_json_module_would(record):
    line = c9.dumps(record, format="json")
    assert line == json_text(json.loads(line)) + "\n"


@settings(max_examples=500)
@given(
    st.lists(st.sampled_from(["[%eval D:1]", "[%a ]", "[%a]", "[%", *"[]% \n\\a_é", "\\u{41}"]), max_size=7)
)
def test_a_comment(pieces):
    text = "{" + "".join(pieces) + "} [%b c]"
    end = text.rindex("}") + 1
    assert outcome(grammar.split_comment, text, 0, end) == outcome(grammar.split_any_comment, text, 0, end)


positions = bare_records.map(lambda record: str(record.position))
deals = bare_records.map(lambda record: format_deal(parts_of(record.start)[1]))


@settings(max_examples=200)
@given(damaged(positions, ["..", "AH", "9", "/", "é"]), damaged(deals, ["..", "AH", "9", "/", "é"]))
def test_a_grid(position, deal):
    """A comma at the end means nothing, but is not in written form."""
    assert outcome(parse_position, position) == outcome(parse_position, position + ",")
    assert outcome(parse_deal, deal) == outcome(parse_deal, deal + ",")


@given(records())
def test_a_record_is_assembled_as_its_constructor_would(record):
    read = c9.loads(c9.dumps(record))
    for each in (read, *read.notes.values()):
        made = vars(replace(each))
        assert [(name, type(part)) for name, part in vars(each).items()] == [
            (name, type(part)) for name, part in made.items()
        ]
