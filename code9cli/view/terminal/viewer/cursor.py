"""A place in a record's tree of lines, and the ways to move it."""

from itertools import islice

from code9cli.record.places import Place, index_of, lines_to
from code9cli.record.record import Record
from code9cli.record.tree import Line, Note, note_at
from code9cli.record.values import better_line
from code9cli.view.scene import Scene, scenes


class Track:
    """One line that the cursor is in. `index` counts its moves played."""

    def __init__(self, line: Line, start: Scene, number: int = 0) -> None:
        self.line = line
        self.number = number
        """Its place among the lines that replace the same move, from 0."""
        self.index = 0
        self._coming = scenes(start, line.moves)
        self._seen: list[Scene] = []
        self._fork: tuple[int, Line | None, list[Line]] = (0, None, [])

    def scene(self, index: int) -> Scene:
        self._seen += islice(self._coming, max(index + 1 - len(self._seen), 0))
        return self._seen[index]

    @property
    def note(self) -> Note:
        return note_at(self.line, self.index)

    def fork(self) -> tuple[Line | None, list[Line]]:
        """The engine's better line for the present move, and every line that replaces it, that one first."""
        if not self.index:
            return None, []
        if self._fork[0] != self.index:
            better = better_line(self.note, self.scene(self.index - 1).position)
            lines = [line for line in (better, *self.note.variations) if line and line.moves]
            self._fork = (self.index, better, lines)
        return self._fork[1:]


class Cursor:
    """The main line is `tracks[0]`, and each later track replaces the present move of the one before it.

    A method that returns a bool says whether there was anywhere to go.
    """

    def __init__(self, record: Record, place: Place = (0,)) -> None:
        self.tracks = [Track(record, Scene(record.start))]
        self.go_to(place[0])
        for depth, line in enumerate(lines_to(record, place)[1:], 1):
            lines = self.track.fork()[1]
            if line.moves:
                self.enter(next(number for number, each in enumerate(lines) if each is line))
                self.track.index = index_of(place[: 2 * depth + 1])

    @property
    def moves(self) -> tuple[str, ...]:
        """All that lead here from the start of the game."""
        outer = (move for track in self.tracks[:-1] for move in track.line.moves[: track.index - 1])
        return (*outer, *self.track.line.moves[: self.track.index])

    @property
    def track(self) -> Track:
        return self.tracks[-1]

    @property
    def depth(self) -> int:
        return len(self.tracks) - 1

    @property
    def scene(self) -> Scene:
        return self.track.scene(self.track.index)

    @property
    def main_ply(self) -> int:
        return self.tracks[0].index

    @property
    def is_at_end(self) -> bool:
        return self.track.index == len(self.track.line.moves)

    @property
    def earlier_note(self) -> Note:
        """The note of the position from which the present move was played."""
        track = next((track for track in reversed(self.tracks) if track.index > 1), self.tracks[0])
        return note_at(track.line, track.index - 1)

    def go_to(self, ply: int) -> None:
        """To a ply of the main line."""
        del self.tracks[1:]
        self.track.index = ply

    def go_to_end(self) -> None:
        self.track.index = len(self.track.line.moves)

    def forward(self) -> bool:
        if self.is_at_end:
            return False
        self.track.index += 1
        return True

    def back(self) -> bool:
        """From the first move of a variation, this leads to where it branched off."""
        while self.depth and self.track.index == 1:
            self.tracks.pop()
        if not self.track.index:
            return False
        self.track.index -= 1
        return True

    def enter(self, number: int = 0) -> bool:
        outer = self.track
        _, lines = outer.fork()
        if not lines:
            return False
        number %= len(lines)
        self.tracks.append(Track(lines[number], outer.scene(outer.index - 1), number))
        return self.forward()

    def leave(self) -> bool:
        """Back to the move that the present line replaces."""
        if not self.depth:
            return False
        self.tracks.pop()
        return True

    def switch(self, step: int) -> bool:
        """To another of the lines that replace the same move, round and round."""
        number = self.track.number + step if self.depth else min(step, 0)
        self.leave()
        return self.enter(number)
