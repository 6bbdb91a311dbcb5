"""The language server, as pytest-lsp's client meets it."""

import asyncio
import json
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import reduce

import pytest
from lsprotocol import types
from pytest_lsp import client_capabilities, make_test_lsp_client

import code9cli as c9
from support import EXAMPLES

H = '[Seed "42"] [Order "DC"]\n'
URI = "file:///game.c9n"
ID = types.TextDocumentIdentifier(URI)


class Editor:
    """A client with plain calls. Its event loop runs in a thread, since Playwright may have this one."""

    def __init__(self, thread):
        self._thread, self._runner, self.version = thread, asyncio.Runner(), 0
        self.client = make_test_lsp_client()
        self.run(lambda: self.client.start_io(sys.executable, "-m", "code9cli", "lsp"))
        abilities = client_capabilities("visual-studio-code")
        self.run(lambda: self.client.initialize_session(types.InitializeParams(abilities)))

    def run(self, call):
        async def main():
            return await call()

        return self._thread.submit(self._runner.run, main()).result()

    def open(self, text, language="c9n"):
        """Returns each diagnostic's code and range."""
        item = types.TextDocumentItem(URI, language, 1, text)

        async def opened():
            self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
            await self.client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)

        self.run(opened)
        return [(each.code, repr(each.range)) for each in self.client.diagnostics[URI]]

    def ask(self, request, params):
        return self.run(lambda: getattr(self.client, f"text_document_{request}_async")(params))


@pytest.fixture(scope="module")
def editor():
    with ThreadPoolExecutor(1) as thread:
        yield (editor := Editor(thread))
        editor.run(editor.client.shutdown_session)
        editor.run(editor.client.stop)


def cursor_in(editor, text):
    """Opens a text in which | marks the cursor."""
    before = text.partition("|")[0]
    editor.open(text.replace("|", ""))
    return types.Position(before.count("\n"), len(before.rpartition("\n")[2]))


def applied(text, edit):
    lines = text.split("\n")
    start, end = (
        len("\n".join([*lines[: at.line], ""])) + at.character for at in (edit.range.start, edit.range.end)
    )
    return text[:start] + edit.new_text + text[end:]


def test_every_fault_has_its_whole_range_in_utf_16_units_with_crlf(editor):
    text = H.replace("\n", "\r\n") + "{😀} 9Dx3C (9D-a1) 9CxAS 9Dx9H *"
    assert editor.open(text) == [("not-adjacent", "1:12-1:17"), ("not-adjacent", "1:25-1:30")]


def test_only_the_fences_of_a_markdown_document_are_checked(editor):
    assert editor.open(f"# 9D-a1\n\n> ```c9n\n> {H}> 9D-a1 *\n> ```\n", "markdown") == [
        ("not-adjacent", "4:2-4:7")
    ]
    assert editor.open("# No fence\n", "markdown") == []


def test_a_document_past_the_limit_gets_one_diagnostic(editor):
    assert [code for code, _range in editor.open("9D-a1 " * 3_000_000)] == ["too-large"]


@pytest.mark.parametrize(
    ("text", "fixed"),
    [
        (H + "9Dx3|D *", H + "9Dx3C *"),
        ('[Order "DC"]\n[Se|de "42"] 9Dx3C *', '[Order "DC"]\n[Seed "42"] 9Dx3C *'),
        (H + "9Dx3C |{Good. 9CxAS *", H + "9Dx3C {Good.} 9CxAS *"),
        (H + "9Dx3C |(7DxAS\n9CxAS *", H + "9Dx3C (7DxAS)\n9CxAS *"),
    ],
)
def test_the_first_quick_fix_is_what_was_meant(editor, text, fixed):
    at = cursor_in(editor, text)
    first, *_ = editor.ask(
        "code_action", types.CodeActionParams(ID, types.Range(at, at), types.CodeActionContext([]))
    )
    assert applied(text.replace("|", ""), first.edit.changes[URI][0]) == fixed


@pytest.mark.parametrize(
    ("text", "moves"),
    [
        (H + "|", []),
        (H + "1. 9Dx3C 9C| *", ["9Dx3C"]),
        (H + "9Dx3C 9CxAS (|", ["9Dx3C"]),
        (H + "9Dx3C (9D-a1) |", ["9Dx3C"]),
        (H + "9D-a1 |", None),
        (H + "9Dx3C {so |} *", None),
        (H + "9Dx3C ; so |", None),
    ],
)
def test_completion_offers_the_legal_moves_where_they_are_known(editor, text, moves):
    items = editor.ask("completion", types.CompletionParams(ID, cursor_in(editor, text)))
    legal = [] if moves is None else c9.deal("42").play(*moves).position.legal_moves()
    assert [item.label for item in items] == sorted(legal)


def test_completion_offers_tags(editor):
    assert "Order" in [
        item.label for item in editor.ask("completion", types.CompletionParams(ID, cursor_in(editor, "[Or|")))
    ]


