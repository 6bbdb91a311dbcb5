"""Takes down a deal that lies on a table."""

import sys
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from code9cli.cli import output
from code9cli.cli.failure import Failure
from code9cli.files.source import Source
from code9cli.game.cards import CARD_NAMES, EMPTY
from code9cli.game.errors import Fault, listed
from code9cli.game.layout import format_deal, parse_cards, parse_order
from code9cli.view.safe_text import visible

T = TypeVar("T")
_MOST_READ = 20_000


def read_deal(option: str, order: str | None) -> tuple[str, str]:
    """The cards and the order of play, from `--deal` and `--order` or from the keyboard."""
    if option == "-" and sys.stdin.isatty():
        cards = _ask_for_rows()
        return cards, order or _ask("Suits in order of play, as in D C: ", parse_order)
    if order is None:
        raise Failure("--deal needs --order", "name the suits in order of play, as in --order DC")
    if option != "-":
        return option, order
    text = ""
    for chunk in Source(sys.stdin.buffer, "-").text():
        text += chunk
        if len(text) > _MOST_READ:
            break
    return text, order


def _ask_for_rows() -> str:
    output.say("Type each row from left to right, starting with the far one, as in: AH 2H 5H 3C 9D 3D\n")
    output.say("An empty line goes back a row.\n")
    cards: list[int] = []
    while len(cards) < 36:
        row = _ask(f"Row {6 - len(cards) // 6}: ", partial(_parse_rows, earlier=cards))
        cards = cards + row if row else cards[:-6]
    return format_deal(bytes(cards))


def _parse_rows(text: str, earlier: list[int]) -> list[int]:
    row = parse_cards(text)
    if len(row) % 6 or EMPTY in row or len(earlier + row) > 36:
        raise Fault("bad-deal", f"a row has 6 cards, not {len(row) - row.count(EMPTY)}")
    doubled = {CARD_NAMES[card]: card for card in row if (earlier + row).count(card) > 1}
    if doubled:
        rows = sorted({str(6 - (earlier + row).index(card) // 6) for card in doubled.values()})
        raise Fault("duplicate-card", f"{listed(list(doubled), 'and')} already stands in row {listed(rows)}")
    return row


def _ask(prompt: str, parse: Callable[[str], T]) -> T:
    while True:
        output.say(prompt)
        if not (line := sys.stdin.readline()):
            output.say("\n")
            raise Failure("the input ended before the deal did")
        try:
            return parse(line)
        except Fault as fault:
            output.say(f"  {visible(str(fault))}\n")
