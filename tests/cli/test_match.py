import io
import os
import shlex
import subprocess
import sys

import pytest

import code9cli as c9
from code9cli.arena.entrants import distinct
from support import spawn

LINEUPS = [("greedy", "random"), ("greedy", "greedy", "random"), ("random", "greedy", "greedy", "greedy")]
TALKER = r"""
import sys
log = open("heard", "a")
for line in sys.stdin:
    print(line, end="", file=log, flush=True)
    word, *rest = line.split()
    print("info", "", "readyish", "moved on", sep="\n")
    move = "".join(rest[2:3]).lower()
    answer = {"c9i": f"ready {sys.argv[1]}", "go": f" move  {move} and more"}.get(word, "")
    sys.stdout.flush()
    sys.stdout.buffer.write(answer.encode() + b"\r\n")
    sys.stdout.flush()
"""


def talker(name):
    return shlex.join([sys.executable, "-S", "-c", TALKER, name])


def records(call):
    return list(c9.read(io.StringIO(call.out)))


@pytest.mark.parametrize("bots", LINEUPS)
def test_every_deal_is_played_from_every_seat(code9, bots):
    size = len(bots)
    call = code9("match", *bots, "--games", 3 * size, "--seed", "s")
    games = records(call)
    assert code9("validate", "--strict", stdin=call.out).status == 0
    assert [game.tags["Round"] for game in games] == [str(number + 1) for number in range(3 * size)]
    assert all(game.result != "*" for game in games)
    names = list(games[0].players.values())
    assert [name.partition("-")[0] for name in names] == list(bots)
    assert len(set(names)) == size
    dealt = records(code9("new", *names, "--seed", "s", "--count", 3, "--duplicate"))
    assert [(game.start, game.players) for game in games] == [(game.start, game.players) for game in dealt]
    assert call.err.startswith(f"{3 * size} games on 3 deals, seed s\n")


@pytest.mark.parametrize(("bots", "games"), [(LINEUPS[1], 40), (("engine:nodes=50", "random"), 2)])
def test_jobs_change_no_byte(code9, bots, games):
    arguments = ["match", *bots, "--games", games, "--seed", 7]
    assert code9(*arguments) == code9(*arguments, "--jobs", 2)


@pytest.mark.parametrize("bots", LINEUPS)
def test_pieces_join_to_the_whole(code9, bots):
    pieces = [
        code9("match", *bots, "--seed", 7, "--start", k, "--games", n) for k, n in [(1, 1), (2, 4), (6, 7)]
    ]
    assert "".join(piece.out for piece in pieces) == code9("match", *bots, "--seed", 7, "--games", 12).out
    assert "not every deal was played from every seat" in pieces[1].err


def test_the_score_is_that_of_the_records(code9):
    call = code9("match", "greedy", "greedy", "--games", 20, "--seed", 3)
    winners = [game.players.get(game.result[0]) for game in records(call)]
    won, shared, lost = (winners.count(name) for name in ("greedy", None, "greedy-2"))
    score = (won + shared / 2) / 20
    row = call.err.splitlines()[2].split()
    assert [row[0], *row[4:]] == [f"{score:.1%}", str(won), str(shared), str(lost), "0", "greedy"]
    assert code9("match", "greedy", "greedy", "--games", 20, "--seed", 3, "--min-score", score).status == 0
    below = code9("match", "greedy", "greedy", "--games", 20, "--seed", 3, "--min-score", score + 0.001)
    assert (below.status, below.out) == (1, call.out)
    assert f"greedy scored {score:g}, below --min-score" in below.err


def test_a_random_seed_is_told_and_repeats_the_match(code9):
    call = code9("match", "random", "greedy", "--games", 2)
    assert code9("match", "random", "greedy", "--games", 2, "--seed", call.err.split()[6]) == call


def test_what_a_bot_hears(code9, tmp_path):
    games = records(code9("match", talker("t"), "greedy", "--games", 2, "--seed", 42, "--time", 9000))
    expected = []
    for seat, game in enumerate(games):
        asked = list(game.positions())[:-1][seat::2]
        expected += [
            "c9i 1",
            *(f"go {position} 9000 {' '.join(position.legal_moves())}" for position in asked),
        ]
        assert list(game.moves[seat::2]) == [position.legal_moves()[0] for position in asked]
    assert (tmp_path / "heard").read_text().splitlines() == [*expected, "quit"]


