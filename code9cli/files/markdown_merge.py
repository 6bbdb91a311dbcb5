"""Merges three versions of a Markdown document: the prose as git does, and the `c9n` fences game by game.

Each fence is replaced by one line that names it, the same in every version. Git merges what is left, so
a game stays under its heading, and each of those lines is then replaced by the merge of its fence.
"""

import re
import subprocess
from collections.abc import Callable, Hashable, Sequence
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryDirectory
from typing import NamedTuple

from code9cli.language import _
from code9cli.notation.fences import Fence, find_fences
from code9cli.notation.grammar import unify_line_ends
from code9cli.notation.json_writer import write_json
from code9cli.notation.markdown import lines_of, with_margin
from code9cli.notation.reader import Reader, Reading
from code9cli.notation.text_writer import write_text
from code9cli.record.edit.three_way import MergeResult, merge_collections
from code9cli.record.edit.versions import SAME_GAME, SAME_LABELS, Sign, pair_up
from code9cli.record.record import Record

_Edit = Callable[[Record, Reading], Record]
_MAX_CONFLICTS = 127
"""Up to this, the exit status of `git merge-file` counts the conflicts. Above it, the merge failed."""


class MergedDocument(NamedTuple):
    text: str
    games: list[MergeResult]
    has_prose_conflict: bool


class _Games(NamedTuple):
    """A fence whose records are all good. Any other is merged as prose."""

    fence: Fence
    opening: str
    closing: str
    readings: list[Reading]
    records: list[Record]
    context: Hashable
    """The last line of prose above it, and how many fences stand between."""


class _Version:
    def __init__(self, text: str, file: str) -> None:
        self.lines = lines_of(text)
        self.fences: list[_Games] = []
        prose, since, done = "", 0, 0
        for fence in find_fences(unify_line_ends(text)):
            above = [line.strip() for line in self.lines[done : fence.line - 1] if line.strip()]
            prose, since = (above[-1], 0) if above else (prose, since + 1)
            readings, done = list(Reader(iter([fence.text]), file)), fence.line + fence.line_count + 1
            records = [each.record for each in readings if each.record]
            if fence.is_closed and readings and len(records) == len(readings):
                frame = self.lines[fence.line - 1], self.lines[done - 1]
                self.fences.append(_Games(fence, *frame, readings, records, (prose, since)))

    def outline(self, names: Sequence[str]) -> str:
        """The document with these lines in place of its fences."""
        parts, done = list[str](), 0
        for games, name in zip(self.fences, names, strict=True):
            line_end = games.closing[len(games.closing.rstrip("\r\n")) :]
            parts += [*self.lines[done : games.fence.line - 1], name + line_end]
            done = games.fence.line + games.fence.line_count + 1
        return "".join(parts + self.lines[done:])


def merge_documents(base: str, ours: str, theirs: str, file: str, edit: _Edit) -> MergedDocument:
    """`edit` is applied to each merged record. Raises OSError if git can't merge the text."""
    versions = [_Version(text, file) for text in (base, ours, theirs)]
    numbers = _fence_numbers(*(version.fences for version in versions))
    by_number = [
        dict(zip(each, version.fences, strict=True)) for each, version in zip(numbers, versions, strict=True)
    ]
    token, frames = token_hex(8), dict[tuple[str, str], int]()
    named: dict[str, tuple[int, _Games]] = {}

    def name_of(number: int, games: _Games) -> str:
        # A fence that one side deleted and the other changed must look changed to git, to be a conflict.
        old, is_deleted = by_number[0].get(number), any(number not in side for side in by_number[1:])
        is_changed = is_deleted and old is not None and old.records != games.records
        frame = frames.setdefault((games.opening, games.closing.rstrip("\r\n")), len(frames))
        name = f"{token}-{number}-{frame}-{int(is_changed)}"
        named[name] = number, games
        return name

    outlines = [
        version.outline([name_of(*each) for each in fences.items()])
        for version, fences in zip(versions, by_number, strict=True)
    ]
    text, has_conflict = _merged_by_git(*outlines)
    results: list[MergeResult] = []

    def filled(name: re.Match[str]) -> str:
        number, games = named[name[0]]
        content, merged = _merged_fence([side.get(number) for side in by_number], games, edit)
        results.extend(merged)
        line_end = games.opening[len(games.opening.rstrip("\r\n")) :]
        return (
            games.opening + with_margin(content, games.fence.margin, line_end) + games.closing.rstrip("\r\n")
        )

    return MergedDocument(re.sub(rf"{token}-\d+-\d+-\d", filled, text), results, has_conflict)


