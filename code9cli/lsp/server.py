"""The language server's requests, each answered from the document that it names."""

import asyncio
from io import BytesIO
from itertools import islice

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from code9cli.build import VERSION
from code9cli.files.read import is_markdown
from code9cli.files.write import Revision, Unrewritable
from code9cli.lsp import cursor, structure
from code9cli.lsp.diagnostics import diagnostic, diagnostics_of, fixes_for
from code9cli.lsp.document import OpenDocument
from code9cli.notation.grammar import unify_line_ends
from code9cli.record.tags import is_unicode
from code9cli.view.export.markdown import fenced
from code9cli.view.export.patch import changed_lines

_LEGEND = types.SemanticTokensLegend(structure.TOKEN_TYPES, [])
_MAX_TEXT_COLOURED_AT_ONCE = 1 << 20
"""A longer document is coloured only by the range in view, which bounds the memory."""
_MAX_PROBLEMS_FIXED = 100
"""Editors ask for quick fixes whenever the selection changes, even to the whole of a long document."""

# Whole texts, since pygls would count lines by Python's rules, and so end one at a form feed.
server = LanguageServer("code9", VERSION, text_document_sync_kind=types.TextDocumentSyncKind.Full)
_documents: dict[str, OpenDocument] = {}
_checks: dict[str, asyncio.TimerHandle] = {}


def _document(id: types.TextDocumentIdentifier) -> OpenDocument:
    return _documents.get(id.uri) or OpenDocument("", False, "utf-16")


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def _changed(params: types.DidOpenTextDocumentParams | types.DidChangeTextDocumentParams) -> None:
    uri = params.text_document.uri
    held, encoding = server.workspace.get_text_document(uri), server.workspace.position_encoding or "utf-16"
    is_prose = held.language_id == "markdown" or is_markdown(uri)
    _documents[uri] = document = OpenDocument(
        held.source, is_prose, getattr(encoding, "value", encoding), _documents.get(uri)
    )

    def check() -> None:
        server.text_document_publish_diagnostics(
            types.PublishDiagnosticsParams(uri, diagnostics_of(document), params.text_document.version)
        )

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
    first, last, actions = params.range.start.line, params.range.end.line, []
    selected = (
        (game, problem, shown)
        for game in _document(params.text_document).games_on(params.range)
        for problem in game.problems
        if (shown := diagnostic(game, problem)).range.start.line <= last and first <= shown.range.end.line
    )
    for game, problem, shown in islice(selected, _MAX_PROBLEMS_FIXED):
        for title, edit in fixes_for(game, problem):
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
    # A fence keeps the grid's columns and a user's text as they are.
    return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, fenced(text, "text")), place)


@server.feature(types.TEXT_DOCUMENT_FORMATTING)
def _format(params: types.DocumentFormattingParams) -> list[types.TextEdit]:
    """As `fmt --write` would, but only the lines that differ, so that the cursor and marks stay put."""
    document = _document(params.text_document)
    if not (document.regions and is_unicode(document.source)):
        return []
    # The line ends are the editor's business.
    content = BytesIO(unify_line_ends(document.source).encode())
    revision = Revision(content, "a.md" if document.is_markdown else "a.c9n", "utf-8")
    try:
        parts = list(revision.parts(lambda readings: ((reading, reading.record) for reading in readings)))
    except Unrewritable:
        return []
    line_end = "\r\n" if "\r\n" in document.source else "\n"
    return [
        types.TextEdit(
            types.Range(document.start_of_line(first), document.start_of_line(end)),
            text.replace("\n", line_end),
        )
        for first, end, text in changed_lines([part.old for part in parts], [part.new for part in parts])
    ]


@server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def _outline(params: types.DocumentSymbolParams) -> list[types.DocumentSymbol]:
    return structure.symbols(_document(params.text_document).games)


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
    return structure.semantic_tokens(_document(params.text_document).games_on(params.range))


def serve() -> bool:
    """Runs until the editor says `exit` or closes the pipe. Returns whether it asked for `shutdown` first."""
    requests: list[None] = []
    server.feature(types.SHUTDOWN)(lambda params: requests.append(params))
    server.start_io()
    return bool(requests)
