"""A collection's statistics for a terminal."""

from collections.abc import Iterator, Sequence
from itertools import chain

from rich.cells import cell_len
from rich.segment import Segment

from code9cli.collection.statistics import Estimate, Standing
from code9cli.collection.tallies import ByDeal, ByPlayer, BySeat, Deal, DealTable, Grouping, Summary
from code9cli.game.cards import SUIT_NAMES
from code9cli.game.wording import counted
from code9cli.record.names import name_key
from code9cli.record.reason_texts import MISTAKES
from code9cli.view.terminal.layout import (
    FIGURE_PAD,
    Row,
    clipped,
    flowed,
    table,
    texts,
    words,
)
from code9cli.view.terminal.theme import BOLD, FAINT, Theme

_Columns = dict[str, list[Row]]
_PLACES = ("1st", "2nd", "3rd", "4th")
_LONGEST_BAR = 40

_WIDEST_NAME = 24


def stats_rows(summary: Summary, grouping: Grouping, theme: Theme) -> Iterator[Row]:
    if not summary.finished and not summary.unfinished:
        yield [Segment("0 games")]
        return
    drawn = f", {summary.drawn:,} drawn" * bool(summary.drawn)
    unfinished = f"; {summary.unfinished:,} unfinished, counted apart" * bool(summary.unfinished)
    yield [Segment(counted(summary.finished, "finished game"), BOLD), Segment(drawn + unfinished)]
    yield []
    if isinstance(grouping, ByPlayer):
        yield from _players(grouping, theme)
    elif isinstance(grouping, BySeat):
        yield from _seats(grouping, theme)
    else:
        yield from _deals(grouping, theme)
    if summary.median_length():
        yield []
        yield from _lengths(summary, theme)
    if summary.finished > 1:
        yield []
        yield from _remark("Brackets hold 95% intervals.", theme)


def _players(grouping: ByPlayer, theme: Theme) -> Iterator[Row]:
    rows = grouping.rows()
    if not rows:
        return _remark("No player is named. To compare the seats, add --by seat.", theme)
    columns = _results([row.standing for row in rows], [row.standing.score() for row in rows])
    columns["Rating"] = _figures([row.rating for row in rows], digits=0)
    for heading in ("Accuracy", "Turns lost a move"):
        columns[heading] = columns.pop(heading)
    names = [theme.safe(row.name) for row in rows]
    return chain(
        _table("Player", names, columns, theme), _mistakes(names, [row.standing for row in rows], theme)
    )


def _seats(grouping: BySeat, theme: Theme) -> Iterator[Row]:
    rows = grouping.rows()
    columns = _results([row.standing for row in rows], [row.score for row in rows])
    names = [f"{_PLACES[row.seat - 1]} of {row.players}" for row in rows]
    return chain(
        _table("Seat", names, columns, theme), _mistakes(names, [row.standing for row in rows], theme)
    )


def _mistakes(names: list[str], standings: list[Standing], theme: Theme) -> Iterator[Row]:
    if any(each.mistakes for each in standings):
        yield from [[], [Segment("Commonest mistakes", BOLD)]]
    for name, standing in zip(names, standings, strict=True):
        if kinds := [f"{MISTAKES[kind]} ({times:,})" for kind, times in standing.mistakes.most_common(3)]:
            yield from flowed(
                words(f"{name}: {', '.join(kinds)}"), theme.width, [Segment("  ")], [Segment("    ")]
            )


def _results(standings: list[Standing], scores: list[Estimate | None]) -> _Columns:
    columns = {
        "Games": texts([f"{each.games:,}" for each in standings]),
        "Won": texts([f"{each.wins:,}" for each in standings]),
        "Drawn": texts([f"{each.draws:,}" for each in standings]),
        "Lost": texts([f"{each.losses:,}" for each in standings]),
        "Unfin.": texts([f"{each.unfinished:,}" * bool(each.unfinished) for each in standings]),
        "Score %": _figures(scores, 100),
        "Par": texts([f"{each.par:.0%}"[:-1] if each.par else "" for each in standings]),
        "Accuracy": _figures([each.accuracy.mean(100) for each in standings]),
        "Turns lost a move": _figures([each.turns_lost.estimate() for each in standings], digits=2),
    }
    if all(each.par in (0.5, None) for each in standings):
        del columns["Par"]
    return columns


