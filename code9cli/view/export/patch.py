"""The lines that a change alters, worked out a record at a time: over a whole file, difflib is quadratic."""

from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, pairwise

from code9cli.record.tree import common_length

_LONGEST_COMPARED = 1000
"""A stretch of more lines than this is shown as replaced, but for its equal start and end."""

_Opcode = tuple[str, int, int, int, int]
_Cut = tuple[int, int]
"""How many lines of the old text, and of the new, come before a place."""


def unified_diff(old_parts: Sequence[str], new_parts: Sequence[str], name: str) -> str:
    """The parts answer to each other one by one. Empty if the texts are equal."""
    old, new, opcodes = _compare(old_parts, new_parts)
    matcher = SequenceMatcher()
    matcher.opcodes = opcodes  # type: ignore[attr-defined]
    for lines in (old, new):
        if lines and not lines[-1].endswith("\n"):
            lines[-1] += "\n\\ No newline at end of file\n"
    hunks = "".join(line for group in matcher.get_grouped_opcodes() for line in _hunk(group, old, new))
    return hunks and f"--- {name}\n+++ {name}\n{hunks}"


def changed_lines(old_parts: Sequence[str], new_parts: Sequence[str]) -> list[tuple[int, int, str]]:
    """For each run of lines that differ: the first, the one after the last, and the text to put there."""
    _old, new, opcodes = _compare(old_parts, new_parts)
    return [(a, b, "".join(new[c:d])) for tag, a, b, c, d in opcodes if tag != "equal"]


def _compare(
    old_parts: Sequence[str], new_parts: Sequence[str]
) -> tuple[list[str], list[str], list[_Opcode]]:
    old, new = _lines("".join(old_parts)), _lines("".join(new_parts))
    ends = zip(
        *(accumulate(part.count("\n") for part in parts) for parts in (old_parts, new_parts)), strict=True
    )
    opcodes: list[_Opcode] = []
    cuts = [(0, 0)]
    for end in [*ends, (len(old), len(new))]:
        cuts += [*_anchors(old, new, cuts[-1], end), end]
    for (old_start, new_start), (old_end, new_end) in pairwise(cuts):
        for tag, a, b, c, d in _opcodes(old[old_start:old_end], new[new_start:new_end]):
            tag = "equal" if tag == "equal" else "replace"
            first = (
                opcodes.pop()[1::2] if opcodes and opcodes[-1][0] == tag else (old_start + a, new_start + c)
            )
            opcodes.append((tag, first[0], old_start + b, first[1], new_start + d))
    return old, new, opcodes


def _anchors(old: list[str], new: list[str], start: _Cut, end: _Cut) -> Iterator[_Cut]:
    """Cuts a long part, such as a fence of many games, at the lines that each side has just once."""
    if end[0] - start[0] <= _LONGEST_COMPARED:
        return
    counts = Counter(old[start[0] : end[0]]), Counter(new[start[1] : end[1]])
    places = {new[at]: at for at in range(start[1], end[1])}
    last = start[1]
    for at in range(start[0], end[0]):
        if counts[0][old[at]] == counts[1][old[at]] == 1 and places[old[at]] > last:
            last = places[old[at]]
            yield at, last


def _lines(text: str) -> list[str]:
    *whole, last = text.split("\n")
    return [f"{line}\n" for line in whole] + ([last] if last else [])


def _opcodes(old: list[str], new: list[str]) -> Sequence[_Opcode]:
    if max(len(old), len(new)) <= _LONGEST_COMPARED:
        return SequenceMatcher(None, old, new).get_opcodes()
    head = common_length(old, new)
    foot = common_length(old[head:][::-1], new[head:][::-1])
    a, b = len(old) - foot, len(new) - foot
    parts = [("equal", 0, head, 0, head), ("replace", head, a, head, b), ("equal", a, len(old), b, len(new))]
    return [part for part in parts if part[1] < part[2] or part[3] < part[4]]


def _hunk(group: Sequence[_Opcode], old: list[str], new: list[str]) -> Iterator[str]:
    yield f"@@ -{_span(group[0][1], group[-1][2])} +{_span(group[0][3], group[-1][4])} @@\n"
    for tag, a, b, c, d in group:
        if tag == "equal":
            yield from (f" {line}" for line in old[a:b])
        else:
            yield from (f"-{line}" for line in old[a:b])
            yield from (f"+{line}" for line in new[c:d])


def _span(start: int, end: int) -> str:
    return f"{start + 1}" if end - start == 1 else f"{start + (end > start)},{end - start}"
