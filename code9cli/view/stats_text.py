"""A collection's statistics for a terminal."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len
from rich.segment import Segment

from code9cli.collection.deals import ByDeal, Deal, Table
from code9cli.collection.estimates import Estimate
from code9cli.collection.players import ByPlayer
from code9cli.collection.scores import Standing
from code9cli.collection.seats import BySeat
from code9cli.collection.summary import Summary
from code9cli.game.cards import SUIT_NAMES
from code9cli.game.errors import counted
from code9cli.record.names import name_key
from code9cli.view.look import BOLD, FAINT, Look
from code9cli.view.rows import Row, clipped, flowed, padded, width_of, words
from code9cli.view.stats_json import Grouping

_Columns = dict[str, list[Row]]
_PLACES = ("1st", "2nd", "3rd", "4th")
_LONGEST_BAR = 40
_ROOM_FOR_A_NAME = 12

_WIDEST_NAME = 24


def stats_rows(summary: Summary, grouping: Grouping, look: Look) -> Iterator[Row]:
    if not summary.finished and not summary.unfinished:
        yield [Segment("0 games")]
        return
    drawn = f", {summary.drawn:,} drawn" * bool(summary.drawn)
    unfinished = f"; {summary.unfinished:,} unfinished, counted apart" * bool(summary.unfinished)
    yield [Segment(counted(summary.finished, "finished game"), BOLD), Segment(drawn + unfinished)]
    yield []
    if isinstance(grouping, ByPlayer):
        yield from _players(grouping, look)
    elif isinstance(grouping, BySeat):
        yield from _seats(grouping, look)
    else:
        yield from _deals(grouping, look)
    if summary.median_length():
        yield []
        yield from _lengths(summary, look)
    if summary.finished > 1:
        yield []
        yield from _remark("Brackets hold 95% intervals.", look)


def _players(grouping: ByPlayer, look: Look) -> Iterator[Row]:
    rows = grouping.rows()
    if not rows:
        return _remark("No player is named. To compare the seats, add --by seat.", look)
    columns = _results([row.standing for row in rows], [row.standing.score() for row in rows])
    columns["Rating"] = _figures([row.rating for row in rows], whole=True)
    columns["Accuracy"] = columns.pop("Accuracy")
    return _table("Player", [look.safe(row.name) for row in rows], columns, look)


def _seats(grouping: BySeat, look: Look) -> Iterator[Row]:
    rows = grouping.rows()
    columns = _results([row.standing for row in rows], [row.score for row in rows])
    return _table("Seat", [f"{_PLACES[row.seat - 1]} of {row.players}" for row in rows], columns, look)


def _results(standings: list[Standing], scores: list[Estimate | None]) -> _Columns:
    columns = {
        "Games": _texts([f"{each.games:,}" for each in standings]),
        "Won": _texts([f"{each.wins:,}" for each in standings]),
        "Drawn": _texts([f"{each.draws:,}" for each in standings]),
        "Lost": _texts([f"{each.losses:,}" for each in standings]),
        "Unfin.": _texts([f"{each.unfinished:,}" * bool(each.unfinished) for each in standings]),
        "Score %": _figures(scores, 100),
        "Par": _texts([f"{each.par:.0%}"[:-1] if each.par else "" for each in standings]),
        "Accuracy": _figures([each.accuracy.mean(100) for each in standings]),
    }
    if all(each.par in (0.5, None) for each in standings):
        del columns["Par"]
    return columns


def _deals(grouping: ByDeal, look: Look) -> Iterator[Row]:
    for number, deal in enumerate(grouping.deals(), 1):
        seed = f", seed {look.safe(deal.seed)}" if deal.seed else ""
        yield [Segment(f"Deal {number}{seed}", BOLD)]
        yield from _tables_of(deal, look)
        yield []
    if rows := grouping.rows():
        columns = {
            "Deals": _texts([f"{row.deals:,}" for row in rows]),
            "Matchpoints %": _figures([row.matchpoints for row in rows], 100),
        }
        yield from _table("Player", [look.safe(row.name) for row in rows], columns, look)
        yield from _remark("50% is doing just as the other tables did with the same cards.", look)
    else:
        yield from _remark("To compare named players, a deal has to be finished at two tables.", look)


def _tables_of(deal: Deal, look: Look) -> Iterator[Row]:
    lines = [
        [
            *(f"{look.suit(suit)} {_cut(table.players.get(suit, ''), look)}" for suit in deal.start.order),
            _outcome(table, look),
            f"{table.plies} {'ply' if table.plies == 1 else 'plies'}" if table.plies else "",
        ]
        for table in deal.tables
    ]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = (cell + " " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True))
        yield [Segment("  " + "  ".join(cells).rstrip())]


def _outcome(table: Table, look: Look) -> str:
    suit, _, verb = table.result.partition("-")
    if not verb:
        return "unfinished" if table.result == "*" else "draw"
    return f"{_cut(table.players.get(suit, ''), look) or SUIT_NAMES[suit]} {verb}"


def _cut(name: str, look: Look) -> str:
    """Every other row of the deal is padded to a name's width."""
    start = name[: _WIDEST_NAME * 8]
    return clipped([Segment(look.safe(start))], _WIDEST_NAME, look)[0].text if name_key(start) else ""


