"""Dates as people write them."""

import re
from contextlib import suppress
from datetime import date

from code9cli.game.patterns import lazy_pattern

# Not `calendar`'s names: those follow the locale.
_MONTHS = "january february march april may june july august september october november december"
_PARTS = lazy_pattern(r"[0-9]+(?:st|nd|rd|th)?|[^\W\d_]+")
_ISO = lazy_pattern(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")


def date_readings(text: str) -> list[date]:
    """Every day that the text may mean: two for `03/04/2026`, none if it is not a whole date."""
    parts = _PARTS.findall(text.lower()) if len(text) < 40 else []
    if len(parts) != 3 or not re.fullmatch(r"[\s,./–-]*", _PARTS.sub("", text.lower())):
        return []
    first, second, third = parts
    if re.fullmatch("[0-9]{4}", first):
        orders = [(first, second, third)]
    elif re.fullmatch("[0-9]{4}", third):
        orders = [(third, second, first), (third, first, second)]
    else:
        return []
    days = set()
    for year, month, day in orders:
        with suppress(ValueError, OverflowError):
            days.add(date(int(year), _month(month), int(day.rstrip("stndrh"))))
    return sorted(days)


def _month(text: str) -> int:
    for number, name in enumerate(_MONTHS.split(), 1):
        if len(text) >= 3 and name.startswith(text):
            return number
    return int(text)


def written_date(text: str) -> str:
    """`YYYY-MM-DD` if the text can mean only one day; otherwise the text as it is."""
    if _ISO.fullmatch(text):
        return text
    days = date_readings(text)
    return days[0].isoformat() if len(days) == 1 else text
