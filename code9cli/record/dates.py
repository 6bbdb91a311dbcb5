"""Parses dates as people write them, in English or Indonesian: a day, a whole month or a whole year."""

import re
from contextlib import suppress
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from code9cli.game.patterns import lazy_pattern

# Not `calendar`'s names: those follow the locale.
_MONTHS = "january february march april may june july august september october november december"
_INDONESIAN_MONTHS = "januari februari maret april mei juni juli agustus september oktober november desember"
_OTHER_MONTHS = {"peb": 2, "pebruari": 2, "agt": 8, "ags": 8, "nop": 11, "nopember": 11}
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
    for number, names in enumerate(zip(_MONTHS.split(), _INDONESIAN_MONTHS.split(), strict=True), 1):
        if len(text) >= 3 and any(name.startswith(text) for name in names):
            return number
    return _OTHER_MONTHS.get(text) or int(text)


def written_date(text: str) -> str:
    """`YYYY-MM-DD` if the text can mean only one day; otherwise the text as it is."""
    if _ISO.fullmatch(text):
        return text
    days = date_readings(text)
    return days[0].isoformat() if len(days) == 1 else text


# PGN writes an unknown month or day as ??.
_YEAR_OR_MONTH = lazy_pattern(r"([1-9][0-9]{3})(?:[-./](0?[1-9]|1[0-2]))?(?:[-./]\?\?){0,2}")

_MONTH_AND_YEAR = lazy_pattern(r"[^\W\d_]{3,}[ ,.-]+[0-9]{4}")
_UNSEPARATED = lazy_pattern(r"\A([12][0-9]{3})([01][0-9])([0-3][0-9])\Z")
_INDONESIAN_WEEKDAY = "senin|selasa|rabu|kamis|jum['’]?at|sabtu|minggu"
_WEEKDAY = (
    rf"\b(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?|{_INDONESIAN_WEEKDAY})\b\.?"
)
_ZONE = r"(?: ?(?-i:[A-Z]{1,5})\b)?(?: ?[+-][0-9]{2}:?(?:[0-9]{2})?)?(?: \([^)]*\))?"
_TIME = r"[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:[.,][0-9]+)?)?(?:\s?[ap]\.?m\b\.?)?|[0-9]{1,2} ?[ap]m\b"
_NOT_THE_DAY = lazy_pattern(rf"{_WEEKDAY}|(?:(?<=[0-9])T|\b(?:at )?)(?:{_TIME}){_ZONE}", re.IGNORECASE)


class Period(NamedTuple):
    first: date
    last: date


@lru_cache(maxsize=1024)
def period_readings(text: str) -> tuple[Period, ...]:
    """Every period that the text may mean: two for `03/04/2026`, none if it is not a date."""
    text = _NOT_THE_DAY.sub(" ", text[:100]).strip(" ,")
    if month := _MONTH_AND_YEAR.fullmatch(text):
        text = "".join(f"{day:%Y-%m}" for day in date_readings(f"1 {month[0]}"))
    text = _UNSEPARATED.sub(r"\1-\2-\3", text)
    partial = _YEAR_OR_MONTH.fullmatch(text.strip())
    if partial is None:
        return tuple(Period(day, day) for day in date_readings(text))
    from calendar import monthrange

    year = int(partial[1])
    first, last = (int(partial[2]),) * 2 if partial[2] else (1, 12)
    return (Period(date(year, first, 1), date(year, last, monthrange(year, last)[1])),)


def either_day(readings: tuple[Period, ...]) -> str:
    return " or ".join(reading.first.isoformat() for reading in readings)
