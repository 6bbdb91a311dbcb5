"""`code9 train`: finds the learner and their exercises, and hands them to the prompt loop."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import Annotated

import typer

from code9cli.cli import output
from code9cli.cli.commands.train.loop import TrainingLoop, progress_table
from code9cli.cli.failure import Failure
from code9cli.cli.inputs import STDIN, Inputs
from code9cli.cli.options import Encoding, offer_near_names, parse_name_option
from code9cli.cli.output.progress import ProgressBar
from code9cli.cli.prompts.prompt import Prompt
from code9cli.game.wording import one_of, quoted
from code9cli.language import _, worded
from code9cli.learn.course import Course, fixed_course
from code9cli.learn.exercises import mistakes_in
from code9cli.learn.progress import Learner, ProgressFile
from code9cli.learn.solution import is_puzzle
from code9cli.learn.training import Exercise
from code9cli.record.names import NearNames, name_key, people_in, suits_named
from code9cli.record.tags import check_text
from code9cli.review.ideas import IDEAS
from code9cli.view.display_names import DEFAULT_NAME

EXAMPLES = (
    "code9 train",
    "code9 train --learner Ana --idea block",
    "code9 train games/ --player Ana",
    "code9 train --progress",
)


def command(
    files: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[FILE]...", help="Puzzles or games; with none, the course.", show_default=False
        ),
    ] = None,
    learner: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whose progress to keep. By default it asks.")
    ] = None,
    player: Annotated[str | None, typer.Option(metavar="NAME", help="Only this player's mistakes.")] = None,
    idea: Annotated[
        str | None, typer.Option(metavar="IDEA", help=f"Only one of: {', '.join(IDEAS)}.")
    ] = None,
    start: Annotated[
        int | None, typer.Option(min=1, metavar="K", help="Go through the exercises in order, from the Kth.")
    ] = None,
    progress: Annotated[bool, typer.Option("--progress", help="Show how far each learner has got.")] = False,
    rename: Annotated[
        str | None, typer.Option(metavar="NAME", help="Rename the --learner to this name.")
    ] = None,
    join: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Move the --learner's progress into this learner's."),
    ] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Delete the --learner's progress.")] = False,
    encoding: Encoding = None,
) -> None:
    """Take lessons and solve puzzles, or try again where your games went wrong. It remembers you."""
    player = None if player is None else parse_name_option("--player", player)
    name = player if learner is None else parse_name_option("--learner", learner)
    idea, prompt, file = None if idea is None else _parse_idea(idea), Prompt(rows_of_text=10), ProgressFile()
    if STDIN in (files or ()):
        raise Failure(_("train reads your moves from standard input, so it needs a file"))
    changes = {"--rename": rename is not None, "--join": join is not None, "--remove": remove}
    if options := [option for option, is_given in changes.items() if is_given]:
        if learner is None or any((files, player, idea, start, progress, options[1:])):
            raise Failure(
                _("{option} goes with --learner only", option=options[0]),
                _("try: {command}", command="code9 train --learner Anna --rename Ana"),
            )
        prompt.say(_change_learner(file, learner, rename, join))
    elif progress:
        _show_progress(prompt, file, name)
    elif files:
        with Inputs(files, encoding) as inputs:
            course = _course(prompt, file, name)
            found = _exercises_in(inputs, player, course)
            _train(prompt, course, (each for each in found if idea in (None, each.idea)), start or 1)
    elif (course := _course(prompt, file, name)) and not start:
        _train(prompt, course, iter(lambda: course.next(idea), None), None)
    else:
        _train(prompt, course, fixed_course(idea), start or 1)


def _parse_idea(text: str) -> str:
    """Takes the idea's tag, or its title in the player's language."""
    typed = " ".join(text.lower().replace("-", " ").replace("_", " ").split())
    for name, idea in IDEAS.items():
        if typed in (name, worded(idea.title).lower()):
            return name
    raise Failure(
        _("there is no idea called {name}", name=quoted(text)),
        _("try: {command}", command=one_of([quoted(name) for name in IDEAS])),
    )


def _course(prompt: Prompt, file: ProgressFile, name: str | None) -> Course | None:
    """None for a script, whose exercises must not depend on anyone's progress."""
    if not prompt.is_watched:
        return None
    if name is None:
        known = file.names()
        question = _("Who is training? Press Enter for {name}: ", name=known[-1]) if known else ""
        try:
            typed = prompt.ask_text(question or _("What is your name? "))
        except EOFError:
            raise typer.Exit from None
        name = parse_name_option("--learner", typed) if typed else known[-1] if known else DEFAULT_NAME
    return Course(file, name)


