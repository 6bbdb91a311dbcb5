"""A collection's statistics for a terminal."""

from collections.abc import Iterator, Sequence
from itertools import chain

from rich.cells import cell_len
from rich.segment import Segment

from code9cli.collection.statistics import POINT, Estimate, Standing
from code9cli.collection.tallies import (
    ByDeal,
    ByPlayer,
    BySeat,
    Deal,
    DealTable,
    Grouping,
    PlayerRow,
    Summary,
)
from code9cli.game.wording import Phrase, decimal_phrase, suit_phrase
from code9cli.language import _, ngettext, thousands, worded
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
_PLACES = (Phrase("1st"), Phrase("2nd"), Phrase("3rd"), Phrase("4th"))
_MAX_IN_A_CROSSTABLE = 10
_LONGEST_BAR = 40
_WIDEST_NAME = 24


def stats_rows(summary: Summary, grouping: Grouping, theme: Theme) -> Iterator[Row]:
    if not summary.finished and not summary.unfinished:
        yield [Segment(_("0 games"))]
        return
    finished = ngettext(
        "{count} finished game", "{count} finished games", summary.finished, count=thousands(summary.finished)
    )
    drawn = _(", {count} drawn", count=thousands(summary.drawn)) * bool(summary.drawn)
    unfinished = _("; {count} unfinished, counted apart", count=thousands(summary.unfinished))
    yield [Segment(finished, BOLD), Segment(drawn + unfinished * bool(summary.unfinished))]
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
        yield from _remark(_("Brackets hold 95% intervals."), theme)


def _players(grouping: ByPlayer, theme: Theme) -> Iterator[Row]:
    rows = grouping.rows()
    if not rows:
        return _remark(_("No player is named. To compare the seats, add --by seat."), theme)
    columns = _results([row.standing for row in rows], [row.standing.score() for row in rows])
    columns[_("Rating")] = _figures([row.rating for row in rows], digits=0)
    for heading in (_("Accuracy"), _("Turns lost a move")):
        columns[heading] = columns.pop(heading)
    names = [theme.safe(row.name) for row in rows]
    return chain(
        _table(_("Player"), names, columns, theme),
        _crosstable(grouping, rows, theme),
        _mistakes(names, [row.standing for row in rows], theme),
    )


def _crosstable(grouping: ByPlayer, rows: list[PlayerRow], theme: Theme) -> Iterator[Row]:
    """Each player's points, out of the games that they played with each rival. The most points come first."""
    rows = sorted((row for row in rows if row.rating), key=lambda row: -row.standing.points)
    if not 3 <= len(rows) <= _MAX_IN_A_CROSSTABLE:
        return
    against, keys = grouping.crosstable.against(), [name_key(row.name) for row in rows]

    def cell(standing: Standing | None) -> str:
        return f"{_points(standing)}/{thousands(standing.games)}" if standing else "-"

    columns = {
        str(rank): texts(cell(against[key].get(rival)) for key in keys) for rank, rival in enumerate(keys, 1)
    }
    yield []
    yield from _table(
        _("Crosstable"),
        [f"{rank} {theme.safe(row.name)}" for rank, row in enumerate(rows, 1)],
        columns,
        theme,
    )
    yield from _remark(_("Points / games at a table with that player."), theme)


def _points(standing: Standing) -> str:
    return worded(decimal_phrase(round(standing.points / POINT, 2), ".12g"))


def _seats(grouping: BySeat, theme: Theme) -> Iterator[Row]:
    rows = grouping.rows()
    columns = _results([row.standing for row in rows], [row.score for row in rows])
    names = [_("{place} of {players}", place=_PLACES[row.seat - 1], players=row.players) for row in rows]
    return chain(
        _table(_("Seat"), names, columns, theme), _mistakes(names, [row.standing for row in rows], theme)
    )


def _mistakes(names: list[str], standings: list[Standing], theme: Theme) -> Iterator[Row]:
    if any(each.mistakes for each in standings):
        yield from [[], [Segment(_("Commonest mistakes"), BOLD)]]
    for name, standing in zip(names, standings, strict=True):
        if kinds := [
            f"{worded(MISTAKES[kind])} ({thousands(times)})"
            for kind, times in standing.mistakes.most_common(3)
        ]:
            yield from flowed(
                words(f"{name}: {', '.join(kinds)}"), theme.width, [Segment("  ")], [Segment("    ")]
            )


