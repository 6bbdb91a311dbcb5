"""A cursor in a record's tree of variations."""

from itertools import islice

from code9cli.record.places import Place, index_of, lines_to
from code9cli.record.record import Record
from code9cli.record.tree import Line, Note, note_at
from code9cli.record.values import better_line, refutation_line
from code9cli.view.scene import Scene, scenes

_REFUTATION = -1


class Track:
    """The main line or a variation on the cursor's path. `index` is how many of its moves are played."""

    def __init__(self, line: Line, start: Scene, number: int = 0) -> None:
        self.line = line
        self.number = number
        """Its index among the alternatives to the same move, or _REFUTATION."""
        self.index = 0
        self._later_scenes = scenes(start, line.moves)
        self._scenes: list[Scene] = []
        self._alternatives: tuple[int, Line | None, list[Line]] = (0, None, [])

    def scene(self, index: int) -> Scene:
        self._scenes += islice(self._later_scenes, max(index + 1 - len(self._scenes), 0))
        return self._scenes[index]

    @property
    def note(self) -> Note:
        return note_at(self.line, self.index)

    @property
    def is_refutation(self) -> bool:
        """A refutation's line starts with the mistake itself, so that it stands in that move's place."""
        return self.number == _REFUTATION

    def refutation(self) -> Line | None:
        """The best play after the current move, if the review stores it."""
        return refutation_line(self.note, self.scene(self.index).position) if self.index else None

    def alternatives(self) -> tuple[Line | None, list[Line]]:
        """The engine's better line for the current move, and every line that replaces it, that one first."""
        if not self.index:
            return None, []
        if self._alternatives[0] != self.index:
            better = better_line(self.note, self.scene(self.index - 1).position)
            lines = [line for line in (better, *self.note.variations) if line and line.moves]
            self._alternatives = (self.index, better, lines)
        return self._alternatives[1:]


class Cursor:
    """The main line is `tracks[0]`, and each later track replaces the current move of the one before it.

    A method that returns a bool says whether there was anywhere to go.
    """

    def __init__(self, record: Record, place: Place = (0,)) -> None:
        self.tracks = [Track(record, Scene(record.start))]
        self.go_to(place[0])
        for depth, line in enumerate(lines_to(record, place)[1:], 1):
            lines = self.track.alternatives()[1]
            if line.moves:
                self.enter(next(number for number, each in enumerate(lines) if each is line))
                self.track.index = index_of(place[: 2 * depth + 1])

    @property
    def moves(self) -> tuple[str, ...]:
        """The moves from the start of the game to the cursor."""
        outer = (move for track in self.tracks[:-1] for move in track.line.moves[: track.index - 1])
        return (*outer, *self.track.line.moves[: self.track.index])

    @property
    def track(self) -> Track:
        return self.tracks[-1]

    @property
    def reviewed_track(self) -> Track:
        """In a review's better line or refutation, the track of the mistake. Otherwise the current one."""
        if self.depth and (self.track.is_refutation or self.track.line is self.tracks[-2].alternatives()[0]):
            return self.tracks[-2]
        return self.track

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
        """The note of the position from which the current move was played."""
        track = next((track for track in reversed(self.tracks) if track.index > 1), self.tracks[0])
        return note_at(track.line, track.index - 1)

    def go_to(self, ply: int) -> None:
        """Goes to a ply of the main line."""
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
        if self.track.is_refutation and self.track.index == 2:
            return self.leave()
        while self.depth and self.track.index == 1:
            self.tracks.pop()
        if not self.track.index:
            return False
        self.track.index -= 1
        return True

    def enter(self, number: int = 0) -> bool:
        outer = self.track
        _, lines = outer.alternatives()
        if not lines:
            return False
        number %= len(lines)
        self.tracks.append(Track(lines[number], outer.scene(outer.index - 1), number))
        return self.forward()

    def enter_refutation(self) -> bool:
        """Goes to the best reply to the current move or, from a better line, to the move that it replaces."""
        outer = self.track if self.track.refutation() else self.reviewed_track
        if (replies := outer.refutation()) is None:
            return False
        del self.tracks[self.tracks.index(outer) + 1 :]
        line = Line((outer.scene(outer.index).move, *replies.moves), {})
        self.tracks.append(Track(line, outer.scene(outer.index - 1), _REFUTATION))
        self.track.index = 2
        return True

    def leave(self) -> bool:
        """Goes back to the move that the current variation replaces."""
        if not self.depth:
            return False
        self.tracks.pop()
        return True

    def switch(self, step: int) -> bool:
        """Goes to the next or previous alternative to the same move, wrapping round."""
        number = self.track.number + step if self.depth and not self.track.is_refutation else min(step, 0)
        self.leave()
        return self.enter(number)
