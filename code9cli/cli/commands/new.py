import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count as count_from
from typing import Annotated, TypeVar

import typer

from code9cli.cli import output
from code9cli.cli.failure import Failure
from code9cli.cli.options import Output, at_most_one, parse_seed_option, parse_tag_option
from code9cli.files.read import Source
from code9cli.game.cards import CARD_NAMES, EMPTY
from code9cli.game.deal import batch_seed, seating, seeded_deal
from code9cli.game.errors import Fault
from code9cli.game.grid import format_deal, parse_cards, parse_order
from code9cli.game.wording import all_of, one_of, quoted
from code9cli.notation.text_writer import write_text
from code9cli.record.record import name_tags, random_seed, start_record
from code9cli.record.tags import STRUCTURAL_TAGS, TRAILING_TAGS
from code9cli.view.safe_text import visible

EXAMPLES = (
    "code9 new Ana Budi --seed 42 -o game.c9n",
    "code9 new Ana Budi --deal - --order DC -o table.c9n",
    "code9 new Ana Budi Chen --count 4 --duplicate -o evening.c9n",
)
_RESERVED_TAGS = {name.lower() for name in STRUCTURAL_TAGS + TRAILING_TAGS}


def command(
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[NAME]...", help="The players, in order of play.", show_default=False),
    ] = None,
    seed: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Any text: the same seed always gives the same deal.")
    ] = None,
    players: Annotated[
        int | None,
        typer.Option(min=2, max=4, metavar="N", help="How many play; by default, as many as are named."),
    ] = None,
    tag: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="Add a tag; may be repeated.")
    ] = None,
    deal: Annotated[
        str | None,
        typer.Option(metavar="CARDS", help="36 real cards from a6 to f1; - asks for them row by row."),
    ] = None,
    order: Annotated[
        str | None, typer.Option(metavar="SUITS", help="The suits in order of play, as in DC.")
    ] = None,
    count: Annotated[int, typer.Option(min=0, metavar="N", help="How many deals.")] = 1,
    start: Annotated[int, typer.Option(min=1, metavar="K", help="The number of the first deal.")] = 1,
    duplicate: Annotated[
        bool, typer.Option("--duplicate", help="Write each deal in every rotation of seats.")
    ] = False,
    fair: Annotated[
        bool, typer.Option("--fair", help="Keep only deals that give no seat a clear lead.")
    ] = False,
    _output: Output = None,
) -> None:
    """Deal a game, or write down one dealt with real cards."""
    names = names or []
    _refuse_slips(names)
    extra_tags = _extra_tags(tag or [])
    at_most_one(deal=deal, fair=fair)
    at_most_one(deal=deal, count=count != 1)
    at_most_one(order=order, fair=fair)
    suits = None if order is None else parse_order(order)
    if deal is not None:
        deal, suits = read_deal(deal, suits)
    size = _table_size(names, players, suits)
    seats = names + [""] * (size - len(names))
    base = parse_seed_option(seed)
    if deal is None:
        deals = _seeded_deals(base or random_seed(), start, size, suits, fair)
    else:
        deals = iter([{"Order": suits or "", "Deal": deal} | ({"Seed": base} if base else {})])
    for number, tags in zip(range(start, start + count), deals, strict=False):
        for turn in range(size) if duplicate else [(number - 1) % size]:
            places = seating(size, number if duplicate else 1, turn)
            seated = name_tags(tags["Order"], [seats[place] for place in places])
            output.write(write_text(start_record(tags | seated | extra_tags)))
        if fair:
            output.flush()


def _seeded_deals(
    base: str, start: int, size: int, suits: str | None, fair: bool
) -> Iterator[dict[str, str]]:
    for number in count_from(start):
        seed = batch_seed(base, number)
        if fair:
            from code9cli.review.fairness import fair_seed

            seed = fair_seed(seed, size)
        yield {"Order": suits or seeded_deal(seed, size)[0], "Seed": seed}


def _refuse_slips(names: list[str]) -> None:
    for name in names:
        if name.lower().endswith((".c9n", ".c9n.gz", ".json", ".jsonl", ".txt")):
            raise Failure(
                f"{quoted(name)} looks like a file, not a player", f"to save the deal: code9 new > {name}"
            )
    if len(names) == 1 and names[0].isdecimal():
        option = "--players" if names[0] in ("2", "3", "4") else "--seed"
        raise Failure(
            f"{quoted(names[0])} looks like a number, not a player", f"try: code9 new {option} {names[0]}"
        )


def _extra_tags(pairs: list[str]) -> dict[str, str]:
    tags: dict[str, str] = {}
    for name, value in map(parse_tag_option, pairs):
        if name.lower() in _RESERVED_TAGS:
            raise Failure(
                f"--tag can't set {name}", "give names as arguments, and see --seed, --deal and --order"
            )
        if tags.setdefault(name, value) != value:
            raise Failure(f"--tag {name} is given twice")
    return tags


def _table_size(names: list[str], players: int | None, suits: str | None) -> int:
    if suits and players and len(suits) != players:
        raise Failure(f"--order names {len(suits)} suits, but --players is {players}")
    size = len(suits) if suits else players or min(4, max(2, len(names)))
    if len(names) > size:
        advice = 'quote a name that has a space in it: "Ana Lee"'
        raise Failure(f"{len(names)} names are too many for a game of {size}", advice)
    return size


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
        raise Fault("duplicate-card", f"{all_of(list(doubled))} already stands in row {one_of(rows)}")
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
