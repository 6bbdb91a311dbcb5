"""`--deal`: reads the grid of a game that was dealt with real cards, and shows what was understood."""

import sys
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from code9cli.cli import output
from code9cli.cli.failure import Failure
from code9cli.files.read import Source
from code9cli.game.cards import CARD_NAMES, EMPTY
from code9cli.game.errors import Fault
from code9cli.game.grid import format_deal, parse_cards, parse_order
from code9cli.game.wording import Phrase, all_of, one_of
from code9cli.language import _
from code9cli.record.record import Record
from code9cli.view.error_text import explain
from code9cli.view.safe_text import visible

T = TypeVar("T")
_MAX_READ = 20_000


def deal_from_option(option: str, order: str | None) -> tuple[str, str]:
    """The cards and the order of play, from `--deal` and `--order` or from the keyboard."""
    if option == "-" and sys.stdin.isatty():
        cards = _ask_for_rows()
        return cards, order or _ask(_("Suits in order of play, as in D C:"), parse_order)
    if order is None:
        raise Failure(_("--deal needs --order"), _("name the suits in order of play, as in --order DC"))
    if option != "-":
        return option, order
    text = ""
    for chunk in Source(sys.stdin.buffer, "-").text():
        text += chunk
        if len(text) > _MAX_READ:
            break
    return text, order


def _ask_for_rows() -> str:
    output.say(
        _("Type each row from left to right, starting with the far one, as in: AH 2H 5H 3C 9D 3D") + "\n"
    )
    output.say(_("An empty line goes back a row.") + "\n")
    cards: list[int] = []
    while len(cards) < 36:
        row = _ask(_("Row {row}:", row=6 - len(cards) // 6), partial(_parse_rows, earlier=cards))
        cards = cards + row if row else cards[:-6]
    return format_deal(bytes(cards))


def _parse_rows(text: str, earlier: list[int]) -> list[int]:
    row = parse_cards(text)
    if len(row) % 6 or EMPTY in row or len(earlier + row) > 36:
        raise Fault("bad-deal", Phrase("a row has 6 cards, not {number}", number=len(row) - row.count(EMPTY)))
    doubled = {CARD_NAMES[card]: card for card in row if (earlier + row).count(card) > 1}
    if doubled:
        rows = sorted({str(6 - (earlier + row).index(card) // 6) for card in doubled.values()})
        raise Fault(
            "duplicate-card",
            Phrase("{cards} already stands in row {rows}", cards=all_of(list(doubled)), rows=one_of(rows)),
        )
    return row


def _ask(prompt: str, parse: Callable[[str], T]) -> T:
    while True:
        output.say(f"{prompt} ")
        if not (line := sys.stdin.readline()):
            output.say("\n")
            raise Failure(_("the input ended before the deal did"))
        try:
            return parse(line)
        except Fault as fault:
            message, advice = explain(fault)
            output.say(f"  {visible(f'{message} ({advice})' if advice else message)}\n")


def show_deal(record: Record) -> None:
    """Draws the grid on standard error, if someone is watching, to be compared with the table."""
    if sys.stderr.isatty():
        from code9cli.cli.output.console import show_position, stderr_console

        show_position(record, stderr_console())
        output.say(_("If two cards are in each other's places: code9 edit FILE --swap 9D=3C --write") + "\n")
