"""`code9 pair`: reads a club's games so far, and writes its next round."""

import os
from contextlib import suppress
from dataclasses import replace
from datetime import date
from typing import Annotated

import typer

from code9cli.cli import output
from code9cli.cli.failure import CHECK_FAILED, Failure
from code9cli.cli.inputs import STDIN, Inputs, name_of, refuse_as_output
from code9cli.cli.options import Encoding, Output, parse_seed_option, parse_tag_options
from code9cli.club.name_list import MAX_LIST_CHARACTERS, checked_names, parse_names
from code9cli.club.pairing import History, seat_round, table_records
from code9cli.club.rounds import RoundId, by_round, is_unplayed, names_at, next_round
from code9cli.collection.repeats import Repeats
from code9cli.collection.roster import likely_misspellings
from code9cli.collection.scratch import scratch_database
from code9cli.files.causes import cause_of
from code9cli.files.read import Source, record_files
from code9cli.files.streams import file_id
from code9cli.game.errors import Fault
from code9cli.game.wording import all_of, quoted
from code9cli.language import _
from code9cli.notation.text_writer import write_text
from code9cli.record.dates import date_readings
from code9cli.record.names import NearNames, name_key
from code9cli.record.record import Record, random_seed
from code9cli.view.error_text import explain
from code9cli.view.safe_text import visible

EXAMPLES = (
    "code9 pair --names club.txt -o season/round-1.c9n",
    "code9 pair season/ --names club.txt --absent Budi -o season/round-2.c9n",
)


def command(
    files: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[FILE]...", help="The games so far; - for standard input.", show_default=False
        ),
    ] = None,
    names: Annotated[
        list[str] | None,
        typer.Option(
            metavar="FILE", help="Who is in the club: a name a line, or CSV. By default, the last round."
        ),
    ] = None,
    absent: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Leave out of this round; may be repeated.")
    ] = None,
    players: Annotated[
        int, typer.Option(min=2, max=4, metavar="N", help="The size of table to aim for.")
    ] = 4,
    seed: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The same input, seed and date give the same round.")
    ] = None,
    tag: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="Add a tag, or set Date or Round.")
    ] = None,
    encoding: Encoding = None,
    _output: Output = None,
) -> None:
    """Seat a club's next round, so that nobody sits out and few meet again."""
    tags, seed = parse_tag_options(tag or []), parse_seed_option(seed) or random_seed()
    if [*(files or []), *(names or [])].count(STDIN) > 1:
        raise Failure(_("standard input can be read only once"))
    _require_nothing_to_lose(encoding)
    rounds = by_round(_games_so_far(files or [], encoding))
    round_id = _round_id(rounds, tags)
    history = History(rounds, round_id.date)
    members = _listed(names, encoding) if names else _last_seated(rounds)
    known = list(history.tally.roster.names().values())
    for new, old in likely_misspellings(members, known):
        advice = [
            _("did you mean {guess}?", guess=quoted(old)),
            _("if the earlier games have it wrong: code9 edit FOLDER --rename OLD=NEW --write"),
        ]
        output.warn(_("{name} is new to the club", name=quoted(new)), "\n".join(advice))
    tables = seat_round(_without(members, absent or []), history, players, f"{seed}/{round_id}")
    for record in table_records(tables, round_id, seed):
        output.write(write_text(record.with_tags(**tags)))
    output.finish()
    output.say(_("Round {round}", round=round_id.number) + f", {round_id.date}\n")
    for number, table in enumerate(tables, 1):
        output.say(f"  {_('Table {number}', number=number)}: {visible(', '.join(table))}\n")
    output.say(_("The first at each table starts.") + "\n")
    _warn_of_open_tables(rounds, round_id)


def _require_nothing_to_lose(encoding: str | None) -> None:
    """A round that nobody has begun may be seated again. Any other file stays."""
    if output.file and os.path.isfile(path := output.file.path):
        with suppress(OSError), open(path, "rb") as stream:
            if all(
                each.record and is_unplayed(each.record) for each in Source(stream, path, encoding).reader()
            ):
                return
        raise Failure(
            _("{path} holds more than a seating, so it was left as it is", path=path),
            _("give the next round a file of its own"),
        )


