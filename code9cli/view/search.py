"""Finds games by what a person types: names, "Ana wins", "round 3", an event or a date.

An exported page has no Python, so web/search.js does the same. tests/view/search_cases.json holds them both.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from unicodedata import category, normalize

from code9cli.language import _
from code9cli.record.record import Record
from code9cli.view.display_names import display_name
from code9cli.view.story import result_in_words

SearchEntry = dict[str, str]
"""The texts that a search looks at: "all", and the names of the "winners" and the "losers"."""
_LONGEST_TEXT = 200


@lru_cache(maxsize=4096)
def _fold(text: str) -> str:
    """Without case, accents or the marks that isolate a name."""
    if not text.isascii():
        text = "".join(
            each for each in normalize("NFD", text) if category(each) not in ("Mn", "Mc", "Me", "Cf")
        )
    return re.sub(r"\s+", " ", text.lower())


def _joined(texts: Iterable[str | None]) -> str:
    """A "|" keeps a phrase from running from one text into the next."""
    return " | ".join(_fold(text[:_LONGEST_TEXT]) for text in texts if text)


def search_entry(record: Record | None, *more: str) -> SearchEntry:
    """`more` are other texts that the game can be found by."""
    if record is None:
        return {"all": _joined(more), "winners": "", "losers": ""}
    names, tags = {suit: display_name(record, suit) for suit in record.order}, record.tags
    suit, _dash, verb = record.result.partition("-")
    round_name = _("Round {round}", round=tags["Round"]) if "Round" in tags else ""
    about = [tags.get("Event"), tags.get("Site"), round_name, tags.get("Date"), *more]
    return {
        "all": _joined([f" {_('v')} ".join(names.values()), result_in_words(record, names), *about]),
        "winners": _joined([names[suit]] if verb == "wins" else []),
        "losers": _joined(
            name for each, name in names.items() if verb and (each == suit) == (verb == "loses")
        ),
    }


def _pattern(words: str, is_whole: bool = False) -> re.Pattern[str]:
    """Matches at the start of a word. A number must be whole, so 7 is not found in 17, 70 or 2026-07-07."""
    before = "(?<![^ #(])" if words[0].isdecimal() else "(?<![a-z])"
    after = r"(?![^\W_])" if is_whole else r"(?!\d)" if words[-1].isdecimal() else ""
    return re.compile(before + re.escape(words) + after)


def _parse_query(query: str, entries: Sequence[SearchEntry]) -> list[tuple[str, re.Pattern[str]]]:
    """Pairs of an entry's field and a pattern, all of which must match."""

    def occurs(pattern: re.Pattern[str]) -> bool:
        return any(pattern.search(entry["all"]) for entry in entries)

    def belongs_to(phrase: str, word: str) -> bool:
        # A number goes with a word that some game numbers, as in "round 3", even if no game has that number.
        if word[0].isdecimal() and occurs(re.compile(re.escape(phrase) + r" \d")):
            return True
        return _("v") not in (phrase, word) and occurs(_pattern(f"{phrase} {word}"))

    fields = dict.fromkeys(_("wins win won").split(), "winners") | dict.fromkeys(
        _("loses lose lost").split(), "losers"
    )
    phrases: list[tuple[str, str]] = []
    for word in _fold(query).split():
        last = phrases[-1][1] if phrases and phrases[-1][0] == "all" else ""
        if last and word in fields:
            phrases[-1] = fields[word], last
        elif last and belongs_to(last, word):
            phrases[-1] = "all", f"{last} {word}"
        else:
            phrases.append(("all", word))
    return [(field, _pattern(words, field != "all")) for field, words in phrases]


def search(query: str, entries: Sequence[SearchEntry]) -> list[int]:
    """The indexes of the entries that a query describes."""
    terms = _parse_query(query, entries)
    return [
        at
        for at, entry in enumerate(entries)
        if all(pattern.search(entry[field]) for field, pattern in terms)
    ]
