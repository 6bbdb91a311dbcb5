"""Runs the examples in the README, the manual and the specification.

A console block after the line `<!-- run -->` is run in bash, in one folder for the whole page. Its output
must be what the page shows, where a line `...` stands for any lines.
"""

import doctest
import os
import re
import shutil
import subprocess

import pytest

import code9cli as c9
from support import EXAMPLES, ROOT, environment

PAGES = sorted([*ROOT.glob("*.md"), EXAMPLES / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("spec/*.md")])


def blocks(page, opening):
    return re.findall(rf"^{opening}\n(.*?)^```$", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


def pages_with(opening):
    chosen = [page for page in PAGES if blocks(page, opening)]
    return pytest.mark.parametrize("page", chosen, ids=lambda page: str(page.relative_to(ROOT)))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.skipif(os.name != "posix" or not shutil.which("bash"), reason="needs bash")
@pages_with("<!-- run -->\n```console")
def test_console_examples_print_what_they_show(page, folder):
    for block in blocks(page, "<!-- run -->\n```console"):
        for command, shown in re.findall(r"^\$ ((?:.*[\\|]\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
            if missing := [
                tool for tool in ("jq", "parallel") if f"{tool} " in command and not shutil.which(tool)
            ]:
                pytest.skip(f"needs {missing[0]}")
            options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
            printed = subprocess.run(["bash", "-c", command], env=environment(), **options).stdout.decode()
            lines = [
                r"(?:.*\n)*" if line == "..." else re.escape(line) + r" *\n" for line in shown.splitlines()
            ]
            assert re.fullmatch("".join(lines) + r"\n*", printed), f"$ {command}\n{printed}"


@pages_with("```pycon")
def test_python_examples_print_what_they_show(page, folder):
    session = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "```pycon")), {}, page.name, None, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(session).failed == 0


def test_the_specification_shows_what_the_program_does():
    (text,) = blocks(ROOT / "spec/notation.md", "```c9n")
    assert c9.dumps(c9.loads(text)) == text
    (line,) = blocks(ROOT / "spec/json.md", "```json")
    assert c9.dumps(c9.loads(line), format="json").split() == line.split()
    (program,) = blocks(ROOT / "spec/notation.md", "```python")
    defined = {}
    exec(program, defined)
    start = c9.deal("any", players=3).start
    assert defined["deal"]("any", 3) == (list(start.cards.values()), list(start.order))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    prose = re.sub(r"^```.*?^```$", "", page.read_text("utf-8"), flags=re.MULTILINE | re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]