def _games_so_far(paths: list[str], encoding: str | None) -> list[Record]:
    """Without the seating that `--output` will replace."""
    replaced = output.file and file_id(output.file.path)
    if replaced:
        found = (file for path in paths for file in record_files(path, lambda error: None))
        paths = [file for file in found if file_id(file) != replaced]
    if not paths:
        return []
    inputs = Inputs(paths, encoding)
    with scratch_database() as database:
        games = [replace(each, notes={}) for each in filter(Repeats(database).is_new_game, inputs.records())]
    if inputs.status:
        raise Failure(_("no round was seated, since some games could not be read"), status=inputs.status)
    return games


def _round_id(rounds: dict[RoundId, list[Record]], tags: dict[str, str]) -> RoundId:
    """Takes `Date` and `Round` out of the tags."""
    own = {name.lower(): tags.pop(name) for name in list(tags) if name.lower() in ("date", "round", "table")}
    days, number = date_readings(own["date"]) if "date" in own else [date.today()], own.get("round", "1")
    if len(days) != 1:
        raise Failure(_("{text} is not one date", text=quoted(own["date"])), _("write it as in 2026-09-30"))
    if "table" in own or not (number.isdecimal() and len(number) < 10):
        raise Failure(_("--tag can't set Table, and Round must be a number"))
    following = next_round(rounds, days[0].isoformat())
    round_id = following._replace(number=int(number)) if "round" in own else following
    if round_id in rounds:
        raise Failure(_("round {round} of that date has been seated already", round=round_id.number))
    return round_id


def _listed(paths: list[str], encoding: str | None) -> list[str]:
    """Someone who is on two lists is one player."""
    names: dict[str, str] = {}
    for path in paths:
        refuse_as_output(path)
        try:
            with Inputs([path], encoding).open(path) as stream:
                text = ""
                for chunk in Source(stream, path, encoding).text():
                    if len(text := text + chunk) > MAX_LIST_CHARACTERS:
                        break
            names = {name_key(name): name for name in parse_names(text)} | names
        except OSError as error:
            raise Failure(_("cannot read {path}: {cause}", path=path, cause=cause_of(error))) from None
        except Fault as fault:
            cause, advice = explain(fault)
            if fault.code == "not-c9n":
                cause, advice = _("this is not a text file"), _("in a spreadsheet, save the list as CSV")
            raise Failure(f"{name_of(path)}: {cause}", advice, CHECK_FAILED) from None
    return checked_names(enumerate(names.values(), 1))


def _last_seated(rounds: dict[RoundId, list[Record]]) -> list[str]:
    if not rounds:
        raise Failure(
            _("there is no earlier round to take the players from"), _("list them with --names FILE")
        )
    names = {name_key(name): name for record in rounds[max(rounds)] for name in names_at(record)}
    return checked_names(enumerate(names.values(), 1))


def _without(members: list[str], absent: list[str]) -> list[str]:
    near = NearNames(absent)
    near.watch_names(members)
    for wanted, guess in near.offers():
        advice = guess and _("did you mean {guess}?", guess=quoted(guess))
        raise Failure(_("nobody is called {name}", name=quoted(wanted)), advice)
    keys = set(map(name_key, absent))
    return [name for name in members if name_key(name) not in keys]


def _warn_of_open_tables(rounds: dict[RoundId, list[Record]], new: RoundId) -> None:
    for round_id in [each for each in rounds if each.date == new.date or each == max(rounds)]:
        if open_tables := [each.tags.get("Table", "?") for each in rounds[round_id] if each.result == "*"]:
            output.warn(
                _(
                    "round {round} of {date} has no result yet at table {tables}",
                    round=round_id.number,
                    date=round_id.date,
                    tables=all_of(open_tables[:20]),
                ),
                _("to enter one: code9 move FILE --game TABLE --winner NAME"),
            )
