"""Both grammars find the moves that the reader finds, in every valid file of the conformance suite."""

import json
import os
import runpy
import subprocess

import pytest
from pygments.lexers import get_lexer_by_name
from pygments.token import Error, Name

from code9cli.files.read import Source
from code9cli.notation.reader import parsed_text
from code9cli.notation.recovery import Recovery
from support import ROOT
from support.programs import find_or_skip
from support.terminal import Terminal

EXTENSION = ROOT / "tools" / "vscode"


def valid_texts():
    for path in sorted((ROOT / "spec" / "conformance" / "valid").glob("*.c9n")):
        with path.open("rb") as file:
            for reading in Source(file, path.name).reader():
                # The reader skips a zero-width space in a move, but the colours should give it away.
                if "\u200b" in reading.piece.text:
                    continue
                # Stray prose has a warning, and may well look like moves.
                if not reading.piece.is_json and not reading.findings and len(reading.piece.text) < 20_000:
                    yield parsed_text(reading.piece)


def moves_read(text):
    recovery, moves = Recovery(text), []
    while (start := recovery.at) < len(text):
        ply = recovery.walker.ply
        recovery.read_to(start + 1)
        moves += [text[start : recovery.at]] if recovery.walker.ply > ply and text[start] != ")" else []
    return moves


def test_the_lexer_finds_the_readers_moves():
    for text in valid_texts():
        tokens = list(get_lexer_by_name("c9n").get_tokens_unprocessed(text))
        assert "".join(word for _at, kind, word in tokens if kind is not Error) == text
        assert [word.rstrip("#") for _at, kind, word in tokens if kind is Name.Function] == moves_read(
            text
        ), text


def test_the_textmate_grammar_is_up_to_date_and_finds_the_readers_moves():
    assert (EXTENSION / "c9n.tmLanguage.json").read_text() == runpy.run_path(EXTENSION / "make_grammar.py")[
        "grammar"
    ]()
    if not (EXTENSION / "node_modules").exists() and not os.environ.get("CI"):
        pytest.skip("it needs `npm ci --prefix tools/vscode`")
    texts = list(valid_texts())
    printed = subprocess.check_output(
        [find_or_skip("node"), EXTENSION / "scopes.cjs"], input=json.dumps(texts).encode()
    )
    for text, tokens in zip(texts, json.loads(printed), strict=True):
        assert [word.rstrip("#") for word, scope in tokens if "function" in scope] == moves_read(text), text


@pytest.mark.parametrize(
    ("command", "has_colour"),
    [("code9 fmt g.c9n", True), ("NO_COLOR=1 code9 fmt g.c9n", False), ("code9 fmt g.c9n | cat", False)],
)
def test_fmt_has_colour_only_on_a_terminal(tmp_path, command, has_colour):
    (tmp_path / "g.c9n").write_text('[Seed "42"] [Order "DC"] 9Dx3C *')
    with Terminal(command, cwd=tmp_path) as terminal:
        terminal.wait_for("9Dx3C")
        assert (
            any(cell.fg != "default" for row in terminal.screen.buffer.values() for cell in row.values())
            == has_colour
        )
