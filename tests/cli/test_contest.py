"""What `match` and `tournament` can be told, and the figures that they give."""

import io
import json
import shlex
import signal
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

import code9cli as c9
from support import played, spawn

BOT = r"""
import sys, time
for line in sys.stdin:
    word, *rest = line.split()
    if word == "go":
        time.sleep(float(sys.argv[1]))
        print("thinking", file=sys.stderr, flush=True)
        print("info old\ninfo depth 3 [pv] {x} \x1b[2J")
    print("ready bot" if word == "c9i" else "move " + "".join(rest[-1:]), flush=True)
"""
DEAD = shlex.join([sys.executable, "-S", "-c", "pass"])
FIELD = ("random", "a=greedy", "b=greedy", "c=random")


def bot(pause=0):
    return shlex.join([sys.executable, "-S", "-c", BOT, str(pause)])


def records(call):
    return list(c9.read(io.StringIO(call.out)))


def summary():
    return json.loads(Path("s.json").read_text("utf-8"))


@pytest.mark.parametrize(
    ("bots", "status", "better"),
    [
        (("greedy", "random"), 0, True),
        (("random", "greedy"), 1, False),
        (("greedy", "random", "random"), 0, True),
    ],
)
def test_a_sequential_test_stops_when_settled_with_any_jobs(code9, bots, status, better):
    call = code9("match", *bots, "--sprt", "0,100", "--seed", 1, "--summary", "s.json")
    test = summary()["sprt"]
    assert (call.status, test["better"]) == (status, better) and abs(test["llr"]) >= test["bound"]
    assert len(records(call)) == test["deals"] * len(bots) < 60
    assert code9("match", *bots, "--sprt", "0,100", "--seed", 1, "--jobs", 2) == call


def test_an_unsettled_test_fails(code9):
    call = code9("match", "greedy", "random", "--sprt", "0,5", "--games", 4)
    assert call.status == 1 and "not settled" in call.err and len(records(call)) == 4


def test_saved_pieces_in_any_order_give_the_figures_of_the_whole(code9):
    match = ("match", "new=greedy", "old=random", "--seed", 1)
    whole = code9(*match, "--sprt", "0,60", "--summary", "s.json")
    pieces = [
        code9(*match, "--start", start, "--games", games).out
        for start, games in ((6, summary()["games"] - 5), (1, 7))
    ]
    scored = code9("stats", "--by", "match", "--sprt", "0,60", "--format", "json", stdin="".join(pieces))
    assert (scored.status, json.loads(scored.out)) == (0, summary())
    text = code9("stats", "--by", "match", "--sprt", "0,60", stdin=whole.out).out
    assert text == whole.err.replace(", seed 1", "")
    assert (
        code9("stats", "--by", "match", "--format", "csv", stdin=whole.out)
        .out.splitlines()[1]
        .startswith('"new",')
    )


def test_the_elo_difference_follows_the_score(code9):
    call = code9("match", "greedy", "greedy", "--games", 40, "--seed", 2, "--summary", "s.json")
    for end, score in summary()["bots"][0]["score"].items():
        assert 1 / (1 + 10 ** (-summary()["elo"][end] / 400)) == pytest.approx(score, abs=1e-3)
    assert "Elo difference" in call.err and "only repeat" not in call.err


def test_bots_that_play_alike_are_pointed_out(code9):
    call = code9("match", bot(), bot(), "--games", 4, "--time", 5000)
    assert "2 of 4 games only repeat another" in call.err


def test_a_given_name_comes_before_all_others(code9):
    (record,) = records(code9("match", bot(), "bot=greedy", f"Zoë={bot()}", "--games", 1, "--time", 5000))
    assert list(record.players.values()) == ["bot-2", "bot", "Zoë"]


def test_deals_come_from_a_file_each_once(code9):
    deals = [played(1), played(2), played(1, plies=3), c9.deal(played(3, plies=9).position)]
    Path("deals.c9n").write_text("".join(map(c9.dumps, deals)))
    call = code9("match", "greedy", "random", "--deals", "deals.c9n")
    assert [game.start for game in records(call)] == [deals[at].start for at in (0, 0, 1, 1, 3, 3)]
    assert code9("validate", "--strict", stdin=call.out).status == 0


