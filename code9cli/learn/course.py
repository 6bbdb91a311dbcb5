"""The course: picks each learner's next exercise, and keeps their results in the progress file.

Puzzles that are due again come first, then the lessons, and then new puzzles near the learner's level.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from code9cli.game.wording import Phrase
from code9cli.learn.exercises import built_in_puzzles, mistakes_in, puzzles_in_text
from code9cli.learn.lessons import LESSONS, RULES, Lesson
from code9cli.learn.progress import Learner, ProgressFile, PuzzleHistory, Repeat
from code9cli.learn.solution import idea_of
from code9cli.learn.training import Exercise
from code9cli.notation.text_writer import write_text
from code9cli.record.names import suits_named
from code9cli.record.record import Record
from code9cli.review.ideas import IDEAS

# A weighted staircase: it settles where three new puzzles in four are solved.
_LEVEL_UP, _LEVEL_DOWN = 0.15, 0.45
_LOWEST_LEVEL, _HIGHEST_LEVEL = 1.0, 7.0
_CARDS_PER_LEVEL = 18
_WEIGHT_OF_PRACTICE = 0.2
"""How much each puzzle solved with an idea counts against another of that idea, in levels."""
_FIRST_INTERVAL = timedelta(minutes=10)
"""How long a missed puzzle, or a lesson that was given up, waits. Solving it sooner counts for nothing."""
_TOO_SOON = Phrase("You tried this one a moment ago, so it doesn't count yet. It will come back later.")


class IdeaProgress(NamedTuple):
    idea: str | None
    """None for the rules."""
    title: Phrase
    lessons_done: int
    lessons: int
    solved: int
    """The puzzles whose last attempt was right without help."""
    tried: int
    due: int
    right_at_first: int
    first_tries: int
    """Of lessons and puzzles together."""


def progress_by_idea(learner: Learner) -> list[IdeaProgress]:
    """The rules, and then each idea in the order in which it is taught."""
    rows, now = [], datetime.now(UTC)
    for idea, title in [(None, RULES), *((name, idea.title) for name, idea in IDEAS.items())]:
        done = [lesson.name in learner.lessons for lesson in LESSONS if lesson.idea == idea]
        puzzles, first = _puzzles_of(learner, idea), _first_tries(learner, idea)
        results = [each.solved for each in puzzles if each.solved is not None]
        due = sum(each.repeat is not None and _is_due(each.repeat, now) for each in puzzles)
        rows.append(
            IdeaProgress(
                idea, title, sum(done), len(done), sum(results), len(results), due, sum(first), len(first)
            )
        )
    return rows


def _puzzles_of(learner: Learner, idea: str | None) -> list[PuzzleHistory]:
    return [each for each in learner.puzzles.values() if idea and each.idea == idea]


def _first_tries(learner: Learner, idea: str | None) -> list[bool]:
    lessons = [learner.first_tries.get(lesson.name) for lesson in LESSONS if lesson.idea == idea]
    puzzles = [each.first_try for each in _puzzles_of(learner, idea)]
    return [was_right for was_right in lessons + puzzles if was_right is not None]


def idea_to_practise(learner: Learner) -> IdeaProgress | None:
    """The idea with the largest share of misses, or None if there is no miss.

    An exercise is a miss if its first try was, or if it waits to be put right, as a mistake from a game does.
    """

    def share_of_misses(row: IdeaProgress) -> float:
        waiting = [each.first_try for each in _puzzles_of(learner, row.idea) if not each.solved]
        misses = row.first_tries - row.right_at_first + len(waiting) - waiting.count(False)
        # With one more that went well, a single slip does not outweigh a long run of misses.
        return misses / (row.first_tries + waiting.count(None) + 1)

    rows = progress_by_idea(learner)
    if rows[0].lessons_done == rows[0].lessons:
        del rows[0]  # the rules have no puzzles, so their share could never fall
    return max(filter(share_of_misses, rows), key=share_of_misses, default=None)


def lesson_exercise(lesson: Lesson) -> Exercise:
    return Exercise(lesson.puzzle(), lesson)


def fixed_course(idea: str | None = None) -> Iterator[Exercise]:
    """Every lesson and built-in puzzle, or those of one idea, in an order that depends on no learner."""
    yield from (lesson_exercise(lesson) for lesson in LESSONS if idea in (None, lesson.idea))
    yield from (Exercise(puzzle) for puzzle in built_in_puzzles() if idea in (None, puzzle.tags["Idea"]))


def rating_of(puzzle: Record) -> float:
    """How hard a built-in puzzle is for a person, on the scale of a learner's level."""
    return int(puzzle.tags["Difficulty"]) + len(puzzle.start.cards) / _CARDS_PER_LEVEL


