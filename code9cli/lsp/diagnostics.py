"""A document's faults as the editor's diagnostics, and the quick fixes for them."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import chain, islice

from lsprotocol import types

from code9cli.game.errors import Fault
from code9cli.language import _, worded
from code9cli.lsp.document import GameText, OpenDocument, Problem, misspelt_tag, read_alone
from code9cli.notation.grammar import line_end
from code9cli.notation.markdown import unclosed_warning
from code9cli.notation.prose import findings_in_prose
from code9cli.notation.splitter import Piece
from code9cli.record.diagnostics import Finding
from code9cli.view.error_text import explain
from code9cli.view.safe_text import visible_lines

MAX_DIAGNOSTICS = 1000
_CLOSERS = {"unclosed-comment": "}", "unclosed-variation": ")"}
_PLACES_TRIED, _LONGEST_GAME_TRIED = 40, 100_000


def diagnostics_of(document: OpenDocument) -> list[types.Diagnostic]:
    if fault := document.fault:
        start = types.Range(types.Position(0, 0), types.Position(0, 1))
        return [
            types.Diagnostic(
                start, explain(fault)[0], types.DiagnosticSeverity.Error, fault.code, source="code9"
            )
        ]
    found = (diagnostic(game, problem) for game in document.games for problem in game.problems)
    fences = (region.fence for region in document.regions)
    of_lines = chain(
        (unclosed_warning(fence, "", 1) for fence in fences if not fence.is_closed),
        findings_in_prose(document.text, "") if document.is_markdown else (),
    )
    shown = (_shown(finding, document.whole_line(finding.diagnostic.line - 1)) for finding in of_lines)
    return list(islice(chain(found, shown), MAX_DIAGNOSTICS))


def diagnostic(game: GameText, problem: Problem) -> types.Diagnostic:
    return _shown(problem.finding, game.range(problem.start, problem.end))


def _shown(finding: Finding, place: types.Range) -> types.Diagnostic:
    found, message = finding.diagnostic, "\n".join(filter(None, map(worded, finding.phrases)))
    severity = (
        types.DiagnosticSeverity.Error if found.severity == "error" else types.DiagnosticSeverity.Warning
    )
    return types.Diagnostic(place, visible_lines(message), severity, found.code, source="code9")


def fixes_for(game: GameText, problem: Problem) -> Iterator[tuple[str, types.TextEdit]]:
    """Each with its title, the likeliest first."""
    fault = problem.finding.fault
    if fault is None or game.piece.is_json:
        return
    for move in _moves_meant(fault, game.text[problem.start : problem.end]):
        yield _("Change to {text}", text=move), types.TextEdit(game.range(problem.start, problem.end), move)
    if misspelt := misspelt_tag(problem.finding, game.text):
        tag, span = misspelt
        yield _("Change to {text}", text=tag), types.TextEdit(game.range(*span), tag)
    if closer := _CLOSERS.get(fault.code):
        at = _place_to_close(game.text, problem.start, closer)
        yield _("Add the missing {text}", text=closer), types.TextEdit(game.range(at, at), closer)


def _moves_meant(fault: Fault, typed: str) -> list[str]:
    """The legal moves that the message or its first line of help offers."""
    if fault.position is None:
        return []
    offered = " ".join(map(str, fault.phrases[:2]))
    moves = [move for move in fault.position.legal_moves() if move in offered and move != typed]
    return sorted(moves, key=lambda move: -SequenceMatcher(None, move.upper(), typed.upper()).ratio())


def _place_to_close(text: str, opening: int, closer: str) -> int:
    """The end of the line, unless the game reads well only if it is closed after another word."""
    usual = opening + len(text[opening : line_end(text, opening)].rstrip())
    words = islice(re.compile(r"\S+").finditer(text, opening), _PLACES_TRIED)

    def reads_well(at: int) -> bool:
        return not read_alone(Piece("", text[:at] + closer + text[at:], 1, 1)).findings

    places = [usual, *(word.end() for word in words)] if len(text) < _LONGEST_GAME_TRIED else []
    return next(filter(reads_well, places), usual)
