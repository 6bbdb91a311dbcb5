"""A collection's statistics as one JSON object on one line."""

from collections.abc import Iterator

from code9cli.collection.statistics import Estimate, Standing
from code9cli.collection.tallies import ByPlayer, BySeat, Deal, Grouping, Summary
from code9cli.notation.json_writer import json_text

_Object = dict[str, object]


def stats_json(summary: Summary, grouping: Grouping) -> Iterator[str]:
    """The text in parts, since there may be a million deals to list."""
    yield json_text(_overall(summary)).removesuffix("}")
    rows: list[_Object]
    if isinstance(grouping, ByPlayer):
        rows = [
            {"name": name, **_results(standing, standing.score()), "rating": _estimate(rating, 1)}
            for name, standing, rating in grouping.rows()
        ]
    elif isinstance(grouping, BySeat):
        rows = [
            {"players": players, "seat": seat, **_results(standing, score)}
            for players, seat, standing, score in grouping.rows()
        ]
    else:
        yield ', "deals": ['
        for number, deal in enumerate(grouping.deals()):
            yield ", " * (number > 0) + json_text(_deal(deal))
        yield "]"
        rows = [
            {"name": name, "deals": deals, "matchpoints": _estimate(matchpoints, 4)}
            for name, deals, matchpoints in grouping.rows()
        ]
    yield f', "{"seats" if isinstance(grouping, BySeat) else "players"}": {json_text(rows)}}}\n'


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
        "games": standing.games,
        "wins": standing.wins,
        "draws": standing.draws,
        "losses": standing.losses,
        "unfinished": standing.unfinished,
        "score": _estimate(score, 4),
        "par": standing.par and round(standing.par, 4),
        "accuracy": _estimate(standing.accuracy.mean(100), 1),
    }


def _deal(deal: Deal) -> _Object:
    return {"start": str(deal.start), "seed": deal.seed, "tables": [table._asdict() for table in deal.tables]}


def _estimate(estimate: Estimate | None, digits: int) -> _Object | None:
    if estimate is None:
        return None
    return {key: None if value is None else round(value, digits) for key, value in estimate._asdict().items()}