class Course:
    """One learner's, even after a rename. All its state is in the file, so each request can make one."""

    def __init__(self, file: ProgressFile, who: str | Learner) -> None:
        self.file, self._who = file, file.learner(who)

    @property
    def learner(self) -> Learner:
        return self.file.learner(self._who)

    def next(self, idea: str | None = None, now: datetime | None = None) -> Exercise | None:
        """The exercise to do now, of any idea or of one. None if all are done and none is due."""
        learner, now = self.learner, now or datetime.now(UTC)
        repeats = [
            each.repeat for each in learner.puzzles.values() if each.repeat and idea in (None, each.idea)
        ]
        for repeat in sorted((each for each in repeats if _is_due(each, now)), key=lambda each: each.due):
            for puzzle in puzzles_in_text(repeat.record):
                history = learner.puzzles.get(str(puzzle.start))
                if history and history.repeat is repeat:
                    return Exercise(puzzle)
        for lesson in LESSONS:
            is_open = lesson.name not in learner.lessons and idea in (None, lesson.idea)
            if is_open and not _must_wait(learner.missed_lessons.get(lesson.name), now):
                return lesson_exercise(lesson)
        return _new_puzzle(learner, idea)

    def next_on_the_rules(self) -> Exercise | None:
        """The first of those lessons that is not done. One whose answer was just shown comes last."""
        learner, now = self.learner, datetime.now(UTC)
        left = [each for each in LESSONS if each.idea is None and each.name not in learner.lessons]
        left.sort(key=lambda lesson: _must_wait(learner.missed_lessons.get(lesson.name), now))
        return lesson_exercise(left[0]) if left else None

    def save(self, exercise: Exercise, now: datetime | None = None) -> Phrase | None:
        """Call after each action, so that leaving can't undo a miss. Returns why a solution doesn't count.

        An earlier miss of the same exercise, in another tab or before a restart, makes this attempt aided.
        """
        learner, lesson, now = self.learner, exercise.lesson, now or datetime.now(UTC)
        has_no_result = exercise.is_unaided and not exercise.is_solved
        if has_no_result or (lesson and lesson.name in learner.lessons):
            return None
        if lesson:
            was_missed = lesson.name in learner.missed_lessons
            is_too_soon = _must_wait(learner.missed_lessons.get(lesson.name), now)
        else:
            was_missed = _was_just_missed(learner.puzzles.get(str(exercise.puzzle.start)), now)
            is_too_soon = was_missed and exercise.is_unaided
        if was_missed:
            exercise.is_unaided = False
        change = _lesson_result(exercise, now) if lesson else _puzzle_result(exercise, now)
        self.file.update(self._who, change)
        return _TOO_SOON if exercise.is_solved and is_too_soon else None

    def add_mistakes(self, puzzles: Iterable[Record]) -> None:
        """Makes puzzles from `mistakes_in` due now. One that the learner already has keeps its date."""
        now, new = datetime.now(UTC), list(puzzles)

        def change(learner: Learner) -> None:
            for puzzle in new:
                history = PuzzleHistory(idea_of(puzzle), repeat=Repeat(write_text(puzzle), now))
                learner.puzzles.setdefault(str(puzzle.start), history)

        if any(str(puzzle.start) not in self.learner.puzzles for puzzle in new):
            self.file.update(self._who, change)


def _is_due(repeat: Repeat, now: datetime) -> bool:
    """A schedule that a fast clock wrote can't be trusted, so it is due."""
    return repeat.due <= now or repeat.last_review is None or repeat.last_review > now


