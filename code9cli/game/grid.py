"""Parses and formats orders of play, deals and positions."""

# mypyc: compile

from collections import Counter
from itertools import permutations
from typing import Final

from librt.strings import BytesWriter, StringWriter, read_u16_be
from mypy_extensions import i32, i64, u8

from code9cli.game.cards import CARD_BY_NAME, CARD_NAMES, EMPTY, SUITS, UNKNOWN, pair_table
from code9cli.game.errors import Fault
from code9cli.game.patterns import lazy_pattern
from code9cli.game.spelling import card_name, fold, parse_suits
from code9cli.game.wording import Phrase, all_of, quoted, suit_phrase

ORDERS: Final = {
    gap.join(order): "".join(order)
    for size in (2, 3, 4)
    for order in permutations(SUITS, size)
    for gap in (" ", "")
}
_CARD_TOKEN: Final = lazy_pattern(r"10\S?|[^\s,/]{1,2}")
_LETTERS: Final = "".join(CARD_NAMES).encode()
_SPACE: Final = 32
_SLASH: Final = 47
_WRITTEN_CARDS: Final = pair_table(CARD_NAMES, 0)
_MAX_LENGTH: Final = 10_000


def _format_grid(grid: bytes, is_spaced: bool) -> str:
    text = StringWriter()
    for square in range(i64(36)):
        if square and is_spaced:
            text.append(_SPACE)
        if square and square % 6 == 0:
            text.append(_SLASH)
            if is_spaced:
                text.append(_SPACE)
        at: i64 = 2 * i64(grid[square])
        text.append(i32(_LETTERS[at]))
        text.append(i32(_LETTERS[at + 1]))
    return text.getvalue()


def format_deal(grid: bytes) -> str:
    return _format_grid(grid, True)


def format_position(order: str, grid: bytes) -> str:
    return order + ":" + _format_grid(grid, False)


def parse_order(text: str) -> str:
    order = ORDERS.get(text)
    if order is not None:
        return order
    order = parse_suits(text) if len(text) < _MAX_LENGTH else None
    example = Phrase("name two to four of S, H, D and C in order of play, as in 'D C'")
    if order is None:
        raise Fault("bad-order", Phrase("{text} is not a list of suits", text=quoted(text)), example)
    for suit in SUITS:
        if order.count(suit) > 1:
            message = Phrase("{suit} stands twice in the order of play", suit=suit_phrase(suit))
            raise Fault("bad-order", message, example)
    if len(order) < 2:
        raise Fault("bad-order", Phrase("a game needs at least two suits"), example)
    return order


def parse_cards(text: str, code: str = "bad-deal") -> list[int]:
    """Any number of cards and `..` gaps, with or without spaces, commas and slashes between them."""
    if len(text) > _MAX_LENGTH:
        raise Fault(code, Phrase("this is far longer than 36 cards"))
    cards: list[int] = []
    words: list[str] = _CARD_TOKEN.findall(fold(text))
    for word in words:
        card = EMPTY if word == ".." else CARD_BY_NAME.get(word)
        if card is None:
            name = card_name(word)
            if name is None:
                raise _not_a_card(code, word, len(cards) + 1)
            card = CARD_BY_NAME[name]
        cards.append(card)
    return cards


def _not_a_card(code: str, word: str, number: int) -> Fault:
    message = Phrase("{text} is not a card (card {number} of the grid)", text=quoted(word), number=number)
    if word[:2] == "10":
        return Fault(code, message, Phrase("the tens stay out of the grid"))
    return Fault(code, message, Phrase("cards look like AH or 7C"))


def _written_grid(text: str) -> bytes:
    """Fast path: the 36 squares if they are in written form and no card is repeated. Otherwise b""."""
    data, grid = text[:200].encode("ascii", "replace") + b"?", BytesWriter()
    at: i64 = 0
    seen: i64 = 0
    while at < len(data) - 1:
        if data[at] in (_SPACE, _SLASH):
            at += 1
            continue
        card: i64 = _WRITTEN_CARDS[read_u16_be(data, at)]
        if card == UNKNOWN or (card != EMPTY and (seen >> card) & 1 == 1):
            return b""
        seen |= 1 << card
        grid.append(u8(card))
        at += 2
    return grid.getvalue() if len(grid) == 36 and at == len(text) else b""


def parse_deal(text: str) -> bytes:
    if (grid := _written_grid(text)) and EMPTY not in grid:
        return grid
    cards = parse_cards(text)
    if len(cards) == 36 and len(set(cards)) == 36 and EMPTY not in cards:
        return bytes(cards)
    missing = [CARD_NAMES[card] for card in range(36) if card not in cards]
    advice = Phrase("missing: {cards}", cards=" ".join(missing)) if missing else ""
    if EMPTY in cards:
        message = Phrase("a deal has no empty squares")
        raise Fault("bad-deal", message, Phrase("for a grid with gaps, use a Position tag"))
    _refuse_duplicates(cards, advice)
    raise Fault("bad-deal", Phrase("the deal has {number} cards, not 36", number=len(cards)), advice)


def _refuse_duplicates(cards: list[int], advice: Phrase | str) -> None:
    doubled = [CARD_NAMES[card] for card, count in Counter(cards).items() if count > 1 and card != EMPTY]
    if doubled:
        message = Phrase("the grid holds {cards} more than once", cards=all_of(doubled))
        raise Fault("duplicate-card", message, advice)


def parse_position(text: str) -> tuple[str, bytes]:
    """The suits from the one to move, and the grid."""
    suits, colon, rows = text.partition(":")
    if not colon:
        form = Phrase(
            "a position is the suits in order of play, a colon and six rows, as in DC:AH2H..3C9D3D/..."
        )
        raise Fault("bad-position", Phrase("{text} is not a position", text=quoted(text)), form)
    order = parse_order(suits)
    cards = _written_grid(rows) or _typed_grid(rows)
    finished = [suit for suit in order if SUITS.index(suit) * 9 + 8 not in cards]
    for suit in finished:
        if any(CARD_NAMES[card][1] == suit for card in cards):
            message = Phrase("{suit} has cards but no 9", suit=suit_phrase(suit))
            raise Fault("bad-position", message, Phrase("a 9 can't be captured, and leaves the grid last"))
    if len(finished) > 1:
        message = Phrase("more than one player's 9 is off the grid")
        raise Fault("bad-position", message, Phrase("the first 9 off ends the game"))
    return order, cards


def _typed_grid(rows: str) -> bytes:
    # Phones turn three dots into one character.
    cards = parse_cards(rows.replace("…", "..."), "bad-position")
    if len(cards) != 36:
        message = Phrase("the position has {number} squares, not 36", number=len(cards))
        raise Fault("bad-position", message, Phrase("an empty square is '..'"))
    _refuse_duplicates(cards, "")
    return bytes(cards)


def looks_like_a_grid(seed: str) -> bool:
    """Whether a seed is most likely a deal or a position that was given in the wrong place."""
    try:
        return len(seed) >= 60 and len(parse_cards(seed.rpartition(":")[2])) >= 30
    except Fault:
        return False
