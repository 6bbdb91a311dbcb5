"""The course: picks each learner's next exercise, and keeps their results in the progress file.

Puzzles that are due again come first, then the lessons, and then new puzzles near the learner's level.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from code9cli.game.wording import Phrase
from code9cli.learn.exercises import built_in_puzzles, mistakes_in, puzzles_in_text, seats_of
from code9cli.learn.lessons import LESSONS, RULES, Lesson
from code9cli.learn.progress import Learner, ProgressFile, PuzzleHistory, Repeat
from code9cli.learn.solution import idea_of
from code9cli.learn.training import Exercise
from code9cli.notation.text_writer import write_text
from code9cli.record.record import Record
from code9cli.review.ideas import IDEAS

# A weighted staircase: it settles where three new puzzles in four are solved.
_LEVEL_UP, _LEVEL_DOWN = 0.15, 0.45
_LOWEST_LEVEL, _HIGHEST_LEVEL = 1.0, 7.0
_CARDS_PER_LEVEL = 18
_WEIGHT_OF_PRACTICE = 0.2
"""How much each puzzle solved with an idea counts against another of that idea, in levels."""
_FIRST_INTERVAL = timedelta(minutes=10)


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


def progress_by_idea(learner: Learner) -> list[IdeaProgress]:
    """The rules, and then each idea in the order in which it is taught."""
    rows, now = [], datetime.now(UTC)
    for idea, title in [(None, RULES), *((name, idea.title) for name, idea in IDEAS.items())]:
        done = [lesson.name in learner.lessons for lesson in LESSONS if lesson.idea == idea]
        puzzles = [each for each in learner.puzzles.values() if idea and each.idea == idea]
        results = [each.solved for each in puzzles if each.solved is not None]
        due = sum(each.repeat is not None and each.repeat.due <= now for each in puzzles)
        rows.append(IdeaProgress(idea, title, sum(done), len(done), sum(results), len(results), due))
    return rows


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
    """One learner's. It holds no state of its own, so one can be made for each request."""

    def __init__(self, file: ProgressFile, name: str) -> None:
        self.file, self.name = file, name

    @property
    def learner(self) -> Learner:
        return self.file.learner(self.name)

    def next(self, idea: str | None = None, now: datetime | None = None) -> Exercise | None:
        """The exercise to do now, of any idea or of one. None if all are done and none is due."""
        learner, now = self.learner, now or datetime.now(UTC)
        repeats = [
            each.repeat for each in learner.puzzles.values() if each.repeat and idea in (None, each.idea)
        ]
        for repeat in sorted((each for each in repeats if each.due <= now), key=lambda each: each.due):
            for puzzle in puzzles_in_text(repeat.record):
                history = learner.puzzles.get(str(puzzle.start))
                if history and history.repeat is repeat:
                    return Exercise(puzzle)
        for lesson in LESSONS:
            if lesson.name not in learner.lessons and idea in (None, lesson.idea):
                return lesson_exercise(lesson)
        return _new_puzzle(learner, idea)

    def save(self, exercise: Exercise, now: datetime | None = None) -> None:
        """Call once, when the exercise is over or is left. Unless it was solved unaided, it is missed.

        A lesson counts as done either way. A missed puzzle, and any mistake from a game, will come back.
        """
        now, is_solved = now or datetime.now(UTC), exercise.is_solved and exercise.is_unaided

        def change(learner: Learner) -> None:
            if exercise.lesson:
                learner.lessons = list(dict.fromkeys([*learner.lessons, exercise.lesson.name]))
                return
            history = learner.puzzles.setdefault(str(exercise.puzzle.start), PuzzleHistory(exercise.idea))
            if history.solved is None and not exercise.is_mistake:
                level = learner.level + (_LEVEL_UP if is_solved else -_LEVEL_DOWN)
                learner.level = round(min(max(level, _LOWEST_LEVEL), _HIGHEST_LEVEL), 2)
            if history.repeat or exercise.is_mistake or not is_solved:
                history.repeat = _rescheduled(exercise.puzzle, history, is_solved, now)
            history.solved = is_solved

        self.file.update(self.name, change)

    def add_mistakes(self, puzzles: Iterable[Record]) -> None:
        """Makes puzzles from `mistakes_in` due now. One that the learner already has keeps its date."""
        now, new = datetime.now(UTC), list(puzzles)

        def change(learner: Learner) -> None:
            for puzzle in new:
                history = PuzzleHistory(idea_of(puzzle), repeat=Repeat(write_text(puzzle), now))
                learner.puzzles.setdefault(str(puzzle.start), history)

        if any(str(puzzle.start) not in self.learner.puzzles for puzzle in new):
            self.file.update(self.name, change)


def add_reviewed_game(file: ProgressFile, record: Record) -> None:
    """Each player who is a learner will meet their mistakes again."""
    for learner in list(file.learners()):
        Course(file, learner.name).add_mistakes(mistakes_in(record, seats_of(record, learner.name)))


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
