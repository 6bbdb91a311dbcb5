"""Looks in a Markdown document for what should not stand outside its fences: records, and git's conflicts.

The document's line ends must be LF.
"""

import re
from collections.abc import Callable, Iterator
from heapq import merge
from typing import Literal

from code9cli.game.errors import Fault
from code9cli.game.patterns import lazy_pattern
from code9cli.game.wording import Phrase
from code9cli.notation.damage import CONFLICT_ADVICE
from code9cli.notation.fences import Block, find_blocks
from code9cli.record.diagnostics import Diagnostic, Finding

_RECORD = lazy_pattern(
    # Whatever is not ASCII passes for a curly quote, since the document may be given as its bytes.
    r'^[ \t>]*(?:\[[^\]\n]*\] *){0,20}\[ *(?:C9N|Order|Seed|Deal|Position) *(?:"|[^\x00-\x7f])'
    r'|^[ \t\[{]*"c9n" *:',
    re.I | re.M,
)
_MISSPELT_C9N = lazy_pattern(r"(?:[c9n]{2,4}|c\wn|\w9n|c9\w)(?!\S)", re.I)
_CONFLICT_OPENING = lazy_pattern(r"^<{7,}(?!\S)", re.M)


def has_only_pasted_records(document: str) -> bool:
    """Whether it has no `c9n` fence, but a record all the same."""
    if any(block.is_c9n for block in find_blocks(document)):
        return False
    # A chat gives JSON in a fence, and nothing before it.
    if document[:7].lower() == "```json":
        return _RECORD.search(document) is not None
    return any(_search_between(document, _RECORD, _names_its_language))


def findings_in_prose(document: str, file: str) -> Iterator[Finding]:
    """In a document with a `c9n` fence: the first record or conflict in each stretch between two fences."""
    if not any(block.is_c9n for block in find_blocks(document)):
        return
    records = _search_between(document, _RECORD, _names_its_language)
    has_markers = "<<<<<<<" in document
    conflicts = _search_between(document, _CONFLICT_OPENING, lambda block: True) if has_markers else ()
    line, counted = 1, 0
    for found in merge(records, conflicts, key=lambda found: found.start()):
        line, counted = line + document.count("\n", counted, found.start()), found.start()
        if found[0].startswith("<"):
            yield finding_on_line(Fault("merge-conflict", *CONFLICT_ADVICE), "error", file, line)
        else:
            message = Phrase("this record is not in a c9n fence, so it is not read")
            advice = Phrase("open its fence with ```c9n, or with ```c9n ignore if it is only an example")
            yield finding_on_line(Fault("markdown-fence", message, advice), "warning", file, line)


def finding_on_line(
    fault: Fault, severity: Literal["error", "warning"], file: str, line: int, record: int = 1
) -> Finding:
    return Finding(
        Diagnostic(file, line, 1, record, severity, fault.code, fault.message, fault.help), fault=fault
    )


def _names_its_language(block: Block) -> bool:
    """A record in a fence of another language is an example, such as what a command prints."""
    return block.is_c9n or (bool(block.info) and not _MISSPELT_C9N.match(block.info))


def _search_between(
    document: str, pattern: re.Pattern[str], is_skipped: Callable[[Block], bool]
) -> Iterator[re.Match[str]]:
    """The first match in each stretch between the blocks that are skipped."""
    position = 0
    for block in filter(is_skipped, find_blocks(document)):
        if found := pattern.search(document, position, block.start):
            yield found
        position = block.end
    if found := pattern.search(document, position):
        yield found
