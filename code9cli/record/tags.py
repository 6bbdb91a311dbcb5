"""Validates a record's tags, and derives the order of play, the grid and the players from them."""

# mypyc: compile

from collections.abc import Mapping
from typing import Final, final

from code9cli.game.cards import CARD_NAMES, SQUARE_NAMES, SUIT_NAMES
from code9cli.game.deal import shuffle
from code9cli.game.errors import Fault
from code9cli.game.grid import format_deal, format_position, parse_deal, parse_order, parse_position
from code9cli.game.spelling import fold
from code9cli.game.wording import Phrase, quoted, suit_phrase
from code9cli.record.dates import written_date
from code9cli.record.results import parse_termination, require_result

VERSION: Final = 1
LEADING_TAGS: Final = ("Event", "Site", "Date", "Round")
TRAILING_TAGS: Final = ("Seed", "Position", "Termination")
STRUCTURAL_TAGS: Final = ("C9N", "Order", "Spades", "Hearts", "Diamonds", "Clubs", "Deal", "Result")
"""The tags that a Record holds in other ways than in `tags`."""
UNKNOWN_VALUES: Final = ("", "?", "-", "????.??.??")
"""What PGN puts in a tag that is not known, or does not apply."""
TAG_NAME: Final = "[A-Za-z][A-Za-z0-9_]*"

STANDARD_TAGS: Final = LEADING_TAGS + STRUCTURAL_TAGS + TRAILING_TAGS

_KNOWN: Final = {spelling: name for name in STANDARD_TAGS for spelling in (name, name.lower())}
_MAX_GUESSES: Final = 50
_PLAYERS: Final = list(SUIT_NAMES.items())


def ordered_tags(tags: Mapping[str, str]) -> dict[str, str]:
    ordered = {name: tags[name] for name in LEADING_TAGS + TRAILING_TAGS if name in tags}
    ordered.update(tags)
    return ordered


def likely_tag(typed: str) -> str:
    """The standard tag that a name is, or is a misspelling of. Empty if there is none."""
    from difflib import get_close_matches

    near = get_close_matches(typed[:40].lower(), [name.lower() for name in STANDARD_TAGS], n=1, cutoff=0.75)
    return _KNOWN[near[0]] if near else ""


def is_unicode(text: str) -> bool:
    """False for text with lone surrogates, which stand for bytes that could not be decoded."""
    if not text.isascii():
        try:
            text.encode()
        except UnicodeEncodeError:
            return False
    return True


CONTINUED_TAG = "ContinuedIn"
"""Names the record in which a game went on, from the cards as they lay."""
CONTINUES_TAG = "Continues"
"""Names the record that this one goes on from."""
NEXT_GAME_TAG, PREVIOUS_GAME_TAG = "NextGame", "PreviousGame"
"""They link the games of a family's evening."""
DEVICES_TAG = "Devices"
"""Who sits where at a table of `code9 serve`."""


def check_text(text: str) -> str:
    if not is_unicode(text):
        raise Fault("bad-encoding", Phrase("{text} holds bytes that are not Unicode text", text=quoted(text)))
    return text


def is_name(text: str) -> bool:
    """Whether it matches TAG_NAME."""
    return text.isascii() and text.isidentifier() and not text.startswith("_")


def check_tag(name: str, value: str) -> None:
    """Validates a tag from JSON, an option or a call. In C9N text, the grammar does that."""
    if not is_name(name):
        message = Phrase("{text} is not a tag name", text=quoted(name))
        raise Fault("bad-tag", message, Phrase("use a letter, then letters, digits or _"))
    check_text(value)


