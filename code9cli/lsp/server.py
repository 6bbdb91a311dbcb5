"""The language server's requests, each answered from the document that it names."""

import asyncio
import gc
import re
from bisect import bisect_left, bisect_right
from io import BytesIO

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from code9cli.build import VERSION
from code9cli.files.write import Revision, Unrewritable
from code9cli.lsp import cursor, structure
from code9cli.lsp.diagnostics import diagnostic, diagnostics_of, fixes_for
from code9cli.lsp.document import Document
from code9cli.notation.grammar import unify_line_ends
from code9cli.notation.markdown import is_markdown
from code9cli.record.tags import is_unicode

_LEGEND = types.SemanticTokensLegend(structure.TOKEN_TYPES, [])
_MAX_TEXT_COLOURED_AT_ONCE = 1 << 20
"""A longer document is coloured only by the range in view, which bounds the memory."""

# Whole texts, since pygls would count lines by Python's rules, and so end one at a form feed.
server = LanguageServer("code9", VERSION, text_document_sync_kind=types.TextDocumentSyncKind.Full)
_documents: dict[str, Document] = {}
_checks: dict[str, asyncio.TimerHandle] = {}


def _document(id: types.TextDocumentIdentifier) -> Document:
    return _documents.get(id.uri) or Document("", False, "utf-16")


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def _changed(params: types.DidOpenTextDocumentParams | types.DidChangeTextDocumentParams) -> None:
    uri = params.text_document.uri
    held, encoding = server.workspace.get_text_document(uri), server.workspace.position_encoding or "utf-16"
    is_prose = held.language_id == "markdown" or is_markdown(uri)
    _documents[uri] = document = Document(
        held.source, is_prose, getattr(encoding, "value", encoding), _documents.get(uri)
    )

    def check() -> None:
        server.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(uri, diagnostics_of(document), params.text_document.version)
        )
        # Reading a fault leaves a cycle that holds the whole text, and Python counts objects, not bytes.
        gc.collect()

    # A moment later, so that of the keystrokes that have piled up, only the last is checked.
    if uri in _checks:
        _checks[uri].cancel()
    _checks[uri] = asyncio.get_running_loop().call_later(0.002, check)


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def _closed(params: types.DidCloseTextDocumentParams) -> None:
    uri = params.text_document.uri
    if _documents.pop(uri, None):
        _checks.pop(uri).cancel()
        server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))


@server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix]))
def _quick_fixes(params: types.CodeActionParams) -> list[types.CodeAction]:
    found = _document(params.text_document).game_at(params.range.start)
    actions = []
    for problem in found[0].problems if found else ():
        assert found
        shown = diagnostic(found[0], problem)
        if (
            shown.range.start.line <= params.range.end.line
            and params.range.start.line <= shown.range.end.line
        ):
            for title, edit in fixes_for(found[0], problem):
                changes = types.WorkspaceEdit({params.text_document.uri: [edit]})
                actions.append(types.CodeAction(title, types.CodeActionKind.QuickFix, [shown], edit=changes))
    return actions


@server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(["[", "-"]))
def _completion(params: types.CompletionParams) -> list[types.CompletionItem]:
    found = _document(params.text_document).game_at(params.position)
    return cursor.completions(*found) if found else []


@server.feature(types.TEXT_DOCUMENT_HOVER)
def _hover(params: types.HoverParams) -> types.Hover | None:
    found = _document(params.text_document).game_at(params.position)
    if not (shown := found and cursor.hover(*found)):
        return None
    text, place = shown
    abilities = server.client_capabilities.text_document
    if types.MarkupKind.Markdown not in (
        (abilities and abilities.hover and abilities.hover.content_format) or ()
    ):
        return types.Hover(types.MarkupContent(types.MarkupKind.PlainText, text), place)
    # A fence keeps the grid's columns and a user's text as they are. No run of backticks in it is as long.
    fence = "`" * (3 + max(map(len, re.findall("`+", text)), default=0))
    return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, f"{fence}text\n{text}\n{fence}"), place)


@server.feature(types.TEXT_DOCUMENT_FORMATTING)
def _format(params: types.DocumentFormattingParams) -> list[types.TextEdit]:
    """As `fmt --write` would. The line ends are the editor's business."""
    document = _document(params.text_document)
    if not (document.regions and is_unicode(document.source)):
        return []
    revision = Revision(
        BytesIO(document.source.encode()), "a.md" if document.is_markdown else "a.c9n", "utf-8"
    )
    try:
        parts = revision.parts(lambda readings: ((reading, reading.record) for reading in readings))
        text = unify_line_ends(b"".join(part.content for part in parts).decode())
    except Unrewritable:
        return []
    line_end = "\r\n" if "\r\n" in document.source else "\n"
    return (
        [types.TextEdit(document.whole(), text.replace("\n", line_end))]
        if text.split("\n") != document.lines
        else []
    )


@server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def _outline(params: types.DocumentSymbolParams) -> list[types.DocumentSymbol]:
    return structure.outline(_document(params.text_document).games)


@server.feature(types.TEXT_DOCUMENT_FOLDING_RANGE)
def _folds(params: types.FoldingRangeParams) -> list[types.FoldingRange]:
    return structure.folds(_document(params.text_document).games)


@server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_FULL, _LEGEND)
def _colours(params: types.SemanticTokensParams) -> types.SemanticTokens | None:
    games = _document(params.text_document).games
    is_short = sum(len(game.text) for game in games) <= _MAX_TEXT_COLOURED_AT_ONCE
    return structure.semantic_tokens(games) if is_short else None


@server.feature(types.TEXT_DOCUMENT_SEMANTIC_TOKENS_RANGE, _LEGEND)
def _colours_in_view(params: types.SemanticTokensRangeParams) -> types.SemanticTokens:
    first, last = params.range.start, params.range.end
    games = _document(params.text_document).games
    begin = bisect_left(games, first.line, key=lambda game: game.whole().end.line)
    return structure.semantic_tokens(
        games[begin : bisect_right(games, last.line, key=lambda game: game.whole().start.line)]
    )
