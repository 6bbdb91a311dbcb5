"""The prompt loop of `train`: shows an exercise, reads a move or a command, and calls `Exercise` with it."""

from code9cli.cli.prompts.prompt import Prompt
from code9cli.game.wording import Phrase
from code9cli.language import _, worded
from code9cli.learn.course import Course, idea_to_practise, progress_by_idea
from code9cli.learn.progress import Learner
from code9cli.learn.training import Exercise, Feedback
from code9cli.play.typed_line import TypedCommand, TypedMove
from code9cli.view.safe_text import visible

_COMMANDS = {
    "hint": Phrase("a clue, and then the card to move"),
    "answer": Phrase("show the solution"),
    "skip": Phrase("go on to the next"),
    "progress": Phrase("how far you have got"),
    "quit": Phrase("stop, and see your score"),
}


class TrainingLoop:
    """Without a course, nothing is saved."""

    def __init__(self, prompt: Prompt, course: Course | None) -> None:
        self._prompt, self._course = prompt, course
        self._done: list[Exercise] = []

    def score(self) -> str:
        return _(
            "Solved {solved} of {asked}, {unaided} at the first try.",
            solved=sum(each.is_solved for each in self._done),
            asked=len(self._done),
            unaided=sum(each.is_solved and each.is_unaided for each in self._done),
        )

    def ask(self, number: int, exercise: Exercise) -> None:
        """Returns when it is solved, answered or skipped. Raises EOFError if the learner leaves."""
        self._prompt.board(exercise.record)
        self._tell_task(number, exercise)
        if not self._done:
            self._prompt.say(_("Type a move, such as 9h up or 9h off. Or hint, answer, skip, help or quit."))
        while not exercise.is_over:
            self._tell_notices()
            match self._prompt.read(exercise.record, _COMMANDS):
                case TypedMove(move):
                    self._show(number, exercise, exercise.move(move))
                case TypedCommand("hint"):
                    hints = exercise.hint().sentences
                    self._save(exercise)
                    self._prompt.reply(exercise.record, " ".join([_("Hint:"), *hints]))
                case TypedCommand("answer"):
                    self._show(number, exercise, exercise.answer())
                case TypedCommand("progress") if self._course:
                    self._prompt.verbatim(progress_table(self._course.learner))
                case TypedCommand("progress"):
                    self._prompt.say(self.score())
                case _:
                    exercise.skip()
                    self._save(exercise)
        self._done.append(exercise)
        self._tell_notices()

    def _save(self, exercise: Exercise) -> list[str]:
        """Returns what the course has to say about the result."""
        remark = self._course.save(exercise) if self._course else None
        return [worded(remark)] if remark else []

    def _tell_task(self, number: int, exercise: Exercise) -> None:
        self._prompt.emphasise(f"{number}. {exercise.title}")
        self._prompt.say(exercise.task)

    def _show(self, number: int, exercise: Exercise, feedback: Feedback) -> None:
        prompt, remarks = self._prompt, self._save(exercise)
        prompt.board(feedback.record)
        prompt.emphasise(feedback.heading)
        prompt.say(" ".join([*feedback.sentences, *remarks]))
        if feedback.kind == "right":
            prompt.emphasise(exercise.task)
        elif feedback.kind == "wrong":
            prompt.pause(_("Press Enter to try again. "))
            prompt.board(exercise.record)
            self._tell_task(number, exercise)

    def _tell_notices(self) -> None:
        while self._course and self._course.file.notices:
            self._prompt.emphasise(worded(self._course.file.notices.pop(0)))


def progress_table(learner: Learner) -> str:
    rows = [[visible(learner.name), _("Lessons"), _("Puzzles"), _("First try"), _("Due again")]]
    for row in progress_by_idea(learner):
        puzzles = f"{row.solved}/{row.tried}" if row.tried else "-"
        first_try = f"{row.right_at_first}/{row.first_tries}" if row.first_tries else "-"
        rows.append(
            [worded(row.title), f"{row.lessons_done}/{row.lessons}", puzzles, first_try, str(row.due or "-")]
        )
    first, *others = (max(map(len, column)) for column in zip(*rows, strict=True))
    lines = ["  ".join([row[0].ljust(first), *map(str.rjust, row[1:], others)]) for row in rows]
    if weakest := idea_to_practise(learner):
        lines.append(_("To practise: {idea}", idea=weakest.title))
    return "\n".join(lines)
