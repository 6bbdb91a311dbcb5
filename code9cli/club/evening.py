"""Which evening it is. Everything that dates a game or a round asks here."""

from datetime import date, datetime, timedelta

_END_OF_AN_EVENING = timedelta(hours=4)
"""After midnight, so that a club that runs late keeps its date and goes on counting its rounds."""


def current_evening(now: datetime | None = None) -> date:
    """Today or, before 04:00 local time, yesterday."""
    return ((now or datetime.now()) - _END_OF_AN_EVENING).date()
