"""No finished game of a match is lost, and `--resume` ends as a run that was never cut."""

import gzip
import os
import re
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import code9cli as c9
from support import played, spawn

BOT = r"""
import sys
for line in sys.stdin:
    word, *rest = line.split()
    print("ready " + sys.argv[1] if word == "c9i" else "move " + "".join(rest[-1:]), flush=True)
"""
DEAD = shlex.quote(shlex.join([sys.executable, "-S", "-c", "pass"]))
SHORT = "match Zoë=greedy greedy --games 3 --seed 1"
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals and limits")


def bot(name):
    return shlex.quote(shlex.join([sys.executable, "-S", "-c", BOT, name]))


@pytest.fixture
def run(code9):
    """Returns the exit status, the table, the games and the summary of a call."""
    Path("deals.c9n").write_text("".join(c9.dumps(played(seed)) for seed in range(3)))

    def call(arguments, *more, file="g.c9n"):
        done = code9(*shlex.split(arguments), "-o", file, "--summary", "s.json", *more)
        table = re.sub(r"(?m)^(code9: (note|warning)|game |progress|   [|(h]).*\n", "", done.err)
        return done.status, table, Path(file).read_bytes(), Path("s.json").read_text("utf-8")

    return call


def starts(content):
    return [found.start() for found in re.finditer(rb"\[C9N", content)]


@pytest.mark.parametrize(
    "match",
    [
        "match greedy random --games 7",
        "match greedy greedy random --games 7 --min-score 0.9",
        "match greedy greedy greedy greedy --games 6",
        "match greedy greedy --sprt 0,300",
        "match greedy random --sprt 0,200",
        "match engine:nodes=1 greedy --games 2",
        "match greedy greedy --deals deals.c9n",
        "match greedy greedy --start 4 --games 4",
        "match greedy greedy --fair --games 3",
        "tournament greedy greedy random --games 3",
        "tournament greedy a=greedy b=greedy random --players 3 --gauntlet --games 2",
        pytest.param(f"match greedy {DEAD} --games 3", id="forfeits"),
        pytest.param(f"match greedy {DEAD} --strict", id="strict"),
        pytest.param(f"tournament {bot('a')} greedy {bot('a')} --games 1 --time 9000", id="programs"),
    ],
)
def test_a_resumed_run_ends_as_an_uncut_one_and_finds_its_seed(run, monkeypatch, match):
    monkeypatch.setattr("code9cli.arena.match.fair_seed", lambda seed, players: f"{seed}+2")
    whole = run(match, "--seed", "s/1")
    content = whole[2]
    for cut in {*starts(content)[1:2], *starts(content)[1:][-1:], len(content)}:
        Path("g.c9n").write_bytes(content[:cut])
        assert run(match, "--resume") == whole


def test_a_file_cut_at_any_byte_is_resumed(run):
    whole = run(SHORT)
    first, second, third = starts(content := whole[2])
    inside_a_letter = content.index("ë".encode(), second) + 1
    edges = [range(first, 26), range(second - 12, second + 26), range(len(content) - 12, len(content))]
    for cut in {inside_a_letter, *range(second, third, 17), *(at for edge in edges for at in edge)}:
        Path("g.c9n").write_bytes(content[:cut])
        assert run(SHORT, "--resume") == whole, cut


def test_a_cut_gzip_file_is_resumed(run):
    whole = run(SHORT, file="g.c9n.gz")
    content = whole[2]
    assert gzip.decompress(content) == run(SHORT)[2]
    second = content.index(content[:8], 1)
    for cut in {*range(2, len(content), 61), *range(second - 9, second + 3), len(content) - 1}:
        Path("g.c9n.gz").write_bytes(content[:cut])
        assert run(SHORT, "--resume", file="g.c9n.gz") == whole, cut


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.rstrip().encode(),
        lambda text: text.encode() + bytes(500),
    ],
)
def test_a_file_saved_by_another_program_is_resumed(run, saved):
    whole = run(SHORT)
    Path("g.c9n").write_bytes(saved(whole[2][: starts(whole[2])[2]].decode()))
    assert run(SHORT, "--resume") == whole


