import json
import re

import jsonschema
import pytest

import code9cli as c9
from code9cli.record.diagnostics import ERROR_CODES, WARNING_CODES
from support import ROOT

SPEC = ROOT / "spec"
CASES = sorted(path for path in SPEC.glob("conformance/*/*") if not path.name.endswith(".expected.json"))
DEALS = [json.loads(line) for line in (SPEC / "conformance/deals.jsonl").read_text("utf-8").splitlines()]
SCHEMA = jsonschema.Draft202012Validator(json.loads((SPEC / "record.schema.json").read_text("utf-8")))


def up_to_first_errors(diagnostics):
    """What the specification asks of every reader. `validate` reads on."""
    refused = set()
    for each in diagnostics:
        if each["record"] not in refused:
            yield each
        if each["severity"] == "error":
            refused.add(each["record"])


def expectation(case):
    return json.loads(case.with_name(case.name.split(".")[0] + ".expected.json").read_text("utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.parent.name}/{case.name}")
def test_case(case, code9):
    expected = expectation(case)
    status = 0 if case.parent.name == "valid" else 1

    checked = code9("validate", case, "--format", "json")
    found = [json.loads(line) for line in checked.out.splitlines()]
    keys = ("severity", "code", "record", "line", "column")
    assert [{key: each[key] for key in keys} for each in up_to_first_errors(found)] == expected["diagnostics"]
    assert checked.status == status

    assert code9("convert", case, "--to", "c9n")[:2] == (status, expected["written"])
    records = [json.loads(line) for line in code9("convert", case, "--to", "json").out.splitlines()]
    assert records == expected["records"]
    for record in records:
        SCHEMA.validate(record)


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case.parent.name}/{case.name}")
def test_a_good_case_is_core_just_if_a_writer_could_have_written_it(case):
    expected = expectation(case)
    assert expected["level"] in ("core", "full")
    if case.parent.name == "valid":
        forms = (
            "".join(c9.dumps(record, format=form) for record in c9.read(case)) for form in ("c9n", "json")
        )
        assert (expected["level"] == "core") == (case.read_bytes() in map(str.encode, forms))


def perft(position, depth):
    moves = position.legal_moves()
    return len(moves) if depth == 1 else sum(perft(position.play(move), depth - 1) for move in moves)


@pytest.mark.parametrize("deal", DEALS, ids=lambda deal: f"{deal['seed']!a}-{deal['players']}")
def test_deal(deal):
    start = c9.deal(deal["seed"], players=deal["players"]).start
    assert str(start) == deal["position"]
    assert [perft(start, depth) for depth in (1, 2, 3, 4)] == deal["perft"]


def test_the_spec_lists_exactly_the_codes_there_are():
    listed = re.findall(r"^\| `([a-z0-9-]+)` \|", (SPEC / "diagnostics.md").read_text("utf-8"), re.MULTILINE)
    assert sorted(listed) == sorted(ERROR_CODES + WARNING_CODES)


def test_every_code_has_a_case():
    """Those left out need a huge input, a filter or `loads`, and have tests of their own."""
    elsewhere = {"too-large", "too-many-plies", "no-records", "several-records"}
    elsewhere |= {"ambiguous-date", "unreadable-date", "differing-duplicate"}
    elsewhere |= {"ambiguous-player", "merge-conflict"}
    seen = {found["code"] for case in CASES for found in expectation(case)["diagnostics"]}
    assert seen == {*ERROR_CODES, *WARNING_CODES} - elsewhere


@pytest.mark.parametrize(
    "change",
    [{"moves": [5]}, {"moves": [{"move": "9Dx3C", "note": ""}]}, {"result": "won"}, {"order": ["D"]}],
)
def test_the_schema_refuses(change):
    record = json.loads(c9.dumps(c9.deal("42"), format="json"))
    assert SCHEMA.is_valid(record)
    assert not SCHEMA.is_valid(record | change)