def _show_progress(prompt: Prompt, file: ProgressFile, name: str | None) -> None:
    learners = (
        sorted(file.learners(), key=lambda each: name_key(each.name))
        if name is None
        else [file.learner(name)]
    )
    for notice in file.notices:
        output.warn(worded(notice))
    prompt.verbatim("\n\n".join(map(progress_table, learners)) or _("Nobody has trained yet."))


def _change_learner(file: ProgressFile, name: str, rename: str | None, join: str | None) -> str:
    """Renames or joins the learner or, with neither, removes them. Returns what was done."""
    learner = _existing(file, name)
    if rename is not None:
        new_name = parse_name_option("--rename", " ".join(check_text(rename).split()))
        if (other := file.find(new_name)) and other.ids != learner.ids:
            raise Failure(
                _("there is already a learner called {name}", name=quoted(new_name)),
                _("if they are one person, use --join in place of --rename"),
            )
        file.rename({name: new_name})
        done = _("{name} is now called {new_name}.", name=name, new_name=new_name)
    elif join is not None:
        file.rename({name: _existing(file, join).name})
        done = _("The progress of {name} now belongs to {new_name}.", name=name, new_name=join)
    else:
        file.remove(name)
        done = _("{name} is no longer a learner.", name=name)
    if file.notices:
        raise Failure(file.notices[0])
    return done


def _existing(file: ProgressFile, name: str) -> Learner:
    learner = file.find(name)
    if file.notices:
        raise Failure(file.notices[0])
    if learner is None:
        raise Failure(
            _("no learner is called {name}", name=quoted(name)),
            _("try: {command}", command="code9 train --progress"),
        )
    return learner


def _exercises_in(inputs: Inputs, player: str | None, course: Course | None) -> Iterator[Exercise]:
    names = NearNames([] if player is None else [player])
    for record in inputs.records():
        names.watch(record)
        suits = people_in(record) if player is None else suits_named(record, player)
        if not is_puzzle(record):
            with ProgressBar(None):
                mistakes = mistakes_in(record, suits)
            if "Position" in record.tags and record.moves and not (mistakes or record.players):
                output.warn(_("a record with a Position was read as a game: a puzzle needs an Idea tag too"))
            if course and player:
                course.add_mistakes(mistakes)
            yield from map(Exercise, mistakes)
        elif player is None or record.start.turn in suits:
            yield Exercise(record)
    offer_near_names(names)


def _train(prompt: Prompt, course: Course | None, exercises: Iterator[Exercise], start: int | None) -> None:
    """`start` is None if the course picks the exercises."""
    loop, first = TrainingLoop(prompt, course), min(start or 1, sys.maxsize)
    skipped = sum(1 for _exercise in islice(exercises, first - 1))
    has_any = False
    try:
        with suppress(EOFError):
            for number, exercise in enumerate(exercises, first):
                if has_any:
                    prompt.pause(_("Press Enter for the next one, or type quit. "))
                has_any = True
                loop.ask(number, exercise)
    finally:
        if has_any:
            prompt.say(loop.score())
    if not has_any:
        prompt.say(_why_nothing(start, skipped))


def _why_nothing(start: int | None, skipped: int) -> str:
    if start is None:
        return _("You have done them all, and none is due again yet.")
    if skipped:
        return _("There is no exercise {start}: the last is number {last}.", start=start, last=skipped)
    return _(
        "There is nothing to train on: no puzzle, and no mistake by a person. "
        "For the computer's mistakes, name it with --player."
    )
