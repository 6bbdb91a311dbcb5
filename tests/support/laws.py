"""What must hold for any bytes at all. The fuzzer and the property tests both check it."""

import io

import code9cli as c9
from code9cli.files.read import Source
from code9cli.notation.recovery import all_findings
from code9cli.record.diagnostics import ERROR_CODES, WARNING_CODES
from code9cli.view.error_text import as_text


class Trickle(io.RawIOBase):
    """Gives its bytes a few at a time, as a slow pipe does."""

    def __init__(self, data, size):
        self.source, self.size = io.BytesIO(data), size

    def read(self, size=-1):
        return self.source.read(min(size, self.size))


def read_all(data):
    """The good records of some text or bytes, and the diagnostics."""
    found = []
    stream = io.BytesIO(data.encode() if isinstance(data, str) else data)
    return list(c9.read(stream, on_diagnostic=found.append)), found


def check_round_trips(record):
    for form in ("c9n", "json"):
        written = c9.dumps(record, format=form)
        again, found = read_all(written * 2)
        assert (again, found) == ([record, record], []), written
        assert c9.dumps(again[0], format=form) == written
        assert c9.dumps(again[0]) == c9.dumps(record)


def check_any_input(data):
    follows_foreign_text = False
    for reading in Source(io.BytesIO(data), "input").reader():
        errors = [each.diagnostic for each in reading.findings if each.diagnostic.severity == "error"]
        for finding in all_findings(reading):
            assert finding.diagnostic.line >= 1 and finding.diagnostic.column >= 1
            assert finding.diagnostic.code in ERROR_CODES + WARNING_CODES
            assert "\x1b" not in as_text(finding)
        if reading.record is None:
            assert len(errors) == 1 or (follows_foreign_text and not errors)
            follows_foreign_text = not errors or errors[0].code == "not-c9n"
        else:
            assert not errors
        if reading.good_part is not None:
            check_round_trips(reading.good_part)