def test_names_stay_text_and_no_shell_runs(code9, tmp_path):
    name = '[b]"}\x1b[2J$(touch x)'
    call = code9("match", f"{talker(name)} > y", talker(name), "--games", 1, "--time", 9000)
    assert list(c9.loads(call.out).players.values()) == [name, f"{name}-2"]
    assert "\x1b" not in call.out + call.err
    assert [file.name for file in tmp_path.iterdir()] == ["heard"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("greedy", "try: code9 match greedy greedy"),
        ("a b c d e", "two to four bots, not 5"),
        ("gredy random", "did you mean greedy?"),
        ("greedy random out.c9n", "-o out.c9n"),
        ("greedy .", "it is a folder"),
        ("greedy ./plain.sh", '"python ./' if os.name == "nt" else '"sh ./'),
        ("greedy random --start 3", "--start needs the --seed"),
        ("greedy random --min-score 50", "from 0 to 1"),
        ("greedy random --min-score nan", "from 0 to 1"),
        ("greedy random --seed=", "the seed is empty"),
    ],
)
def test_a_wrong_call_says_what_to_do(code9, tmp_path, arguments, message):
    (tmp_path / "plain.sh").touch()
    call = code9("match", *arguments.split())
    assert (call.status, call.out) == (2, "")
    assert message in call.err


@pytest.mark.parametrize("jobs", [1, 2])
def test_head_ends_an_endless_match_quietly(jobs):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with spawn("match", "greedy", "random", "--games", 10**12, "--jobs", jobs, **pipes) as match:
        assert match.stdout.readline() == b'[C9N "1"]\n'
        match.stdout.close()
        assert (match.stderr.read(), match.wait()) == (b"", 0)


@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX pseudo-terminal")
def test_the_bar_shows_the_running_score(tmp_path):
    from support.terminal import CTRL_C, Terminal

    with Terminal("code9 match greedy random --games 99999 --seed 1 > games.c9n", cwd=tmp_path) as terminal:
        assert "/99999" in terminal.wait_for("greedy 100%  random 0%")
        terminal.send(CTRL_C)
        assert terminal.wait_for_exit() == 130
        assert f"--start {len(list(c9.read(tmp_path / 'games.c9n'))) + 1} " in terminal.text
        assert "/99999" not in terminal.text
        assert terminal.is_restored


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("jobs", [1, 2])
def test_sigterm_gives_the_score_and_the_way_to_carry_on(jobs):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "bufsize": 0}
    process = spawn("match", "random", "random", "--games", 10**6, "--jobs", jobs, **pipes)
    first = process.stdout.read(1)
    process.terminate()
    out, err = process.communicate()
    played = len(list(c9.read(io.BytesIO(first + out))))
    assert process.returncode == 143 and f"--start {played + 1} ".encode() in err


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ("bestmove X\\n", "'bestmove X',"),
        ("thinking... move X\\ninfo 1\\n", "'thinking... move X',"),
        ("move X", "no line break"),
    ],
)
def test_a_forfeit_quotes_what_the_bot_said(code9, answer, said):
    program = f"import os; input(); os.write(1, b'ready\\n'); input(); os.write(1, b'{answer}'); input()"
    call = code9("match", shlex.join([sys.executable, "-c", program]), "random", "--games", 1, "--time", 300)
    assert said in call.err and said in call.out


def test_names_that_stats_would_merge_are_told_apart():
    assert distinct(["Bot", "bot", "bot-2"]) == ["Bot", "bot-3", "bot-2"]


def test_the_computers_levels_play_the_same_games_with_any_jobs(code9):
    match = ("tournament", "computer:1", "computer:3", "random", "--games", 2, "--seed", 1)
    call = code9(*match)
    games = list(c9.read(io.StringIO(call.out)))
    winners = [game.players[game.result[0]] for game in games if "computer:3" in game.players.values()]
    assert winners == ["computer:3"] * 4 and code9(*match, "--jobs", 2) == call