def _fence_numbers(base: list[_Games], ours: list[_Games], theirs: list[_Games]) -> list[list[int]]:
    """For each version, a number for each fence. Versions of one fence get the same."""
    our_bases, their_bases = _same_fences(base, ours, SAME_GAME), _same_fences(base, theirs, SAME_GAME)
    our_numbers = [our_bases.get(at, len(base) + at) for at in range(len(ours))]
    our_new = [at for at in range(len(ours)) if at not in our_bases]
    their_new = [at for at in range(len(theirs)) if at not in their_bases]
    twins = _same_fences([ours[at] for at in our_new], [theirs[at] for at in their_new], SAME_LABELS)
    known = their_bases | {their_new[new]: our_numbers[our_new[old]] for new, old in twins.items()}
    their_numbers = [known.get(at, len(base) + len(ours) + at) for at in range(len(theirs))]
    return [list(range(len(base))), our_numbers, their_numbers]


def _same_fences(olds: list[_Games], news: list[_Games], signs: Sequence[Sign]) -> dict[int, int]:
    """For the index of a new fence, that of an old one with a game in common.

    Those below the same line of prose are paired first, since a document may show one game several times.
    """
    pairs: dict[int, int] = {}
    by_context = {games.context: at for at, games in enumerate(olds)}
    for new, games in enumerate(news):
        old = by_context.get(games.context)
        if old is not None and pair_up(olds[old].records, games.records, signs):
            pairs[new] = by_context.pop(games.context)
    taken = set(pairs.values())
    old_games = [(at, each) for at, games in enumerate(olds) if at not in taken for each in games.records]
    new_games = [(at, each) for at, games in enumerate(news) if at not in pairs for each in games.records]
    found = pair_up([each for _at, each in old_games], [each for _at, each in new_games], signs)
    for new, old in ((new_games[new][0], old_games[old][0]) for new, old in sorted(found.items())):
        if new not in pairs and old not in taken:
            pairs[new] = old
            taken.add(old)
    return pairs


def _merged_fence(versions: list[_Games | None], kept: _Games, edit: _Edit) -> tuple[str, list[MergeResult]]:
    """The fence's new content. Where a side has just those records, it is that side's text as typed."""
    base, ours, theirs = (games.records if games else [] for games in versions)
    # Git keeps a deleted fence only inside a conflict, where the person must see it as it was.
    results = list(merge_collections(base, ours, theirs)) or [
        MergeResult(record, []) for record in kept.records if not all(versions)
    ]
    records = [edit(result.record, kept.readings[0]) for result in results]
    old_text = versions[0] and versions[0].fence.text
    typed = [games.fence.text for games in versions[1:] if games and games.records == records]
    if typed:
        return min(typed, key=lambda text: text == old_text), results
    write = write_json if kept.readings[0].piece.is_json else write_text
    return "".join(map(write, records)).rstrip("\n") + "\n" * bool(records), results


def _merged_by_git(base: str, ours: str, theirs: str) -> tuple[str, bool]:
    """The merged text, and whether it has conflict markers."""
    with TemporaryDirectory() as folder:
        for name, text in {"ours": ours, "base": base, "theirs": theirs}.items():
            Path(folder, name).write_bytes(text.encode(errors="surrogateescape"))
        command = ["git", "merge-file", "--stdout", "ours", "base", "theirs"]
        try:
            done = subprocess.run(command, cwd=folder, capture_output=True, stdin=subprocess.DEVNULL)
        except FileNotFoundError:
            raise OSError(_("merging Markdown needs git, which was not found")) from None
    if not 0 <= done.returncode <= _MAX_CONFLICTS:
        raise OSError(f"git merge-file: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout.decode(errors="surrogateescape"), done.returncode > 0
