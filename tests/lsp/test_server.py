"""The language server, as pytest-lsp's client meets it."""

import asyncio
import sys
from concurrent.futures import ThreadPoolExecutor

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
        shown.startswith("``````text\n9 of diamonds takes 3 of clubs")
        and "[9♦]" in shown
        and "D 60%" in shown
    )


@pytest.mark.parametrize("text", [H + "e6d6 {so} *", H + "9D-a1  *\n" + H + "e6d6"])
def test_formatting_is_what_fmt_gives(editor, code9, text):
    editor.open(text)
    (edit,) = editor.ask("formatting", types.DocumentFormattingParams(ID, types.FormattingOptions(2, True)))
    assert applied(text, edit) == code9("fmt", stdin=text).out


def test_the_outline_the_folds_and_the_colours(editor):
    editor.open(H + "9Dx3C (7DxAS\n) {a\nb} *\n\n" + (EXAMPLES / "games" / "reviewed.c9n").read_text("utf-8"))
    assert len(editor.ask("document_symbol", types.DocumentSymbolParams(ID))) == 2
    folds = [
        (each.start_line, each.end_line) for each in editor.ask("folding_range", types.FoldingRangeParams(ID))
    ]
    assert folds[:3] == [(0, 3), (1, 2), (2, 3)]
    data = editor.ask("semantic_tokens_full", types.SemanticTokensParams(ID)).data
    assert list(data[:10]) == [0, 1, 4, 0, 0, 0, 4, 5, 1, 0]
