"""`code9 new`: deals games, or writes down a real deal or a bare result."""

from collections.abc import Iterator
from itertools import count as count_from
from typing import Annotated

import typer

from code9cli.cli import output
from code9cli.cli.ending import end_game
from code9cli.cli.failure import Failure
from code9cli.cli.options import Output, at_most_one, parse_seed_option, parse_tag_options
from code9cli.cli.prompts.real_deal import deal_from_option, show_deal
from code9cli.game.deal import batch_seed, seating, seeded_deal
from code9cli.game.grid import looks_like_a_grid, parse_order
from code9cli.game.wording import quoted
from code9cli.language import _, worded
from code9cli.notation.text_writer import write_text
from code9cli.record.record import name_tags, random_seed, start_record
from code9cli.record.result_only import REMARK, SEED_PREFIX

EXAMPLES = (
    "code9 new Ana Budi --seed 42 -o game.c9n",
    "code9 new Ana Budi --deal - --order DC -o table.c9n",
    "code9 new Ana Budi Chen --count 4 --duplicate -o evening.c9n",
    "code9 new Ana Budi --winner Ana >> club.c9n",
)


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
        bool, typer.Option("--duplicate", help="Repeat each deal, so that every player gets every seat.")
    ] = False,
    fair: Annotated[
        bool, typer.Option("--fair", help="Keep only deals that give no seat a clear lead.")
    ] = False,
    winner: Annotated[
        str | None, typer.Option(metavar="NAME", help="Record only a result: this player won.")
    ] = None,
    draw: Annotated[bool, typer.Option("--draw", help="Record only a result: a draw.")] = False,
    _output: Output = None,
) -> None:
    """Deal a game, or write down one dealt with real cards."""
    names = names or []
    _refuse_slips(names)
    extra_tags = parse_tag_options(tag or [])
    at_most_one(deal=deal, fair=fair)
    at_most_one(deal=deal, count=count != 1)
    at_most_one(order=order, fair=fair)
    at_most_one(winner=winner, draw=draw, count=count != 1)
    at_most_one(winner=winner, draw=draw, duplicate=duplicate)
    suits = None if order is None else parse_order(order)
    if deal is not None:
        deal, suits = deal_from_option(deal, suits)
    size = _table_size(names, players, suits)
    seats = names + [""] * (size - len(names))
    base = parse_seed_option(seed)
    if base and looks_like_a_grid(base):
        output.warn(
            _("this seed lists cards, but a seed only shuffles"), _("to play these cards, use --deal")
        )
    has_result = winner is not None or draw
    is_result_only = has_result and deal is None and seed is None
    if deal is None:
        base = base or (SEED_PREFIX if is_result_only else "") + random_seed()
        deals = _seeded_deals(base, start, size, suits, fair)
    else:
        deals = iter([{"Order": suits or "", "Deal": deal} | ({"Seed": base} if base else {})])
    for number, tags in zip(range(start, start + count), deals, strict=False):
        for turn in range(size) if duplicate else [(number - 1) % size]:
            places = seating(size, number if duplicate else 1, turn)
            seated = name_tags(tags["Order"], [seats[place] for place in places])
            record = start_record(tags | seated | extra_tags)
            if has_result:
                record = end_game(record, None, winner)
            if is_result_only:
                record = record.annotate(0, comment=worded(REMARK))
            output.write(write_text(record))
        if deal is not None:
            show_deal(record)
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
                _("{name} looks like a file, not a player", name=quoted(name)),
                _("to save the deal: code9 new -o {path}", path=name),
            )
    if len(names) == 1 and names[0].isdecimal():
        option = "--players" if names[0] in ("2", "3", "4") else "--seed"
        raise Failure(
            _("{name} looks like a number, not a player", name=quoted(names[0])),
            _("try: code9 new {option} {number}", option=option, number=names[0]),
        )


def _table_size(names: list[str], players: int | None, suits: str | None) -> int:
    if suits and players and len(suits) != players:
        raise Failure(
            _("--order names {suits} suits, but --players is {players}", suits=len(suits), players=players)
        )
    size = len(suits) if suits else players or min(4, max(2, len(names)))
    if len(names) > size:
        advice = _('quote a name that has a space in it: "Ana Lee"')
        raise Failure(
            _("{number} names are too many for a game of {size}", number=len(names), size=size), advice
        )
    return size
