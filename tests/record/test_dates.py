import pytest

from code9cli.record.dates import date_readings, written_date


@pytest.mark.parametrize(
    "typed",
    [
        "2026.12.25",
        "2026/12/25",
        "25 Dec 2026",
        "December 25th, 2026",
        "25.12.2026",
        "12/25/2026",
        " 2026-12-25",
    ],
)
def test_a_date_with_one_reading_is_respelt(typed):
    assert written_date(typed) == "2026-12-25"


@pytest.mark.parametrize(
    "typed",
    [
        "03/04/2026",
        "2026.??.??",
        "Christmas 2026",
        "25/12/26",
        "31 Feb 2026",
        "2026-12-25 19:00",
        "?1/13/2026",
    ],
)
def test_any_other_date_is_kept(typed):
    assert written_date(typed) == typed


def test_a_date_may_have_two_readings():
    assert list(map(str, date_readings("03/04/2026"))) == ["2026-03-04", "2026-04-03"]
    assert list(map(str, date_readings("04/04/2026"))) == ["2026-04-04"]
