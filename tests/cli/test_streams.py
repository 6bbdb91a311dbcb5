"""What every command does alike, tried on real processes."""

import os
import select
import signal
import subprocess
import sys
import zlib
from subprocess import PIPE

import pytest

import code9cli as c9
from code9cli.cli.main import GROUPS
from support import environment, spawn

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX")
GAME = c9.deal("42", players=["Зоя", "九"]).play("9Dx3C")
TEXT = c9.dumps(GAME).encode()
COMMANDS = [name for names in GROUPS.values() for name in names]


def first_line(process):
    assert select.select([process.stdout], [], [], 60)[0], "nothing was passed on"
    return process.stdout.readline()


@pytest.mark.parametrize("zipped", [False, True])
def test_records_are_passed_on_while_the_producer_still_runs(zipped):
    packer = zlib.compressobj(wbits=31)
    with spawn("convert", "--to", "json", stdin=PIPE, stdout=PIPE) as process:
        process.stdin.write(
            packer.compress(TEXT * 2) + packer.flush(zlib.Z_SYNC_FLUSH) if zipped else TEXT * 2
        )
        process.stdin.flush()
        assert first_line(process).decode() == c9.dumps(GAME, format="json")
        process.kill()


def test_ctrl_c_is_quiet():
    with spawn("fmt", stdin=PIPE, stdout=PIPE, stderr=PIPE) as process:
        process.stdin.write(TEXT * 2)
        process.stdin.flush()
        first_line(process)
        process.send_signal(signal.SIGINT)
        assert (process.wait(), process.stderr.read()) == (130, b"")


def test_a_closed_pipe_is_quiet():
    with spawn("new", "--count", 10**9, stdout=PIPE, stderr=PIPE) as process:
        first_line(process)
        process.stdout.close()
        assert (process.wait(), process.stderr.read()) == (0, b"")


def test_a_closed_pipe_does_not_hide_a_failed_check(tmp_path):
    (tmp_path / "bad.c9n").write_bytes((TEXT + b"pass\n") * 3000)
    with spawn("validate", tmp_path, stdout=PIPE, stderr=PIPE) as process:
        first_line(process)
        process.stdout.close()
        assert (process.wait(), process.stderr.read()) == (1, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_output_that_cannot_be_written():
    with open("/dev/full", "wb") as full, spawn("new", stdout=full, stderr=PIPE) as process:
        assert process.stderr.read() == b"code9: error: cannot write the output: no space left on device\n"
        assert process.wait() == 2


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_records_are_the_same_bytes_in_any_locale(encoding):
    narrow = environment(PYTHONIOENCODING=encoding, LC_ALL="C", COLUMNS="20")
    process = spawn("fmt", stdin=PIPE, stdout=PIPE, stderr=PIPE, env=narrow)
    out, err = process.communicate(TEXT + TEXT + "9♠-off".encode())
    assert out.startswith(TEXT)
    assert b"error[out-of-turn]" in err


def test_a_terminal_on_standard_input_is_not_waited_for():
    keyboard, terminal = os.openpty()
    process = spawn("validate", stdin=terminal, stderr=PIPE)
    assert b"no input" in process.communicate(timeout=60)[1]
    assert process.returncode == 2
    os.close(keyboard)
    os.close(terminal)


def test_a_deal_is_asked_for_row_by_row():
    rows = str(GAME.start)[3:].split("/")
    keyboard, terminal = os.openpty()
    typed = [rows[0], "7C AD", rows[0], rows[2], "", *rows[1:], "D", "D C"]
    os.write(keyboard, "\n".join([*typed, ""]).encode())
    out, err = spawn("new", "--deal", "-", stdin=terminal, stdout=PIPE, stderr=PIPE).communicate(timeout=60)
    assert c9.loads(out.decode()).start == GAME.start
    assert b"a row has 6 cards, not 2" in err
    assert b"already stands in row 6" in err
    os.close(keyboard)
    os.close(terminal)


def test_the_plain_commands_load_nothing_heavy():
    script = """if True:
        import sys
        from code9cli.cli.main import run
        run(["new"]), run(["validate"]), run(["fmt"])
        print(list({"rich", "prompt_toolkit", "code9cli.engine", "filelock"} & sys.modules.keys()))"""
    call = subprocess.run([sys.executable, "-P", "-c", script], input=TEXT, capture_output=True)
    assert call.stdout.endswith(b"\n[]\n")


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(code9, command):
    call = code9(command, "--help")
    assert call.status == 0
    assert "$ " in call.out
    assert f"code9 {command}" in call.out.partition("$ ")[2]


def test_slips_get_the_right_call(code9):
    assert "code9 show game.c9n" in code9("game.c9n").err
    mistyped = code9("valdate")
    assert mistyped.status == 2
    assert "'validate'" in mistyped.err


def test_shell_completion():
    asking = environment(_CODE9_COMPLETE="complete_bash", COMP_WORDS="code9 validate --st", COMP_CWORD="2")
    assert spawn(env=asking, stdout=PIPE).communicate()[0] == b"--strict\n"


@pytest.mark.parametrize("shell", ["powershell", "pwsh"])
def test_completion_never_changes_powershells_execution_policy(code9, monkeypatch, shell):
    monkeypatch.setattr("shellingham.detect_shell", lambda: (shell, shell))
    monkeypatch.setattr("subprocess.run", lambda *call, **options: pytest.fail(f"it ran {call}"))
    call = code9("--install-completion")
    assert call.status == 2 and "Invoke-Expression" in call.err
