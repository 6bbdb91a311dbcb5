"""`--sprt` and `--min-score` give a verdict only after a fair test."""

import json
import shlex
import sys
from pathlib import Path

import pytest

import code9cli as c9

BROKEN = f"broken={shlex.quote(Path(sys.executable).as_posix())} -c pass"


@pytest.mark.parametrize("test", [["--sprt", "0,30"], ["--min-score", 0.5]])
@pytest.mark.parametrize("order", [1, -1])
def test_a_bot_that_cannot_play_stops_the_test_with_no_verdict(code9, test, order):
    done = code9("match", *["random", BROKEN][::order], *test, "--summary", "summary.json")
    assert done.status == 1 and "no verdict, since broken forfeited 10 of 10 games" in done.err
    assert "accepted" not in done.err
    assert (json.loads(Path("summary.json").read_text())["sprt"] or {}).get("better") is None


def test_a_run_that_forfeits_cut_short_keeps_the_games_that_it_replaced(code9):
    code9("match", "random", "broken=greedy", "--games", 20, "-o", "m.c9n")
    before = Path("m.c9n").read_text()
    code9("match", "random", BROKEN, "--games", 20, "--min-score", 0.5, "-o", "m.c9n")
    assert Path("m.c9n.old-1").read_text() == before


@pytest.mark.parametrize(("forfeits", "is_better"), [(1, True), (10, None)])
def test_an_occasional_forfeit_is_left_out_of_a_long_test(code9, forfeits, is_better):
    code9("match", "greedy", "random", "--games", 100, "--seed", 1, "-o", "m.c9n")
    games = list(c9.read("m.c9n"))
    for at in range(0, 2 * forfeits, 2):
        winner = next(suit for suit, name in games[at].players.items() if name == "greedy")
        bare = c9.deal(games[at].tags["Seed"], players=list(games[at].players.values()))
        games[at] = bare.with_tags(Round=games[at].tags["Round"]).finish(f"{winner}-wins", "forfeit")

    def sprt(records):
        call = ["stats", "--by", "match", "--sprt", "0,100", "--format", "json"]
        return json.loads(code9(*call, stdin="".join(map(c9.dumps, records))).out)["sprt"]

    assert sprt(games)["better"] is is_better
    assert sprt(games)["llr"] == sprt(games[2 * forfeits :])["llr"]


def test_a_test_that_ran_out_of_games_is_not_called_a_rejection(code9):
    done = code9("match", "greedy", "random", "--sprt", "0,30", "--seed", 1, "--games", 4)
    assert done.status == 1 and "not yet settled" in done.err and "accepted" not in done.err