def _lengths(summary: Summary, look: Look) -> Iterator[Row]:
    mean = _figures([summary.mean_length()])[0]
    yield [Segment("Length in plies", BOLD), Segment(f": median {summary.median_length():g}, mean "), *mean]
    bars = summary.histogram()
    labels = [f"{first}-{last}" if first < last else f"{first}" for first, last, _ in bars]
    most = max(bar.games for bar in bars)
    left, right = max(map(len, labels)), len(f"{most:,}")
    room = max(1, min(_LONGEST_BAR, look.width - left - right - 6))
    for label, bar in zip(labels, bars, strict=True):
        blocks = look.signs("█" * -(-room * bar.games // most))
        yield [Segment(f"  {label:>{left}}  {bar.games:>{right},}  {blocks}".rstrip())]


def _texts(texts: list[str]) -> list[Row]:
    return [[Segment(text)] if text else [] for text in texts]


def _figures(estimates: Sequence[Estimate | None], scale: int = 1, *, whole: bool = False) -> list[Row]:
    """Each with its interval, and with a decimal where one would be too narrow to show without."""
    spans = [(each.high - each.low) * scale for each in estimates if each and each.high and each.low]
    digits = int(not whole and any(0 < span < 2 for span in spans))

    def interval(each: Estimate) -> str:
        if each.low is None or each.high is None:
            return ""
        return f" ({each.low * scale:.{digits}f}-{each.high * scale:.{digits}f})"

    width = max((len(interval(each)) for each in estimates if each), default=0)
    return [
        [Segment(f"{each.value * scale:.{digits}f}"), Segment(interval(each).ljust(width), FAINT)]
        if each
        else []
        for each in estimates
    ]


def _table(heading: str, names: list[str], columns: _Columns, look: Look) -> Iterator[Row]:
    """Empty columns are left out, and those that don't fit follow in a table of their own."""
    filled = [[[Segment(title, BOLD)], *cells] for title, cells in columns.items() if any(cells)]
    first = [[Segment(heading, BOLD)], *_texts(names)]
    longest = max(map(width_of, first))
    while filled:
        widths = [2 + max(map(width_of, column)) for column in filled]
        while len(widths) > 1 and min(longest, _ROOM_FOR_A_NAME) + sum(widths) > look.width:
            widths.pop()
        room = min(longest, max(_ROOM_FOR_A_NAME, look.width - sum(widths)))
        for at, name in enumerate(first):
            # A long name has a row to itself: two that were cut short could look alike.
            if width_of(name) > room:
                yield name
            row = padded(name if width_of(name) <= room else [], room)
            for column, width in zip(filled, widths, strict=False):
                row += [Segment(" " * (width - width_of(column[at]))), *column[at]]
            yield _trimmed(row)
        filled = filled[len(widths) :]
        if filled:
            yield []


def _trimmed(row: Row) -> Row:
    while row and not row[-1].text.strip():
        row.pop()
    return row[:-1] + [Segment(last.text.rstrip(), last.style) for last in row[-1:]]


def _remark(text: str, look: Look) -> Iterator[Row]:
    return flowed(words(text, FAINT), look.width, [])