def test_resuming_with_no_file_starts_the_match_and_more_games_extend_it(run):
    run("match greedy random --seed 1 --games 3 --resume --transcript t.log")
    resumed = run("match greedy random --games 40 --resume --jobs 2 --transcript t.log")
    assert resumed == run("match greedy random --seed 1 --games 40", file="whole.c9n")
    assert Path("t.log").read_text().splitlines() == [f"game {number + 1}" for number in range(40)]


@pytest.mark.parametrize(
    ("written", "resumed", "said"),
    [
        ("match greedy random", "match greedy random --seed 2", "another deal"),
        ("match greedy random", "match random greedy", "is between greedy and random, not random and"),
        ("match greedy random", "match greedy random random", "is between"),
        ("match greedy random", "tournament greedy random random", "Round '1', not '1.1'"),
        ("match greedy random", "match greedy random --games 3", "ends after game 3"),
        ("match greedy random", "match greedy random --start 2", "Round '1', not '2'"),
        ("match greedy random", "match greedy random --deals deals.c9n", "no MatchSeed tag"),
        ("match greedy random", "match greedy random --deals deals.c9n --seed 9", "another deal"),
        ("match greedy random --deals deals.c9n", "match greedy random --deals deals.c9n --seed 2", "seed"),
        ("match a=greedy b=random", "match a=greedy b=greedy", "moves that b would not play"),
        pytest.param(f"match {bot('a')} random", f"match {bot('b')} random", "not b and", id="program"),
    ],
)
def test_a_file_of_another_match_is_refused_and_left_alone(run, written, resumed, said):
    _, _, content, summary = run(written, "--seed", 1, "--games", 4, "--time", 9000)
    status, message, *files = run(resumed, "--resume")
    assert (status, files) == (2, [content, summary])
    assert "g.c9n is from another match" in message and said in message


@pytest.mark.parametrize(
    "change",
    [
        lambda games: "my notes",
        lambda games: games + "my notes",
        lambda games: c9.dumps(played(1, plies=4)),
        lambda games: c9.dumps(played(1, plies=4).with_tags(Round="1")),
        lambda games: games.replace("-off", "-of", 1).replace("2. ", "2. 9Zx ", 1),
        lambda games: games + games,
    ],
)
def test_nothing_but_the_start_of_the_next_game_is_thrown_away(run, change):
    Path("g.c9n").write_bytes(content := change(run(SHORT)[2].decode()).encode())
    status, message, after, _ = run(SHORT, "--resume", "--games", 9)
    assert (status, after) == (2, content) and "g.c9n" in message


@pytest.mark.parametrize("output", [(), ("-o", "-"), ("-o", os.devnull)])
def test_resume_needs_a_regular_file(code9, output):
    call = code9("match", "greedy", "random", "--resume", *output)
    assert (call.status, call.out) == (2, "") and "--resume needs --output" in call.err


def test_an_old_file_is_replaced_aloud_and_only_by_a_game(code9):
    Path("g.c9n").write_text("old")
    assert code9("match", "greedy", "nobody", "-o", "g.c9n", "--force").status == 2
    assert Path("g.c9n").read_text() == "old"
    assert "replacing g.c9n" in code9(*SHORT.split(), "-o", "g.c9n", "--force").err
    assert len(list(c9.read("g.c9n"))) == 3 and os.listdir() == ["g.c9n"]


def wait_for_games(process, number):
    while not Path("g.c9n").exists() or len(starts(Path("g.c9n").read_bytes())) < number:
        assert process.poll() is None
        time.sleep(0.01)