def _must_wait(due: datetime | None, now: datetime) -> bool:
    return due is not None and now < due <= now + _FIRST_INTERVAL


def _was_just_missed(history: PuzzleHistory | None, now: datetime) -> bool:
    return bool(
        history and history.solved is False and history.repeat and _must_wait(history.repeat.due, now)
    )


def _lesson_result(exercise: Exercise, now: datetime) -> Callable[[Learner], None]:
    """A lesson is done once it is solved, with or without hints, but not by copying its answer."""
    assert exercise.lesson
    name, is_solved, is_over = exercise.lesson.name, exercise.is_solved, exercise.is_over
    is_unaided = exercise.is_unaided

    def change(learner: Learner) -> None:
        if name in learner.lessons:
            return
        learner.first_tries.setdefault(name, is_solved and is_unaided)
        if is_over and not is_solved:
            learner.missed_lessons[name] = now + _FIRST_INTERVAL
        elif not is_solved:
            learner.missed_lessons.setdefault(name, now)
        elif not _must_wait(learner.missed_lessons.get(name), now):
            learner.missed_lessons.pop(name, None)
            learner.lessons.append(name)

    return change


def _puzzle_result(exercise: Exercise, now: datetime) -> Callable[[Learner], None]:
    """A puzzle is solved only without help. A missed one, and any mistake from a game, will come back."""
    is_solved = exercise.is_solved and exercise.is_unaided

    def change(learner: Learner) -> None:
        history = learner.puzzles.setdefault(str(exercise.puzzle.start), PuzzleHistory(exercise.idea))
        if history.repeat and _was_just_missed(history, now):
            # It is all one miss, so only the wait starts again.
            history.repeat.due = now + _FIRST_INTERVAL
            return
        if history.solved is None:
            history.first_try = is_solved
        if history.solved is None and not exercise.is_mistake:
            level = learner.level + (_LEVEL_UP if is_solved else -_LEVEL_DOWN)
            learner.level = round(min(max(level, _LOWEST_LEVEL), _HIGHEST_LEVEL), 2)
        if history.repeat or exercise.is_mistake or not is_solved:
            history.repeat = _rescheduled(exercise.puzzle, history, is_solved, now)
        history.solved = is_solved

    return change


def add_reviewed_game(file: ProgressFile, record: Record, device: str | None = None) -> None:
    """Each player who is a learner will meet their mistakes again. With a guest's `device`, only its own."""
    for learner in [each for each in file.learners() if device in (None, each.device)]:
        Course(file, learner).add_mistakes(mistakes_in(record, suits_named(record, learner.name)))


def _new_puzzle(learner: Learner, idea: str | None) -> Exercise | None:
    """The one nearest the learner's level, leaning to the ideas that they have solved least."""
    solved = Counter(each.idea for each in learner.puzzles.values() if each.solved)

    def misfit(puzzle: Record) -> float:
        return abs(rating_of(puzzle) - learner.level) + _WEIGHT_OF_PRACTICE * solved[puzzle.tags["Idea"]]

    unseen = [puzzle for puzzle in built_in_puzzles() if str(puzzle.start) not in learner.puzzles]
    wanted = [puzzle for puzzle in unseen if idea in (None, puzzle.tags["Idea"])]
    return Exercise(min(wanted, key=misfit)) if wanted else None


def _rescheduled(puzzle: Record, history: PuzzleHistory, is_solved: bool, now: datetime) -> Repeat:
    from fsrs import Card, Rating, Scheduler, State

    card, old = Card(card_id=0), history.repeat
    if old and old.last_review and old.stability and old.difficulty:
        # With one learning step, the last result is all that FSRS's state and step would add.
        state, step = (State.Review, None) if history.solved else (State.Relearning, 0)
        card = Card(0, state, step, old.stability, old.difficulty, old.due, min(old.last_review, now))
    steps = [_FIRST_INTERVAL]
    scheduler = Scheduler(learning_steps=steps, relearning_steps=steps, enable_fuzzing=False)
    card, _log = scheduler.review_card(card, Rating.Good if is_solved else Rating.Again, now)
    return Repeat(write_text(puzzle), card.due, now, card.stability, card.difficulty)
