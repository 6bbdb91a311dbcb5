"""Orders of play, deals and position words: from text, as typed, and back."""

# mypyc: compile

from collections import Counter
from itertools import permutations
from typing import Final

from librt.strings import BytesWriter, StringWriter, read_u16_be
from mypy_extensions import i32, i64, u8

from code9cli.game.cards import CARD_BY_NAME, CARD_NAMES, EMPTY, SUIT_NAMES, SUITS, UNKNOWN, pair_table
from code9cli.game.errors import Fault
from code9cli.game.patterns import lazy_pattern
from code9cli.game.spelling import card_name, fold, parse_suits
from code9cli.game.wording import all_of, quoted

ORDERS: Final = {
    gap.join(order): "".join(order)
    for size in (2, 3, 4)
    for order in permutations(SUITS, size)
    for gap in (" ", "")
}
_CARD_SIZED: Final = lazy_pattern(r"10\S?|[^\s,/]{1,2}")
_LETTERS: Final = "".join(CARD_NAMES).encode()
_SPACE: Final = 32
_SLASH: Final = 47
_WRITTEN_CARDS: Final = pair_table(CARD_NAMES, 0)
_LONGEST: Final = 10_000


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
    order = parse_suits(text) if len(text) < _LONGEST else None
    example = "name two to four of S, H, D and C in order of play, as in 'D C'"
    if order is None:
        raise Fault("bad-order", f"{quoted(text)} is not a list of suits", example)
    for suit in SUITS:
        if order.count(suit) > 1:
            raise Fault("bad-order", f"{SUIT_NAMES[suit]} stands twice in the order of play", example)
    if len(order) < 2:
        raise Fault("bad-order", "a game needs at least two suits", example)
    return order


def parse_cards(text: str, code: str = "bad-deal") -> list[int]:
    """Any number of cards and `..` gaps, with or without spaces, commas and slashes between them."""
    if len(text) > _LONGEST:
        raise Fault(code, "this is far longer than 36 cards")
    cards: list[int] = []
    words: list[str] = _CARD_SIZED.findall(fold(text))
    for word in words:
        card = CARD_BY_NAME.get(word)
        if card is None:
            name = card_name(word)
            if name is None:
                advice = "the tens stay out of the grid" if word[:2] == "10" else "cards look like AH or 7C"
                raise Fault(code, f"{quoted(word)} is not a card (card {len(cards) + 1} of the grid)", advice)
            card = CARD_BY_NAME[name]
        cards.append(card)
    return cards


def _written_grid(text: str) -> bytes:
    """A short cut: the 36 squares if they are in written form and no card stands twice, or else nothing."""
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
    advice = f"missing: {' '.join(missing)}" if missing else ""
    if EMPTY in cards:
        raise Fault("bad-deal", "a deal has no empty squares", "for a grid with gaps, use a Position tag")
    _refuse_doubles(cards, advice)
    raise Fault("bad-deal", f"the deal has {len(cards)} cards, not 36", advice)


def _refuse_doubles(cards: list[int], advice: str) -> None:
    doubled = [CARD_NAMES[card] for card, count in Counter(cards).items() if count > 1 and card != EMPTY]
    if doubled:
        raise Fault("duplicate-card", f"the grid holds {all_of(doubled)} more than once", advice)


def parse_position(text: str) -> tuple[str, bytes]:
    """The suits from the one to move, and the grid."""
    suits, colon, rows = text.partition(":")
    if not colon:
        form = "a position is the suits in order of play, a colon and six rows, as in DC:AH2H..3C9D3D/..."
        raise Fault("bad-position", f"{quoted(text)} is not a position", form)
    order = parse_order(suits)
    cards = _written_grid(rows) or _typed_grid(rows)
    finished = [suit for suit in order if SUITS.index(suit) * 9 + 8 not in cards]
    for suit in finished:
        if any(CARD_NAMES[card][1] == suit for card in cards):
            message = f"{SUIT_NAMES[suit]} has cards but no 9"
            raise Fault("bad-position", message, "a 9 can't be captured, and leaves the grid last")
    if len(finished) > 1:
        raise Fault(
            "bad-position", "more than one player's 9 is off the grid", "the first 9 off ends the game"
        )
    return order, cards


def _typed_grid(rows: str) -> bytes:
    # Phones turn three dots into one character.
    cards = parse_cards(rows.replace("…", "..."), "bad-position")
    if len(cards) != 36:
        raise Fault(
            "bad-position", f"the position has {len(cards)} squares, not 36", "an empty square is '..'"
        )
    _refuse_doubles(cards, "")
    return bytes(cards)
