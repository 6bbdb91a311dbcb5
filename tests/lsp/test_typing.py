"""No half-typed text breaks a request, and what is remembered from the last keystroke changes no answer."""

import gc
from random import Random

import pytest
from lsprotocol.types import Position

from code9cli.lsp import cursor, structure
from code9cli.lsp.diagnostics import diagnostics_of, fixes_for
from code9cli.lsp.document import OpenDocument
from support import ROOT

FILES = sorted(path for path in (ROOT / "spec" / "conformance").glob("*/*.c9n") if path.stat().st_size < 700)


@pytest.mark.parametrize("part", range(4))
def test_the_conformance_files_can_be_typed_a_character_at_a_time(part):
    dice = Random(part)
    assert FILES
    for path in FILES[part::4]:
        text, document, is_markdown = path.read_bytes().decode(errors="replace"), None, dice.random() < 0.1
        text = f"- ```c9n\n  {text}" if is_markdown else text
        for length in range(len(text) + 1):
            document = OpenDocument(text[:length], is_markdown, "utf-16", document)
            found, end = diagnostics_of(document), document.start_of_line(len(document.lines))
            assert all(each.range.start <= each.range.end <= end for each in found), text[:length]
            if dice.random() < 0.1:
                assert found == diagnostics_of(OpenDocument(text[:length], is_markdown, "utf-16"))
                assert min(structure.semantic_tokens(document.games).data, default=0) >= 0
                structure.symbols(document.games), structure.folds(document.games)
                for position in (end, Position(dice.randint(0, end.line), dice.randint(0, 40))):
                    if at := document.game_at(position):
                        cursor.completions(*at), cursor.hover(*at)
                        [list(fixes_for(at[0], problem)) for problem in at[0].problems]


def test_reading_errors_leaves_nothing_for_the_garbage_collector():
    """A cycle would hold a whole version of the document, and Python counts objects, not bytes."""

    def type_all():
        for text in texts:
            document = OpenDocument(text, False, "utf-16")
            diagnostics_of(document)
            if at := document.game_at(document.start_of_line(len(document.lines))):
                cursor.completions(*at)

    texts = [path.read_bytes().decode(errors="replace") for path in FILES]
    type_all()  # for the imports and caches
    gc.collect()
    gc.disable()
    try:
        type_all()
        assert gc.collect() == 0
    finally:
        gc.enable()
