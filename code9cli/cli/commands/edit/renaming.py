"""`edit FOLDER --rename OLD=NEW --write`: the part of a rename that lies outside the games."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from code9cli.cli import output
from code9cli.cli.inputs import Inputs
from code9cli.club.renaming import Renaming
from code9cli.game.wording import quoted
from code9cli.language import _, ngettext, worded
from code9cli.record.names import NearNames, name_key
from code9cli.view.safe_text import visible


@contextmanager
def renaming_everywhere(inputs: Inputs, renaming: Renaming, names: NearNames) -> Iterator[None]:
    """Rename the games inside it. A rename in single files stays in them: it may be meant for those alone."""
    from code9cli.club.club import Club
    from code9cli.club.members import MEMBERS_FILE

    folders = {os.path.realpath(path): path for path in inputs.paths if os.path.isdir(path)}
    clubs = [Club(folders[real], output.say_waiting) for real in sorted(folders) if os.access(real, os.W_OK)]
    with ExitStack() as locks:
        for club in clubs:
            locks.enter_context(club.lock())
            club.check_rename(renaming)
            backups = club.backups()
            locks.enter_context(club.snapshot().season.keeping_precedence(backups))
            inputs.left_out |= set(map(os.path.realpath, backups))
        names.watch_names(renaming.found)
        yield
        if inputs.left_out:
            output.say(
                ngettext(
                    "{number} backup was left as it is",
                    "{number} backups were left as they are",
                    len(inputs.left_out),
                )
                + "\n"
            )
        if clubs:
            _rename_learners(renaming)
        for club in clubs:
            if club.rename_members(renaming):
                output.say(
                    visible(_("renamed in {file} too", file=os.path.join(club.root, MEMBERS_FILE))) + "\n"
                )
    lists = {os.path.join(os.path.dirname(path), MEMBERS_FILE) for path in inputs.paths if not clubs}
    for path in filter(os.path.isfile, lists):
        output.note(_("{file} was left as it is: to rename a member, name the whole folder", file=path))


def _rename_learners(renaming: Renaming) -> None:
    from code9cli.learn.progress import ProgressFile

    progress = ProgressFile()
    renamed, not_joined = renaming.apply_to_learners(progress, may_join=False)
    for name in renamed:
        output.say(visible(_("renamed the learner {name} too", name=quoted(name))) + "\n")
    for name in not_joined:
        new_name = quoted(renaming.new_names[name_key(name)])
        output.warn(
            _(
                "the learner {name} was not renamed, since there is already a learner called {new_name}",
                name=quoted(name),
                new_name=new_name,
            ),
            _(
                "if they are one person: code9 train --learner {name} --join {new_name}",
                name=quoted(name),
                new_name=new_name,
            ),
        )
    for notice in progress.notices:
        output.warn(worded(notice))
