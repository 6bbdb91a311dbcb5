"""A command never reads what it is writing, and its text never runs as a command in a CI log."""

import os
import re
import subprocess

import pytest

import code9cli as c9
from support import environment, played
from support.collections import game, text_of
from support.programs import find_or_skip

GAMES = text_of(played(seed) for seed in range(3)) * 100


@pytest.fixture
def shell(tmp_path):
    (tmp_path / "games.c9n").write_bytes(GAMES.encode())

    def run(line):
        command = [find_or_skip("bash"), "-o", "pipefail", "-c", f"ulimit -f 4000; {line}"]
        return subprocess.run(command, cwd=tmp_path, env=environment(), capture_output=True, text=True)

    return run


@pytest.mark.parametrize("line", ["code9 filter . > wins.c9n", "code9 filter . | cat > wins.c9n"])
def test_the_output_is_skipped_in_a_folder(shell, tmp_path, line):
    assert shell(line).returncode == 0
    assert (tmp_path / "wins.c9n").read_text("utf-8") == GAMES


@pytest.mark.parametrize(
    "line",
    [
        "code9 fmt games.c9n >> games.c9n",
        "code9 fmt < games.c9n >> games.c9n",
        "ln games.c9n link; code9 convert link --to json >> games.c9n",
    ],
)
def test_the_output_is_refused_when_named(shell, tmp_path, line):
    done = shell(line)
    assert done.returncode == 2 and "is both the input and the output" in done.stderr
    assert (tmp_path / "games.c9n").read_text("utf-8") == GAMES


def test_a_file_that_grows_by_way_of_a_pipe_is_read_only_as_it_was(shell, tmp_path):
    assert shell("code9 fmt games.c9n | cat >> games.c9n").returncode == 0
    assert (tmp_path / "games.c9n").read_text("utf-8") == GAMES * 2


def test_the_library_reads_a_file_only_as_it_was(tmp_path):
    path = tmp_path / "games.c9n"
    path.write_bytes(GAMES.encode())
    with path.open("ab", buffering=0) as file:
        for _, record in zip(range(1000), c9.read(path), strict=False):
            file.write(c9.dumps(record).encode())
    assert path.read_text("utf-8") == GAMES * 2


def test_what_is_no_record_is_skipped_in_a_folder_but_read_if_named(code9, tmp_path):
    (tmp_path / "a.c9n").write_bytes(c9.dumps(played(1)).encode())
    (tmp_path / "._a.c9n").write_bytes(b"\0\5\26\7")
    if hasattr(os, "mkfifo"):
        os.mkfifo(tmp_path / "pipe.c9n")
        os.symlink("someone@host.1", tmp_path / ".#a.c9n")
    assert code9("validate", ".") == (0, "", "1 record checked: 0 errors, 0 warnings\n")
    assert len(list(c9.read(tmp_path))) == 1
    assert "not-c9n" in code9("validate", "._a.c9n").out


@pytest.mark.parametrize(
    "command", ["stats", "stats --by deal", "show", "replay", "filter --player :error::x"]
)
def test_users_text_is_no_command_in_a_ci_log(code9, command):
    record = game("::error::x", "##[error]y", winner=0).annotate(0, comment="a\n  ::warning::z")
    _, out, err = code9(*command.split(), stdin=c9.dumps(record))
    assert "error::x" in out + err
    assert not re.search(r"^\s*::|##\[", out + err, re.MULTILINE)