def _deals(grouping: ByDeal, theme: Theme) -> Iterator[Row]:
    for number, deal in enumerate(grouping.deals(), 1):
        seed = f", seed {theme.safe(deal.seed)}" if deal.seed else ""
        yield [Segment(f"Deal {number}{seed}", BOLD)]
        yield from _tables_of(deal, theme)
        yield []
    if rows := grouping.rows():
        columns = {
            "Deals": texts([f"{row.deals:,}" for row in rows]),
            "Matchpoints %": _figures([row.matchpoints for row in rows], 100),
        }
        yield from _table("Player", [theme.safe(row.name) for row in rows], columns, theme)
        yield from _remark("50% is doing just as the other tables did with the same cards.", theme)
    else:
        yield from _remark("To compare named players, a deal has to be finished at two tables.", theme)


def _tables_of(deal: Deal, theme: Theme) -> Iterator[Row]:
    lines = [
        [
            *(f"{theme.suit(suit)} {_cut(game.players.get(suit, ''), theme)}" for suit in deal.start.order),
            _outcome(game, theme),
            f"{game.plies} {'ply' if game.plies == 1 else 'plies'}" if game.plies else "",
        ]
        for game in deal.tables
    ]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = (cell + " " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True))
        yield [Segment("  " + "  ".join(cells).rstrip())]


def _outcome(game: DealTable, theme: Theme) -> str:
    suit, _, verb = game.result.partition("-")
    if not verb:
        return "unfinished" if game.result == "*" else "draw"
    return f"{_cut(game.players.get(suit, ''), theme) or SUIT_NAMES[suit]} {verb}"


def _cut(name: str, theme: Theme) -> str:
    """Every other row of the deal is padded to a name's width."""
    start = name[: _WIDEST_NAME * 8]
    return clipped([Segment(theme.safe(start))], _WIDEST_NAME, theme)[0].text if name_key(start) else ""


def _lengths(summary: Summary, theme: Theme) -> Iterator[Row]:
    mean = _figures([summary.mean_length()])[0]
    yield [Segment("Length in plies", BOLD), Segment(f": median {summary.median_length():g}, mean "), *mean]
    bars = summary.histogram()
    labels = [f"{first}-{last}" if first < last else f"{first}" for first, last, _ in bars]
    most = max(bar.games for bar in bars)
    left, right = max(map(len, labels)), len(f"{most:,}")
    room = max(1, min(_LONGEST_BAR, theme.width - left - right - 6))
    for label, bar in zip(labels, bars, strict=True):
        blocks = theme.signs("█" * -(-room * bar.games // most))
        yield [Segment(f"  {label:>{left}}  {bar.games:>{right},}  {blocks}".rstrip())]


def _figures(estimates: Sequence[Estimate | None], scale: int = 1, *, digits: int | None = None) -> list[Row]:
    """Each with its interval, and with a decimal where one would be too narrow to show without."""
    spans = [(each.high - each.low) * scale for each in estimates if each and each.high and each.low]
    digits = int(any(0 < span < 2 for span in spans)) if digits is None else digits

    def interval(each: Estimate) -> str:
        if each.low is None or each.high is None:
            return ""
        return f" ({each.low * scale:.{digits}f}-{each.high * scale:.{digits}f})"

    width = max((len(interval(each)) for each in estimates if each), default=0)
    return [
        [Segment(f"{each.value * scale:.{digits}f}"), Segment(interval(each).ljust(width, FIGURE_PAD), FAINT)]
        if each
        else []
        for each in estimates
    ]


def _table(heading: str, names: list[str], columns: _Columns, theme: Theme) -> Iterator[Row]:
    return table({heading: texts(names)} | columns, theme, names=heading)


def _remark(text: str, theme: Theme) -> Iterator[Row]:
    return flowed(words(text, FAINT), theme.width, [])
