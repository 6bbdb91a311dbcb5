"""A collection's statistics for programs: one JSON object on one line, or the standings as CSV."""

from collections import deque
from collections.abc import Iterator
from statistics import fmean

from code9cli.collection.groupings import ByDeal, BySeat, Deal, Grouping, Summary
from code9cli.collection.scoreboard import Entry, Scoreboard
from code9cli.collection.sprt import BOUND
from code9cli.collection.statistics import POINT, Estimate, Standing, points_of
from code9cli.collection.tally import RankedPlayer, Tally
from code9cli.notation.json_writer import json_text
from code9cli.review.ideas import IDEAS, MISTAKES
from code9cli.view.export.spreadsheet import csv_text, text_cell

_Object = dict[str, object]

_DEAL_COLUMNS = ["deal", "seed", "start", "games", "draws", "plies", *(f"score_{seat}" for seat in "1234")]
_ESTIMATES = ("score", "accuracy", "turns_lost", "rating", "matchpoints")


def stats_json(summary: Summary, grouping: Grouping) -> Iterator[str]:
    """The text in parts, since there may be a million deals to list."""
    yield json_text(_overall(summary)).removesuffix("}")
    if isinstance(grouping, ByDeal):
        yield ', "deals": ['
        for number, deal in enumerate(grouping.deals()):
            yield (", " if number else "") + json_text(_deal(deal))
        yield "]"
    yield f', "{"seats" if isinstance(grouping, BySeat) else "players"}": {json_text(_rows(grouping))}}}\n'


def stats_csv(grouping: Grouping) -> Iterator[str]:
    if isinstance(grouping, ByDeal):
        if grouping.sort or grouping.top:
            return csv_text(_DEAL_COLUMNS, map(_deal_cells, grouping.deals()))
        deque(grouping.deals(), maxlen=0)
    return _csv(_row_of_nobody(grouping), _rows(grouping))


def scoreboard_json(board: Scoreboard) -> str:
    elo, sprt, names = board.elo(), board.sprt, list(board.entries)
    figures = {
        "games": board.games,
        "repeats": board.repeats,
        "bots": [
            row | {"against": _against(names, results)}
            for row, results in zip(_bots(board), board.tally.against(names), strict=True)
        ],
        "elo": elo
        and {key: each and round(each, 1) for key, each in zip(Estimate._fields, elo, strict=True)},
        "sprt": sprt
        and {
            "elo0": sprt.elo0,
            "elo1": sprt.elo1,
            "deals": sprt.scores.total(),
            "llr": round(sprt.llr, 3),
            "bound": round(BOUND, 3),
            "better": board.verdict(),
        },
    }
    return json_text(figures) + "\n"


def _against(rivals: list[str], results: list[Standing | None]) -> _Object:
    scores = ((rival, each) for rival, each in zip(rivals, results, strict=True) if each)
    return dict(sorted((rival, round(each.points / POINT / each.games, 4)) for rival, each in scores))


def scoreboard_csv(board: Scoreboard) -> Iterator[str]:
    return _csv(_bot("", Entry(), None), _bots(board))


def _csv(sample: _Object, rows: list[_Object]) -> Iterator[str]:
    return csv_text(
        [column for column, _ in _cells(sample)], ([cell for _, cell in _cells(row)] for row in rows)
    )


def _bots(board: Scoreboard) -> list[_Object]:
    ratings = board.ratings()
    return [_bot(name, entry, ratings[name]) for name, entry in board.entries.items()]


def _bot(name: str, entry: Entry, rating: Estimate | None) -> _Object:
    standing = entry.score.standing
    return {
        "name": name,
        **_counts(standing),
        "forfeits": entry.forfeits,
        "score": _estimate(entry.score.estimate() if standing.games else None, 4),
        "rating": _estimate(rating, 1),
    }


def _counts(standing: Standing) -> _Object:
    return {
        "games": standing.games,
        "wins": standing.wins,
        "draws": standing.draws,
        "losses": standing.losses,
    }


