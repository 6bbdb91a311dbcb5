from datetime import datetime

import pytest

from code9cli.club.evening import current_evening


@pytest.mark.parametrize(
    ("now", "evening"),
    [
        ("2026-12-31 23:59", "2026-12-31"),
        ("2027-01-01 00:15", "2026-12-31"),
        ("2027-01-01 03:59", "2026-12-31"),
        ("2027-01-01 04:00", "2027-01-01"),
    ],
)
def test_the_date_changes_at_four_in_the_morning(now, evening):
    assert current_evening(datetime.fromisoformat(now)).isoformat() == evening