def test_a_hover_has_the_grid_and_the_review_and_keeps_a_users_text_as_text(editor):
    at = cursor_in(editor, H + "9D|x3C {[%eval D:60 C:40] [%why ``` <b>Bad</b>]} *")
    shown = editor.ask("hover", types.HoverParams(ID, at)).contents.value
    assert (
        shown.startswith("````text\n9 of diamonds takes 3 of clubs") and "[9♦]" in shown and "D 60%" in shown
    )


def formatted(editor, text, language="c9n"):
    editor.open(text, language)
    edits = editor.ask("formatting", types.DocumentFormattingParams(ID, types.FormattingOptions(2, True)))
    return edits, reduce(applied, reversed(edits), text)


@pytest.mark.parametrize("text", [H + "e6d6 {so} *", H + "9D-a1  *\n" + H + "e6d6", f"\n\n{H}* {H}*\n\n\n"])
def test_formatting_is_what_fmt_gives(editor, code9, text):
    assert formatted(editor, text)[1] == code9("fmt", stdin=text).out


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(("language", "around"), [("c9n", "{}\n"), ("markdown", "Prose\n```c9n\n{}```\n")])
def test_formatting_changes_only_the_lines_that_differ(editor, language, around, line_end):
    game = around.format(c9.dumps(c9.deal("42").play("9Dx3C")).rstrip() + "\n").replace("\n", line_end)
    typed = game.replace("9Dx3C", "e6d6")
    edits, text = formatted(editor, typed + game + typed, language)
    assert text == game * 3 and [edit.new_text for edit in edits] == [f"1. 9Dx3C{line_end}"] * 2


def test_formatting_a_long_fence_leaves_the_games_between_two_changes_alone(editor):
    game, others = (
        c9.dumps(c9.deal("42").play("9Dx3C")),
        (c9.dumps(c9.deal(str(seed))) for seed in range(200)),
    )
    written = f"```c9n\n{game}{''.join(others)}{game.rstrip()}\n```\n"
    edits, text = formatted(editor, written.replace("9Dx3C", "e6d6"), "markdown")
    assert text == written and [edit.new_text for edit in edits] == ["1. 9Dx3C\n"] * 2


def test_a_selection_gets_the_fixes_of_every_game_in_it(editor):
    editor.open(f"{H}9Dx3D *\n" * 3)
    selection = types.Range(types.Position(0, 0), types.Position(3, 2))
    fixes = editor.ask("code_action", types.CodeActionParams(ID, selection, types.CodeActionContext([])))
    assert {fix.diagnostics[0].range.start.line for fix in fixes} == {1, 3}


@pytest.mark.parametrize(
    ("text", "label", "completed"),
    [
        ("[|]", "Seed", '[Seed "]'),
        ("[|]\n" + H, "Event", '[Event "]\n' + H),
        ('[Se|de "42"]', "Seed", '[Seed "42"]'),
        (H + "9D|x3D!? *", "9Dx3C", H + "9Dx3C!? *"),
    ],
)
def test_a_completion_replaces_the_whole_word(editor, text, label, completed):
    items = editor.ask("completion", types.CompletionParams(ID, cursor_in(editor, text)))
    (edit,) = (item.text_edit for item in items if item.label == label)
    assert applied(text.replace("|", ""), edit) == completed


def test_a_fence_that_is_never_closed_is_reported_and_an_ignored_one_is_not(editor):
    text = f"```c9n ignore\n{H}9D-a1\n```\n> ```c9n\n> {H}> *\n"
    assert editor.open(text, "markdown") == [("markdown-fence", "4:0-5:0")]


def test_a_record_outside_the_fences_is_reported(editor):
    assert editor.open(f"```c9n\n{H}*\n```\n```c9\n{H}*\n```\n", "markdown") == [
        ("markdown-fence", "5:0-6:0")
    ]


@pytest.mark.parametrize(
    ("ending", "status"), [(["shutdown", "exit"], 0), (["exit"], 1), ([], -signal.SIGTERM)]
)
@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_the_server_ends_as_the_protocol_asks_with_its_input_still_open(ending, status):
    def send(method, **more):
        body = json.dumps({"jsonrpc": "2.0", "method": method, **more}).encode()
        server.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        server.stdin.flush()

    with subprocess.Popen(
        [sys.executable, "-m", "code9cli", "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as server:
        send("initialize", id=1, params={"capabilities": {}})
        server.stdout.readline()
        for method in ending:
            send(method, **({"id": 2} if method == "shutdown" else {}))
        if not ending:
            server.terminate()
        assert server.wait(60) == status


def test_the_outline_the_folds_and_the_colours(editor):
    editor.open(H + "9Dx3C (7DxAS\n) {a\nb} *\n\n" + (EXAMPLES / "games" / "reviewed.c9n").read_text("utf-8"))
    assert len(editor.ask("document_symbol", types.DocumentSymbolParams(ID))) == 2
    folds = [
        (each.start_line, each.end_line) for each in editor.ask("folding_range", types.FoldingRangeParams(ID))
    ]
    assert folds[:3] == [(0, 3), (1, 2), (2, 3)]
    data = editor.ask("semantic_tokens_full", types.SemanticTokensParams(ID)).data
    assert list(data[:10]) == [0, 1, 4, 0, 0, 0, 4, 5, 1, 0]
