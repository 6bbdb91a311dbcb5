"""A collection's statistics for a terminal."""

from collections.abc import Iterator, Sequence
from itertools import chain

from rich.cells import cell_len
from rich.segment import Segment

from code9cli.collection.groupings import ByDeal, BySeat, Deal, DealTable, Grouping, Summary
from code9cli.collection.statistics import POINT, Estimate, Standing
from code9cli.collection.tally import RankedPlayer, Tally
from code9cli.game.wording import Phrase, decimal_phrase, suit_phrase
from code9cli.language import _, ngettext, thousands, worded
from code9cli.record.names import name_key
from code9cli.review.ideas import IDEAS
from code9cli.view.standings import points_text, standings_columns, tie_break_columns, tie_break_remark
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
    drawn = _(", {count} drawn", count=thousands(summary.drawn)) if summary.drawn else ""
    unfinished = _("; {count} unfinished, counted apart", count=thousands(summary.unfinished))
    yield [Segment(finished, BOLD), Segment(drawn + unfinished if summary.unfinished else drawn)]
    yield []
    if isinstance(grouping, Tally):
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


def _players(tally: Tally, theme: Theme) -> Iterator[Row]:
    ranking, ratings = tally.ranking(), tally.crosstable.ratings()
    if not ranking:
        yield from _remark(_("No player is named. To compare the seats, add --by seat."), theme)
        return
    names, standings = [theme.safe(each.name) for each in ranking], [each.standing for each in ranking]
    yield from _standings(ranking, names, theme)
    yield []
    results = _results(standings, [standing.score() for standing in standings])
    columns = {heading: results[heading] for heading in results if heading not in standings_columns([])}
    columns[_("Rating")] = _figures([ratings.get(player.key) for player in ranking], digits=0)
    yield from _table(_("Player"), names, columns | _reviews(standings), theme)
    yield from _crosstable(tally, [player.name for player in ranking if player.key in ratings], theme)
    yield from _mistakes(names, standings, theme)


def _standings(ranking: list[RankedPlayer], names: list[str], theme: Theme) -> Iterator[Row]:
    tie_breaks = tie_break_columns(ranking)
    ranks = [str(player.rank) for player in ranking]
    columns = {"#": ranks, _("Player"): names} | standings_columns(ranking) | tie_breaks
    yield from table({heading: texts(cells) for heading, cells in columns.items()}, theme, names=_("Player"))
    if tie_breaks:
        yield from _remark(tie_break_remark(), theme)


def _crosstable(tally: Tally, names: list[str], theme: Theme) -> Iterator[Row]:
    """Each player's points, out of the games that they played with each rival."""
    if not 3 <= len(names) <= _MAX_IN_A_CROSSTABLE:
        return
    cells = [
        [f"{_points(each)}/{thousands(each.games)}" if each else "-" for each in row]
        for row in tally.against(names)
    ]
    columns = {str(rival + 1): texts(row[rival] for row in cells) for rival in range(len(names))}
    numbered = [f"{number} {theme.safe(name)}" for number, name in enumerate(names, 1)]
    yield []
    yield from _table(_("Crosstable"), numbered, columns, theme)
    yield from _remark(_("Points / games at a table with that player."), theme)


def _points(standing: Standing) -> str:
    return points_text(standing.points / POINT)


def _seats(grouping: BySeat, theme: Theme) -> Iterator[Row]:
    rows = grouping.rows()
    standings = [row.standing for row in rows]
    columns = _results(standings, [row.score for row in rows]) | _reviews(standings)
    names = [_("{place} of {players}", place=_PLACES[row.seat - 1], players=row.players) for row in rows]
    return chain(_table(_("Seat"), names, columns, theme), _mistakes(names, standings, theme))


def _mistakes(names: list[str], standings: list[Standing], theme: Theme) -> Iterator[Row]:
    if any(each.ideas for each in standings):
        yield from [[], [Segment(_("Ideas to practise, with the number of mistakes"), BOLD)]]
    for name, standing in zip(names, standings, strict=True):
        if kinds := [
            f"{worded(IDEAS[idea].title)} ({thousands(times)})"
            for idea, times in standing.ideas.most_common(3)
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
        _("Unfin."): texts([thousands(each.unfinished) if each.unfinished else "" for each in standings]),
        _("Points"): texts(map(_points, standings)),
        _("Score %"): _figures(scores, 100),
        _("Par"): texts([f"{each.par:.0%}"[:-1] if each.par else "" for each in standings]),
    }
    if all(each.par in (0.5, None) for each in standings):
        del columns[_("Par")]
    return columns


def _reviews(standings: list[Standing]) -> _Columns:
    return {
        _("Accuracy"): _figures([each.accuracy.mean(100) for each in standings]),
        _("Turns lost per move"): _figures([each.turns_lost.estimate() for each in standings], digits=2),
    }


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