def _rows(grouping: Grouping) -> list[_Object]:
    if isinstance(grouping, Tally):
        ratings = grouping.crosstable.ratings()
        return [_player(player, ratings.get(player.key)) for player in grouping.ranking()]
    if isinstance(grouping, BySeat):
        return [_seat(*row) for row in grouping.rows()]
    return [_duplicate(*row) for row in grouping.rows()]


def _row_of_nobody(grouping: Grouping) -> _Object:
    if isinstance(grouping, ByDeal):
        return _duplicate("", 0, None)
    if isinstance(grouping, BySeat):
        return _seat(0, 0, Standing(), None)
    return _player(RankedPlayer(0, "", "", Standing(), 0, 0), None)


def _player(player: RankedPlayer, rating: Estimate | None) -> _Object:
    standing = player.standing
    return {
        "name": player.name,
        **_results(standing, standing.score()),
        "rating": _estimate(rating, 1),
        "points": round(standing.points / POINT, 4),
        "rank": player.rank,
        "head_to_head": round(player.head_to_head, 4),
        "rivals_points": round(player.rivals_points, 4),
    }


def _seat(players: int, seat: int, standing: Standing, score: Estimate | None) -> _Object:
    return {"players": players, "seat": seat, **_results(standing, score)}


def _duplicate(name: str, deals: int, matchpoints: Estimate | None) -> _Object:
    return {"name": name, "deals": deals, "matchpoints": _estimate(matchpoints, 4)}


def _cells(row: _Object) -> Iterator[tuple[str, object]]:
    for key, value in row.items():
        parts = value if isinstance(value, dict) else {}
        if key in _ESTIMATES:
            yield from (
                (key + end, parts.get(part))
                for part, end in (("value", ""), ("low", "_low"), ("high", "_high"))
            )
        elif parts:
            yield from ((f"{key}_{kind.replace('-', '_')}", count) for kind, count in parts.items())
        else:
            yield key, text_cell(value) if isinstance(value, str) else value


def _overall(summary: Summary) -> _Object:
    return {
        "games": summary.finished,
        "draws": summary.drawn,
        "unfinished": summary.unfinished,
        "plies": {
            "mean": _estimate(summary.mean_length(), 2),
            "median": summary.median_length(),
            "histogram": [
                {"min": first, "max": last, "games": games} for first, last, games in summary.histogram()
            ],
        },
    }


def _results(standing: Standing, score: Estimate | None) -> _Object:
    return {
        **_counts(standing),
        "unfinished": standing.unfinished,
        "score": _estimate(score, 4),
        "par": standing.par and round(standing.par, 4),
        "accuracy": _estimate(standing.accuracy.mean(100), 1),
        "turns_lost": _estimate(standing.turns_lost.estimate(), 3),
        "mistakes": {kind: standing.mistakes[kind] for kind in MISTAKES},
        "ideas": {idea: standing.ideas[idea] for idea in IDEAS},
    }


def _deal(deal: Deal) -> _Object:
    return {"start": str(deal.start), "seed": deal.seed, "tables": [table._asdict() for table in deal.tables]}


def _deal_cells(deal: Deal) -> list[object]:
    """The mean length and each seat's score are those of the finished games."""
    finished = [table for table in deal.tables if table.result != "*"]
    points = [points_of(table.result, "".join(deal.start.order)) or () for table in finished]
    scores = [round(fmean(seat) / POINT, 4) for seat in zip(*points, strict=True)]
    draws = sum(table.result == "draw" for table in finished)
    plies = round(fmean(table.plies for table in finished), 2) if finished else None
    seed = deal.seed and text_cell(deal.seed)
    return [deal.number, seed, str(deal.start), len(finished), draws, plies, *[*scores, *[None] * 4][:4]]


def _estimate(estimate: Estimate | None, digits: int) -> _Object | None:
    if estimate is None:
        return None
    return {key: None if value is None else round(value, digits) for key, value in estimate._asdict().items()}
