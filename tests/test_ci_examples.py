"""The pre-commit hooks and the example workflow, with their commands run as they are written."""

import re
import shlex
import shutil
import subprocess
import sys
import textwrap

import pytest

import code9cli as c9
from support import EXAMPLES, ROOT, environment, played
from support.programs import find_or_skip

WORKFLOW = EXAMPLES / "ci" / "check-records.yml"
TYPED = '[Order "D C"]\n[Seed "42"]\n9dx3c *\n'
BAD = TYPED.replace("3c", "9c")


def commands_in(path, key):
    return [shlex.split(line) for line in re.findall(rf"{key}: code9 (.*)", path.read_text(encoding="utf-8"))]


@pytest.mark.parametrize(
    "workflow",
    sorted([*EXAMPLES.glob("*/*.yml"), *ROOT.glob(".github/workflows/*"), *EXAMPLES.glob("*/.github/*/*")]),
    ids=lambda path: path.name,
)
def test_actionlint_accepts_the_workflow(workflow):
    if shutil.which("actionlint") is None:
        pytest.skip("actionlint is not on the path")
    checked = subprocess.run(["actionlint", workflow], capture_output=True, text=True)
    assert (checked.returncode, checked.stdout) == (0, "")


def test_the_workflow_marks_the_faulty_line(code9, tmp_path):
    validate, fmt = commands_in(WORKFLOW, "run")
    (tmp_path / "games").mkdir()
    (tmp_path / "games/good.c9n").write_bytes(c9.dumps(played(1)).encode())
    assert code9(*validate).status == code9(*fmt).status == 0
    (tmp_path / "games/new.c9n").write_text(TYPED)
    assert (code9(*validate).status, code9(*fmt).status) == (0, 1)
    (tmp_path / "games/new.c9n").write_text(BAD)
    call = code9(*validate)
    assert call.status == 1
    assert re.match(r"::error file=games[/\\]new.c9n,line=3,col=1,", call.out)


@pytest.mark.skipif(sys.platform == "win32", reason="the workflow runs on Linux")
@pytest.mark.parametrize(("source", "status"), [("", 2), ("code9cli", 2), ("./vendor/code9cli", 0)])
def test_the_workflow_never_installs_by_name(source, status):
    script = textwrap.dedent(re.search(r"run: \|\n(.*?)\n\n", WORKFLOW.read_text(encoding="utf-8"), re.S)[1])
    command = [find_or_skip("bash"), "-ec", f'python() {{ echo "$@"; }}\n{script}']
    ran = subprocess.run(command, env=environment(CODE9_SOURCE=source), capture_output=True, text=True)
    assert (ran.returncode, "pip install" in ran.stdout) == (status, status == 0)


def test_the_hooks_refuse_a_bad_record_and_tidy_a_typed_one(code9, tmp_path):
    validate, fmt = commands_in(ROOT / ".pre-commit-hooks.yaml", "entry")
    (tmp_path / "bad.c9n").write_text(BAD)
    (tmp_path / "typed.c9n").write_text(TYPED)
    assert code9(*validate, "typed.c9n", "bad.c9n").status == 1
    assert code9(*validate, "typed.c9n").status == code9(*fmt, "typed.c9n").status == 0
    assert (tmp_path / "typed.c9n").read_text() == c9.dumps(c9.deal("42").play("9Dx3C"))


@pytest.mark.parametrize("workflow", sorted(EXAMPLES.glob("*/*.yml")), ids=lambda path: path.name)
def test_no_workflow_installs_by_name_or_needs_what_a_fork_is_not_given(workflow):
    assert not re.search(r"pip install code9|vars\.|secrets\.", workflow.read_text("utf-8"))