@final
class Header:
    """Call `add` for each tag and then `finish`. `at` is an offset in the input, for errors."""

    def __init__(self) -> None:
        self.tags: dict[str, str] = {}
        self.players: dict[str, str] = {}
        self.order = ""
        self.grid = b""
        self.result = ""
        self.places: dict[str, int] = {}
        self._spellings: dict[str, str] = {}
        self.current_tag = ""
        """The tag that `finish` looked at last, and so the one at fault."""

    def add(self, typed_name: str, value: str, at: int) -> None:
        name = _KNOWN.get(typed_name)
        if name is None:
            lower = typed_name.lower()
            name = _KNOWN.get(lower) or self._spellings.setdefault(lower, typed_name)
        if name == "C9N" and value != "1":
            value = fold(value).strip()
            if value != "1":
                message = Phrase(
                    "the record is in C9N version {text}; this program reads version 1", text=quoted(value)
                )
                is_later = value.isdecimal() and value.strip("0") != ""
                advice = Phrase("a newer code9 may read it") if is_later else Phrase('write [C9N "1"]')
                raise Fault("unknown-version", message, advice).placed(at)
        elif (name == "Result" or name == "Termination") and fold(value).strip() in ("", "?"):
            return
        elif name == "Date":
            value = written_date(value)
        if name not in self.tags:
            self.tags[name] = value
            self.places[name] = at
        elif self.tags[name] != value:
            message = Phrase("{tag} is given twice: as {one} and as {other}", tag=name)
            message.values.update(one=quoted(self.tags[name]), other=quoted(value))
            raise Fault("duplicate-tag", message, Phrase("remove one of them")).placed(at)

    def finish(self, at: int) -> None:
        """Fills in `order`, `grid`, `players` and `result`. A missing tag is reported at `at`."""
        try:
            self.tags.pop("C9N", "")
            if "Position" in self.tags:
                self._start_from_position()
            else:
                self._start_from_deal()
            self._take_players()
            if "Termination" in self.tags:
                self.tags["Termination"] = parse_termination(self._value("Termination"))
                if not self.tags["Termination"]:
                    del self.tags["Termination"]
            if "Result" in self.tags:
                self.result = require_result(self._take("Result"), self.order)
        except Fault as fault:
            raise fault.placed(self.places.get(self.current_tag, at)) from None

    def advise_on_misspelling(self, fault: Fault, missing: tuple[str, ...]) -> Fault:
        """Adds a line of help if a tag of the record looks like one of those that are missing."""
        for typed in list(self._spellings.values())[:_MAX_GUESSES]:
            meant = likely_tag(typed)
            if meant in missing:
                fault.misspelt_tag = typed, meant
                return fault.advise(Phrase("is the tag {typed} meant to be {tag}?", typed=typed, tag=meant))
        return fault

    def _value(self, name: str) -> str:
        """A tag's value. Later faults are reported at this tag."""
        self.current_tag = name
        return self.tags[name]

    def _take(self, name: str) -> str:
        value = self._value(name)
        del self.tags[name]
        return value

    def _start_from_position(self) -> None:
        self.order, self.grid = parse_position(self._value("Position"))
        self.tags["Position"] = format_position(self.order, self.grid)
        for name in ("Order", "Deal", "Seed"):
            if name in self.tags:
                self.current_tag = name
                message = Phrase(
                    "{tag} can't stand beside Position, which gives both the order and the grid", tag=name
                )
                raise Fault("conflicting-tags", message, Phrase("remove one of them"))

    def _start_from_deal(self) -> None:
        tags = self.tags
        if "Seed" not in tags and "Deal" not in tags:
            if "white" in self._spellings or "black" in self._spellings:
                raise Fault("not-c9n", Phrase("this looks like chess PGN, not a C9N record"))
            message = Phrase("the record has no grid to play on")
            advice = Phrase("add a Deal, Seed or Position tag")
            raise self.advise_on_misspelling(Fault("no-deal", message, advice), ("Deal", "Seed", "Position"))
        if "Order" not in tags:
            message = Phrase("the record has no order of play")
            advice = Phrase('add a tag such as [Order "D C"]')
            raise self.advise_on_misspelling(Fault("no-order", message, advice), ("Order",))
        self.order = parse_order(self._take("Order"))
        if "Seed" not in tags:
            self.grid = parse_deal(self._take("Deal"))
            return
        seed = self._value("Seed")
        if not seed:
            raise Fault("bad-seed", Phrase("the seed is empty"), Phrase("give it some text, or leave it out"))
        self.grid = shuffle(seed)[0]
        if "Deal" in tags:
            deal = self._take("Deal")
            if deal != format_deal(self.grid):
                self._compare_with_seed(parse_deal(deal), seed)

    def _compare_with_seed(self, dealt: bytes, seed: str) -> None:
        for square in range(36):
            if dealt[square] != self.grid[square]:
                self.current_tag = "Seed"
                wanted, found = CARD_NAMES[self.grid[square]], CARD_NAMES[dealt[square]]
                message = Phrase(
                    "seed {seed} deals {card} to {square}, but Deal has {other}", seed=quoted(seed)
                )
                message.values.update(card=wanted, square=SQUARE_NAMES[square], other=found)
                raise Fault("seed-mismatch", message, Phrase("remove whichever of the two tags is wrong"))

    def _take_players(self) -> None:
        for suit in self.order:
            player = self.tags.pop(SUIT_NAMES[suit], None)
            if player is not None:
                self.players[suit] = player
        for suit, name in _PLAYERS:
            if name in self.tags:
                message = Phrase("{name} is named for {suit}, but {letter} is not playing", letter=suit)
                message.values.update(name=quoted(self._value(name)), suit=suit_phrase(suit))
                advice = Phrase("the order of play is {order}", order=" ".join(self.order))
                raise Fault("player-not-playing", message, advice)