@posix_only
@pytest.mark.parametrize(("name", "jobs"), [("SIGHUP", 1), ("SIGHUP", 2), ("SIGKILL", 1), ("SIGKILL", 2)])
def test_a_killed_run_keeps_its_games_and_the_old_file(run, name, jobs):
    Path("g.c9n").write_text("old")
    match = ("match", "greedy", "greedy", "--games", 10**6, "--jobs", jobs, "-o", "g.c9n", "--force")
    with spawn(*match, stderr=subprocess.PIPE) as process:
        wait_for_games(process, 4)
        process.send_signal(getattr(signal, name))
        said = process.stderr.read().decode()
    assert Path("g.c9n.old-1").read_text() == "old" and "g.c9n.old-1" in said
    kept = Path("g.c9n").read_bytes()
    if name == "SIGHUP":
        assert process.returncode == 129 and f"\n{len(starts(kept))} games" in said and "--resume" in said
    longer = f"match greedy greedy --games {len(starts(kept)) + 3}"
    resumed, seed = run(longer, "--resume"), next(c9.read("g.c9n")).tags["Seed"]
    assert resumed[2].startswith(kept) and resumed == run(longer, "--seed", seed, file="whole.c9n")


@posix_only
def test_a_full_disk_leaves_whole_games_and_one_error(run, monkeypatch):
    import resource

    # Under the limit, Python would leave a cut-off .pyc file that breaks every later start.
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (5000, 5000))

    match = "match greedy greedy --games 20 --seed 1"
    with spawn(*match.split(), "-o", "g.c9n", stderr=subprocess.PIPE, preexec_fn=limit) as process:
        said = process.stderr.read().decode()
    assert process.returncode == 2 and said.count("error") == 1
    assert said.endswith("with --resume\ncode9: error: cannot write g.c9n: file too large\n")
    assert said.startswith(f"{len(list(c9.read('g.c9n')))} games")
    assert run(match, "--resume") == run(match, file="whole.c9n")


def test_a_log_gets_a_line_of_progress_now_and_then(code9, monkeypatch):
    clock = iter(range(0, 10**6, 4))
    monkeypatch.setattr("code9cli.cli.output.progress.monotonic", lambda: next(clock))
    call = code9("match", "greedy", "random", "--games", 20, "--seed", 1)
    assert re.findall(r"progress: (\d+) of 20 games  greedy 100%", call.err) == ["3", "11", "19"]


@pytest.mark.parametrize(
    "other", [f"new={bot('b')} greedy --time 9000", f"new={bot('a')} greedy --time 9001"]
)
def test_another_program_or_clock_under_the_same_name_is_refused(run, other):
    games = run(f"match new={bot('a')} greedy --time 9000 --games 2")[2]
    status, message, after, _ = run(f"match {other} --games 4 --resume")
    assert (status, after) == (2, games) and "another command for a bot" in message
    assert b"sys" not in games


def test_games_with_no_digest_of_the_setup_still_resume(run):
    call = f"match {bot('a')} greedy --time 9000"
    Path("g.c9n").write_bytes(re.sub(rb"\[MatchSetup .*\n", b"", run(call, "--games", "2")[2]))
    assert len(starts(run(call, "--games", "4", "--resume")[2])) == 4


def test_an_edited_program_is_refused_unless_forced_or_the_games_have_no_checksum(run):
    Path("mine.py").write_text(BOT)
    call = "match 'mine.py a' greedy --time 9000 --seed 1"
    games = run(call, "--games", "2")[2]
    Path("mine.py").write_text(BOT + "# improved")
    status, message, after, _ = run(call, "--games", "4", "--resume")
    assert (status, after) == (2, games) and "program has changed since game 1" in message
    assert len(starts(run(call, "--games", "4", "--resume", "--force")[2])) == 4
    Path("g.c9n").write_bytes(re.sub(rb'(MatchSetup "\w+) \w+', rb"\1", games))
    assert len(starts(run(call, "--games", "4", "--resume")[2])) == 4