def _results(standings: list[Standing], scores: list[Estimate | None]) -> _Columns:
    columns = {
        _("Games"): texts([thousands(each.games) for each in standings]),
        _("Won"): texts([thousands(each.wins) for each in standings]),
        _("Drawn"): texts([thousands(each.draws) for each in standings]),
        _("Lost"): texts([thousands(each.losses) for each in standings]),
        _("Unfin."): texts([thousands(each.unfinished) * bool(each.unfinished) for each in standings]),
        _("Points"): texts(map(_points, standings)),
        _("Score %"): _figures(scores, 100),
        _("Par"): texts([f"{each.par:.0%}"[:-1] if each.par else "" for each in standings]),
        _("Accuracy"): _figures([each.accuracy.mean(100) for each in standings]),
        _("Turns lost a move"): _figures([each.turns_lost.estimate() for each in standings], digits=2),
    }
    if all(each.par in (0.5, None) for each in standings):
        del columns[_("Par")]
    return columns


def _deals(grouping: ByDeal, theme: Theme) -> Iterator[Row]:
    for deal in grouping.deals():
        seed = _(", seed {seed}", seed=theme.safe(deal.seed)) if deal.seed else ""
        yield [Segment(_("Deal {number}", number=deal.number) + seed, BOLD)]
        yield from _tables_of(deal, theme)
        yield []
    if rows := grouping.rows():
        columns = {
            _("Deals"): texts([thousands(row.deals) for row in rows]),
            _("Matchpoints %"): _figures([row.matchpoints for row in rows], 100),
        }
        yield from _table(_("Player"), [theme.safe(row.name) for row in rows], columns, theme)
        yield from _remark(_("50% is doing just as the other tables did with the same cards."), theme)
    else:
        yield from _remark(_("To compare named players, a deal has to be finished at two tables."), theme)


def _tables_of(deal: Deal, theme: Theme) -> Iterator[Row]:
    lines = [
        [
            *(f"{theme.suit(suit)} {_cut(game.players.get(suit, ''), theme)}" for suit in deal.start.order),
            _outcome(game, theme),
            ngettext("{number} ply", "{number} plies", game.plies) if game.plies else "",
        ]
        for game in deal.tables
    ]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = (cell + " " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True))
        yield [Segment("  " + "  ".join(cells).rstrip())]


def _outcome(game: DealTable, theme: Theme) -> str:
    suit, _dash, verb = game.result.partition("-")
    if not verb:
        return _("unfinished") if game.result == "*" else _("draw")
    name = _cut(game.players.get(suit, ""), theme) or suit_phrase(suit)
    return _("{name} wins", name=name) if verb == "wins" else _("{name} loses", name=name)


def _cut(name: str, theme: Theme) -> str:
    """Every other row of the deal is padded to a name's width."""
    start = name[: _WIDEST_NAME * 8]
    return clipped([Segment(theme.safe(start))], _WIDEST_NAME, theme)[0].text if name_key(start) else ""


def _lengths(summary: Summary, theme: Theme) -> Iterator[Row]:
    mean = _figures([summary.mean_length()])[0]
    median = _(": median {median}, mean", median=decimal_phrase(summary.median_length() or 0))
    yield [Segment(_("Length in plies"), BOLD), Segment(f"{median} "), *mean]
    bars = summary.histogram()
    labels = [f"{first}-{last}" if first < last else f"{first}" for first, last, _games in bars]
    most = max(bar.games for bar in bars)
    left, right = max(map(len, labels)), len(thousands(most))
    room = max(1, min(_LONGEST_BAR, theme.width - left - right - 6))
    for label, bar in zip(labels, bars, strict=True):
        blocks = theme.signs("█" * -(-room * bar.games // most))
        yield [Segment(f"  {label:>{left}}  {thousands(bar.games):>{right}}  {blocks}".rstrip())]


def _figures(estimates: Sequence[Estimate | None], scale: int = 1, *, digits: int | None = None) -> list[Row]:
    """Each with its interval, and with a decimal where one would be too narrow to show without."""
    spans = [(each.high - each.low) * scale for each in estimates if each and each.high and each.low]
    digits = int(any(0 < span < 2 for span in spans)) if digits is None else digits

    def figure(number: float) -> str:
        return worded(decimal_phrase(number * scale, f".{digits}f"))

    def interval(each: Estimate) -> str:
        if each.low is None or each.high is None:
            return ""
        return f" ({figure(each.low)}-{figure(each.high)})"

    width = max((len(interval(each)) for each in estimates if each), default=0)
    return [
        [Segment(figure(each.value)), Segment(interval(each).ljust(width, FIGURE_PAD), FAINT)] if each else []
        for each in estimates
    ]


def _table(heading: str, names: list[str], columns: _Columns, theme: Theme) -> Iterator[Row]:
    return table({heading: texts(names)} | columns, theme, names=heading)


def _remark(text: str, theme: Theme) -> Iterator[Row]:
    return flowed(words(text, FAINT), theme.width, [])
