import json
import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

import code9cli as c9
from support import EXAMPLES, environment

BOTS = EXAMPLES / "bots"
RACER = shlex.join([sys.executable, str(BOTS / "racer.py")])
SEARCHER = shlex.join([sys.executable, str(BOTS / "searcher.py"), "2"])
FIRST = shlex.join(["sh", str(BOTS / "first.sh")])
needs_sh = pytest.mark.skipif(os.name == "nt" or not shutil.which("sh"), reason="needs a POSIX sh")


def run(script, *arguments, cwd):
    command = ["sh", BOTS / script, *arguments]
    return subprocess.run(command, cwd=cwd, env=environment(HOME=str(cwd)), capture_output=True, text=True)


def has_gnu_parallel():
    return (
        shutil.which("parallel")
        and b"GNU" in subprocess.run(["parallel", "--version"], capture_output=True).stdout
    )


@pytest.mark.parametrize(
    ("bot", "name"), [(RACER, "racer"), (SEARCHER, "searcher"), pytest.param(FIRST, "first", marks=needs_sh)]
)
def test_the_bots_play_whole_games(code9, bot, name):
    call = code9("match", bot, "greedy", "random", "--games", 1, "--time", 5000)
    record = c9.loads(call.out)
    assert name in record.players.values()
    assert record.tags.get("Termination") != "forfeit"


def test_the_shell_bot_is_five_lines():
    assert len((BOTS / "first.sh").read_text().splitlines()) == 5


@needs_sh
@pytest.mark.parametrize(
    ("new", "old", "status"), [(RACER, FIRST, 0), (FIRST, RACER, 1), (FIRST, "sh -c exit", 1)]
)
def test_the_ci_job_passes_only_a_better_bot(tmp_path, new, old, status):
    assert run("check.sh", new, old, "200", cwd=tmp_path).returncode == status
    assert (
        len(list(c9.read(tmp_path / "games.c9n")))
        == json.loads((tmp_path / "summary.json").read_text())["games"]
    )


@needs_sh
def test_a_field_is_rated(tmp_path):
    rated = run("field.sh", "2", FIRST, cwd=tmp_path)
    assert rated.returncode == 0 and rated.stderr.startswith("12 games at 6 tables")


def test_the_workflow_runs_files_that_are_there():
    files = re.findall(r"\w+\.(?:sh|py)", (BOTS / "workflow.yml").read_text())
    assert {"check.sh", "racer.py"} == set(files) <= {file.name for file in BOTS.iterdir()}


@needs_sh
def test_the_split_equals_the_whole(code9, tmp_path):
    if not has_gnu_parallel():
        pytest.skip("needs GNU parallel")
    pieces = run("split.sh", "3", "3", FIRST, "greedy", cwd=tmp_path)
    assert pieces.returncode == 0
    assert pieces.stdout == code9("match", FIRST, "greedy", "--seed", "split", "--games", 9).out