def test_level_deals_are_those_of_new(code9, monkeypatch):
    monkeypatch.setattr("code9cli.review.fairness._SEARCHES", ())
    games = records(code9("match", "greedy", "random", "random", "--fair", "--seed", "x", "--games", 1))
    assert games[0].start == c9.loads(code9("new", "a", "b", "c", "--fair", "--seed", "x").out).start


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        *(
            (f"match greedy random --sprt={bounds}", "--sprt")
            for bounds in ("5", "5,5", "9,0", "0,nan", "0,inf", "a,b", "0,1,2")
        ),
        ("match a=greedy A=random", "two bots are named"),
        ("tournament a=greedy random a=random", "two bots are named"),
        ("match greedy 'DEPTH=3 ./bot'", "env DEPTH=3"),
        ("match greedy random --deals none.c9n", "cannot read none.c9n"),
        ("match greedy random --deals bad.c9n", "bad.c9n:"),
        ("match greedy random random --deals good.c9n", "for 2 players, not 3"),
        ("match greedy random --deals good.c9n --games 3", "enough for 2 games"),
        ("match greedy random --deals good.c9n --fair", "together"),
        ("match greedy random --deals good.c9n --summary good.c9n", "both the input and the output"),
        ("match greedy random --summary no/such.json", "no"),
        ("match greedy random --seed 1 --start 3 -o good.c9n", "would replace the earlier games"),
        ("tournament greedy random --players 3", "at least 3 bots"),
        ("tournament greedy random --seed 1 --start 1.2", "is no game here"),
        ("tournament --players 4" + " random" * 40, "limit is 10,000"),
        ("stats good.c9n --sprt 0,5", "needs --by match"),
    ],
)
def test_a_wrong_call_is_refused_before_any_game(code9, arguments, said):
    Path("good.c9n").write_text(good := c9.dumps(played(1)))
    Path("bad.c9n").write_text(good + '[Seed "1"] 9H-off *')
    call = code9(*shlex.split(arguments))
    assert (call.status, call.out) == (2, "") and said in call.err
    assert Path("good.c9n").read_text() == good


def test_strict_fails_on_any_forfeit(code9):
    assert code9("match", "greedy", DEAD, "--games", 2).status == 0
    call = code9("match", "greedy", f"old={DEAD}", "--strict")
    assert call.status == 1 and "old forfeited" in call.err and len(records(call)) == 1


def test_grace_is_how_late_a_move_may_be(code9):
    Path("short.c9n").write_text(c9.dumps(c9.deal(c9.Position("HS:9H" + "." * 68 + "9S"))))
    for grace, termination in ((0, "forfeit"), (20_000, None)):
        call = code9(
            "match", bot(0.15), "random", "--deals", "short.c9n", "--games", 1, "--time", 1, "--grace", grace
        )
        assert records(call)[0].tags.get("Termination") == termination


def test_times_info_and_the_transcript_are_kept(code9):
    call = code9(
        "match", bot(), "greedy", "--games", 2, "--time", 5000, "--info", "--transcript", "t.log", "--jobs", 2
    )
    game = records(call)[0]
    assert game.notes[1].values["info"] == "depth 3 [pv] {x} [2J" and "info" not in game.notes[2].values
    assert all(float(game.notes[ply + 1].values["emt"]) >= 0 for ply in range(len(game.moves)))
    lines = Path("t.log").read_text("utf-8").splitlines()
    assert lines[:3] == ["game 1", "bot > c9i 1", "bot < ready bot"] and lines[3].startswith(
        f"bot > go {game.start}"
    )
    assert {"game 2", "bot ! thinking", f"bot < move {game.moves[0]}"} <= set(
        lines
    ) and "\x1b" not in "".join(lines)


@pytest.mark.parametrize(
    ("flags", "tables"),
    [((), 6), (("--gauntlet",), 3), (("--players", 3), 4), (("--players", 3, "--gauntlet"), 3)],
)
def test_every_table_plays_its_games(code9, flags, tables):
    call = code9("tournament", *FIELD, *flags, "--games", 6, "--seed", 1, "--summary", "s.json")
    met = Counter(frozenset(game.players.values()) for game in records(call))
    assert list(met.values()) == [6] * tables
    assert all("random" in table for table in met) == ("--gauntlet" in flags)
    assert json.loads(code9("stats", "--by", "match", "--format", "json", stdin=call.out).out) == summary()


def test_the_crosstable(code9, snapshot):
    call = code9("tournament", *FIELD, "--games", 10, "--seed", 1, "--summary", "s.json")
    assert call.err == snapshot
    rated = json.loads(code9("stats", "--format", "json", stdin=call.out).out)["players"]
    assert {row["name"]: row["rating"] for row in rated} == {
        row["name"]: row["rating"] for row in summary()["bots"]
    }


def test_a_tournament_of_two_is_a_match(code9):
    assert code9("tournament", *FIELD[:2], "--seed", 1) == code9("match", *FIELD[:2], "--seed", 1)


def test_more_programs_than_run_at_once(code9, monkeypatch):
    monkeypatch.setattr("code9cli.arena.match._MAX_RUNNING", 2)
    call = code9("tournament", bot(), bot(), bot(), "--games", 1, "--time", 5000, "--strict")
    assert call.status == 0 and len(records(call)) == 3


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
def test_an_interrupted_tournament_keeps_its_games_and_carries_on(code9):
    call = ("tournament", *FIELD, "--seed", 1)
    with spawn(
        *call,
        "--games",
        10**6,
        "-o",
        "a.c9n",
        "--transcript",
        "t.log",
        "--summary",
        "s.json",
        stderr=subprocess.PIPE,
    ) as process:
        while not Path("t.log").exists() or "game 3.2" not in Path("t.log").read_text():
            assert process.poll() is None
        process.send_signal(signal.SIGINT)
        assert "--resume" in process.stderr.read().decode()
    first = Path("a.c9n").read_text()
    assert summary()["games"] == first.count("[C9N")
    games = first.count("[C9N") // 3 + 2
    code9(*call, "--games", games, "-o", "a.c9n", "--resume")
    assert Path("a.c9n").read_text() == code9(*call, "--games", games).out
