"""Finds games by what a person types: names, "Ana wins", "round 3", an event or a date.

A query is a list of terms, and a game must match them all. A term is a player's whole name, a number with its
label, or the start of any one word. "wins" or "loses" beside a term asks for that player's result.

An exported page has no Python, so web/search.js does the same. tests/view/search_cases.json holds them both.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple
from unicodedata import category, normalize

from code9cli.game.wording import Phrase
from code9cli.language import _, in_every_language
from code9cli.record.record import Record
from code9cli.view.display_names import display_names
from code9cli.view.story import result_in_words

_LONGEST_TEXT = 200
_VERBS = {True: Phrase("wins win won"), False: Phrase("loses lose lost")}
# Chinese and Japanese have no spaces, so each of their characters is a word, as each emoji is.
_WORD_OF_ITS_OWN = re.compile("[\u2600-\u27bf\u3040-\u9fff\U0001f000-\U0001faff]")
# A date is one word, so that 7 is not found in 2026-07-07.
_WORD = re.compile(rf"\d+(?:[-./]\d+)+|[^\W_]+|{_WORD_OF_ITS_OWN.pattern}")
_POSSESSIVE = re.compile(r"['’]s\b")


class SearchEntry(NamedTuple):
    """What a search looks at. Each text is as `_words_of` gives it."""

    text: str
    """With a space on each side of every word, and "|" between the game's texts."""
    names: tuple[str, ...] = ()
    winners: tuple[str, ...] = ()
    losers: tuple[str, ...] = ()


@lru_cache(maxsize=4096)
def _words_of(text: str) -> str:
    """Parted by single spaces, and without case, accents or punctuation."""
    text = text[:_LONGEST_TEXT].lower()
    if not text.isascii():
        kept = (each for each in normalize("NFD", text) if category(each) not in ("Mn", "Mc", "Me", "Cf"))
        text = _WORD_OF_ITS_OWN.sub(r" \g<0> ", "".join(kept))
    return " ".join(_WORD.findall(_POSSESSIVE.sub("", text)))


def _joined(texts: Iterable[str | None]) -> str:
    return f" {' | '.join(_words_of(text) for text in texts if text)} "


def _numbered(round_number: str | None, table: str | None) -> list[str | None]:
    return [
        round_number and _("Round {round}", round=round_number),
        table and _("Table {number}", number=table),
    ]


def search_entry(record: Record | None, *more: str) -> SearchEntry:
    """`more` are other texts that the game can be found by."""
    if record is None:
        return SearchEntry(_joined(more))
    names, tags = display_names(record), record.tags
    about = [*map(tags.get, ("Event", "Site", "Date")), *_numbered(tags.get("Round"), tags.get("Table"))]
    suit, _dash, verb = record.result.partition("-")
    named = {each: _words_of(name) for each, name in names.items()}
    return SearchEntry(
        _joined([*names.values(), _("v"), result_in_words(record, dict(names)), *about, *more]),
        tuple(named.values()),
        (named[suit],) if verb == "wins" else (),
        tuple(name for each, name in named.items() if verb and (each == suit) == (verb == "loses")),
    )


def _terms(words: list[str], names: set[str]) -> Iterator[str]:
    """At each place, the longest name that stands there, or a label with its number, or else one word."""
    labels = _joined([*_numbered("0", "0"), _("Game {number}", number=0)])
    while words:
        is_numbered = f" {words[0]} 0 " in labels and words[1:] and words[1][0].isdecimal()
        sizes = (size for size in range(len(words), 1, -1) if " ".join(words[:size]) in names)
        size = next(sizes, 2 if is_numbered else 1)
        yield " ".join(words[:size])
        words = words[size:]


def _text_test(term: str) -> Callable[[SearchEntry], bool]:
    """A number must be whole, though it may begin a date."""
    pattern = re.compile(f" {re.escape(term)}" + (r"(?!\d)" if term[-1].isdecimal() else ""))
    return lambda entry: bool(pattern.search(entry.text))


def _result_test(term: str, has_won: bool, names: set[str]) -> Callable[[SearchEntry], bool]:
    """If a player is called just that, it is about nobody else. Otherwise a part of a name will do."""
    meant = {term} if term in names else {name for name in names if f" {term} " in f" {name} "}
    return lambda entry: not meant.isdisjoint(entry.winners if has_won else entry.losers)


def search(query: str, entries: Sequence[SearchEntry]) -> list[int]:
    """The indexes of the entries that a query describes."""
    names = {name for entry in entries for name in entry.names}
    verbs = {
        word: has_won
        for has_won, words in _VERBS.items()
        for word in " ".join(in_every_language(words)).split()
    }
    terms, tests = list(_terms(_words_of(query).split(), names)), []
    if terms[1:] and terms[0] in verbs and terms[1] not in verbs:
        terms[:2] = terms[1], terms[0]
    while terms:
        term = terms.pop(0)
        has_verb = terms and terms[0] in verbs
        tests.append(_result_test(term, verbs[terms.pop(0)], names) if has_verb else _text_test(term))
    return [at for at, entry in enumerate(entries) if tests and all(test(entry) for test in tests)]
