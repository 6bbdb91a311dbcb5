import gzip

import pytest

import code9cli as c9
from support.laws import read_all

HEAD = f'[C9N "1"]\n[Position "DC:9D{".." * 34}9C"]\n'
SHUFFLE = "9D-b6 9C-e1 9D-a6 9C-f1\n"
GOOD = c9.deal("42").play("9Dx3C")
MIB = 1 << 20


def refusal(data):
    """The one diagnostic for a record, when a good one follows it."""
    data += "\n" + c9.dumps(GOOD)
    records, (diagnostic,) = read_all(gzip.compress(data.encode(), 1))
    assert records == [GOOD]
    return diagnostic.code, diagnostic.message


def test_plies():
    most = HEAD + SHUFFLE * 25_000
    record = c9.loads(most + "*")
    assert len(record.moves) == 100_000
    assert refusal(most + "(9C-e2) *") == (
        "too-many-plies",
        "the record passes the limit of 100,000 plies, variations included",
    )
    with pytest.raises(c9.IllegalMove, match="100,000"):
        record.play("9D-b6")


def test_depth():
    deepest = c9.loads(HEAD + "9D-b6" + " (9D-b6" * 100 + ")" * 100 + " *")
    as_json = c9.dumps(deepest, format="json")
    assert c9.dumps(c9.loads(as_json)) == c9.dumps(deepest)
    deeper = as_json.replace('"b6"}]', '"b6", "variations": [{"moves": []}]}]', 1)
    assert refusal(deeper) == ("too-deep", "variations are nested past the limit of 100 deep")
    assert refusal('{"c9n": 1, "moves": ' + "[" * 200_000)[0] == "too-deep"


def test_the_largest_record_is_read():
    text = HEAD + "{" + "a" * (16 * MIB - len(HEAD) - 4) + "} *"
    assert len(text) == 16 * MIB
    assert len(c9.loads(text).notes[0].comment) > 15 * MIB


@pytest.mark.parametrize(
    "text",
    [
        lambda: HEAD + "{" + "a" * 16 * MIB + "} *",
        lambda: HEAD + "{" + "é" * 8 * MIB + "} *",
        lambda: HEAD + ('[Event "' + "a" * 300 + '"]\n') * 120_000 + "*",
        lambda: '{"c9n": 1, "comment": "' + "a" * 17 * MIB + '"}',
    ],
    ids=["line", "counted in bytes", "tags", "json"],
)
def test_size(text):
    assert refusal(text()) == ("too-large", "the record passes the size limit of 16 MiB")


def test_lines_are_still_counted_after_a_record_that_was_skipped():
    _, found = read_all(HEAD + "{" + ("a" * 98 + "\r\n") * 200_000 + "} *\n" + HEAD + "pass *")
    assert [(each.code, each.line) for each in found] == [("too-large", 1), ("needless-pass", 200_006)]
