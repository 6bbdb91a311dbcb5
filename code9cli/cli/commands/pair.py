"""`code9 pair`: reads a club's members and its rounds so far, and writes its next round."""

import os
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from code9cli.cli import output
from code9cli.cli.evenings import parse_date_option, say_left_out
from code9cli.cli.failure import CHECK_FAILED, Failure
from code9cli.cli.inputs import STDIN, Inputs, name_of, refuse_as_output
from code9cli.cli.options import Output, nobody_called, parse_seed_option, parse_tag_options
from code9cli.club.club import Club
from code9cli.club.evening import current_evening
from code9cli.club.folder import all_members, read_members_sheet
from code9cli.club.members import MEMBERS_FILE, Member, members_in
from code9cli.club.name_list import WhichColumn, find_names
from code9cli.club.pairing import History, seat_round, size_without_repeats, table_records
from code9cli.club.rounds import RoundId, is_club_table
from code9cli.club.season import Season, Table, Unreadable, tables_in
from code9cli.club.sheet import sheet_text
from code9cli.collection.roster import likely_misspellings
from code9cli.files.causes import cause_of
from code9cli.files.read import Source, record_files
from code9cli.files.streams import file_id
from code9cli.game.errors import Fault
from code9cli.game.wording import all_of, quoted
from code9cli.language import _, worded
from code9cli.notation.reader import Reading
from code9cli.notation.text_writer import write_text
from code9cli.record.names import NearNames, name_key
from code9cli.record.record import random_seed
from code9cli.view.club_notices import duplicate_notices, repeats_notice
from code9cli.view.error_text import explain
from code9cli.view.safe_text import visible

EXAMPLES = (
    "code9 pair season/ --names club.txt -o season/week-1-round-1.c9n",
    "code9 pair season/ --absent Budi -o season/week-1-round-2.c9n",
)
_MOST_NAMED = 20


def command(
    files: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[FILE]...",
            help="The season's folder, or its rounds; - for standard input.",
            show_default=False,
        ),
    ] = None,
    names: Annotated[
        list[str] | None,
        typer.Option(metavar="FILE", help="Who to seat: a name a line, or CSV. By default, the members."),
    ] = None,
    column: Annotated[
        str | None, typer.Option(metavar="HEADING", help="The column of --names that holds the names.")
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
    encoding: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The encoding of --names, and of any game that is not Unicode."),
    ] = None,
    _output: Output = None,
) -> None:
    """Seat a club's next round, so that nobody sits out and few meet again."""
    tags, seed, paths = parse_tag_options(tag or []), parse_seed_option(seed) or random_seed(), files or []
    if [*paths, *(names or [])].count(STDIN) > 1:
        raise Failure(_("standard input can be read only once"))
    if column is not None and not names:
        raise Failure(_("--column needs --names"))
    listed, club = _listed(names, column, encoding) if names else None, _club_among(paths)
    with club.lock() if club and os.access(club.root, os.W_OK) else nullcontext():
        season = Season(_tables_so_far(paths, encoding, _output))
        round_id = _round_id(season, tags)
        members = _members(club, season)
        candidates = _candidates(members, listed)
        doubtful = _warn_of_misspellings(
            candidates, [each.name for each in members] if listed else season.people
        )
        candidates = _without(candidates, absent or [], members)
        _say_who_differs(candidates, members, season, round_id.date, is_listed=bool(listed))
        here = [each for each in candidates if each.is_here(round_id.date)]
        if listed and len(listed) < 2:
            raise Failure(
                _("a round needs at least two players"),
                _("--names lists all who are here; add a newcomer to members.csv"),
            )
        history = History(season.rounds, round_id.date)
        tables = seat_round(here, history, players, f"{seed}/{round_id}")
        for record in table_records(tables, round_id, seed):
            output.write(write_text(record.with_tags(**tags)))
        output.finish()
        if club and listed and _is_in_folder(_output, club.root):
            _enrol(club, season, listed, doubtful)
    _say_seating(round_id, tables, history)
    for notice in duplicate_notices(season.duplicates)[:_MOST_NAMED]:
        output.warn(notice)
    _warn_of_open_tables(season, round_id)


def _say_seating(round_id: RoundId, tables: list[list[str]], history: History) -> None:
    output.say(_("Round {round}", round=round_id.number) + f", {round_id.date}\n")
    for number, table in enumerate(tables, 1):
        output.say(f"  {_('Table {number}', number=number)}: {visible(', '.join(table))}\n")
    output.say(_("The first at each table starts.") + "\n")
    if pairs := history.repeats(tables):
        size = size_without_repeats(tables, history)
        output.warn(
            repeats_notice(pairs, size), _("seat it again with --players {size}", size=size) if size else ""
        )


def _club_among(paths: list[str]) -> Club | None:
    """The first folder that has a list of members, or else the first of any."""
    folders = sorted(filter(os.path.isdir, paths), key=lambda path: not Path(path, MEMBERS_FILE).exists())
    return Club(folders[0], output.say_waiting) if folders else None


def _tables_so_far(
    paths: list[str], encoding: str | None, output_path: str | None
) -> list[Table | Unreadable]:
    """Without the seating that `--output` will replace."""
    if replaced := file_id(output_path):
        found = (file for path in paths for file in record_files(path))
        paths = [file for file in found if file_id(file) != replaced]
    if not paths:
        return []
    inputs, tables, others = Inputs(paths, None), list[Table | Unreadable](), 0
    for reading in map(inputs.check, _readings(inputs, encoding)):
        tables += tables_in([reading])
        others += bool(reading.record and not is_club_table(reading.record))
    if inputs.status:
        raise Failure(_("no round was seated, since some games could not be read"), status=inputs.status)
    say_left_out(others)
    return tables


def _readings(inputs: Inputs, encoding: str | None) -> Iterator[Reading]:
    """`--encoding` is mostly given for the list of names, and must not spoil games that are Unicode."""
    encoded = Inputs(inputs.paths, encoding)
    for path in inputs.files():
        needs_encoding = encoding and (
            path == STDIN or any(each.encoding_is_guessed for each in inputs.readings_of(path))
        )
        yield from (encoded if needs_encoding else inputs).readings_of(path)


def _round_id(season: Season, tags: dict[str, str]) -> RoundId:
    """Takes `Date` and `Round` out of the tags."""
    own = {name.lower(): tags.pop(name) for name in list(tags) if name.lower() in ("date", "round", "table")}
    evening = parse_date_option(own["date"]) if "date" in own else current_evening().isoformat()
    number = own.get("round", "1")
    if "table" in own or not (number.isdecimal() and len(number) < 10):
        raise Failure(_("--tag can't set Table, and Round must be a number"))
    following = season.next_round(evening)
    round_id = following._replace(number=int(number)) if "round" in own else following
    if round_id in season.rounds:
        raise Failure(_("round {round} of that date has been seated already", round=round_id.number))
    return round_id


def _listed(paths: list[str], column: str | None, encoding: str | None) -> list[Member]:
    """Someone who is on two lists is one player."""
    people: dict[str, Member] = {}
    for path in paths:
        refuse_as_output(path)
        try:
            with Inputs([path], encoding).open(path) as stream:
                listed = find_names(sheet_text(Source(stream, path, encoding)), column)
            people = {name_key(member.name): member for member in members_in(listed)} | people
        except OSError as error:
            raise Failure(_("cannot read {path}: {cause}", path=path, cause=cause_of(error))) from None
        except Fault as fault:
            cause, advice = explain(fault)
            if isinstance(fault, WhichColumn):
                advice = _("choose one with --column, or put a name that has a comma in quotes")
            raise Failure(f"{name_of(path)}: {cause}", advice, CHECK_FAILED) from None
        for remark in listed.remarks:
            output.note(f"{name_of(path)}: {worded(remark)}")
    return list(people.values())


def _members(club: Club | None, season: Season) -> list[Member]:
    if club is None:
        return list(map(Member, season.people))
    try:
        sheet = read_members_sheet(club.root, season.people)
    except Fault as fault:
        raise Failure.of(fault, status=CHECK_FAILED) from None
    for remark in sheet.remarks:
        output.note(remark)
    return all_members(sheet, season)


def _candidates(members: list[Member], listed: list[Member] | None) -> list[Member]:
    if listed is None and not members:
        raise Failure(_("the club has no members yet"), _("list them with --names FILE"))
    by_key = {name_key(member.name): member for member in members}
    return (
        members if listed is None else [_as_known(each, by_key.get(name_key(each.name))) for each in listed]
    )


def _warn_of_misspellings(candidates: list[Member], known: list[str]) -> set[str]:
    """Returns the new names that are one slip away from someone who is not among the candidates."""
    doubts = list(likely_misspellings([each.name for each in candidates if each.is_active], known))
    for new, old in doubts:
        advice = [
            _("did you mean {guess}?", guess=quoted(old)),
            _("if the earlier games have it wrong: code9 edit FOLDER --rename OLD=NEW --write"),
        ]
        output.warn(_("{name} is new to the club", name=quoted(new)), "\n".join(advice))
    return {new for new, _old in doubts}


def _without(candidates: list[Member], absent: list[str], members: list[Member]) -> list[Member]:
    near, keys = NearNames(absent), set(map(name_key, absent))
    near.watch_names(member.name for member in [*candidates, *members])
    for wanted, nearest in near.offers():
        fuller = [each.name for each in candidates if name_key(wanted) in name_key(each.name).split()]
        raise Failure(*nobody_called(wanted, fuller[0] if fuller else nearest))
    return [each for each in candidates if name_key(each.name) not in keys]


def _say_who_differs(
    candidates: list[Member], members: list[Member], season: Season, evening: str, is_listed: bool
) -> None:
    """Names those who are left out though they were listed or have just played, and those who are back."""
    last_round = next(reversed(season.rounds), None)
    last_seated = {key for table in season.rounds[last_round] for key in table.keys} if last_round else set()
    expected = [each for each in candidates if is_listed or name_key(each.name) in last_seated]
    if retired := [each for each in expected if not each.is_active]:
        output.note(_("not seated, since they are not active members: {names}", names=_names(retired)))
    if away := [each for each in candidates if each.is_active and not each.is_here(evening)]:
        output.note(_("not seated, since they are marked absent this evening: {names}", names=_names(away)))
    were_away = {name_key(each.name) for each in members} - last_seated
    back = [each for each in candidates if each.is_here(evening) and name_key(each.name) in were_away]
    if back and last_round and last_round.date == evening:
        advice = _("if they are still away, give --absent again")
        output.note(_("seated, though not in the round before: {names}", names=_names(back)), advice)


def _as_known(listed: Member, member: Member | None) -> Member:
    """A plain list says only who is here. The rest is still as members.csv has it."""
    if member is None:
        return listed
    return listed._replace(
        is_active=listed.is_active and member.is_active, group=listed.group or member.group
    )


def _names(members: list[Member]) -> str:
    return ", ".join(each.name for each in members[:_MOST_NAMED]) + (", ..." if members[_MOST_NAMED:] else "")


def _is_in_folder(path: str | None, folder: str) -> bool:
    return bool(path and path != "-" and Path(folder).resolve() in Path(path).resolve().parents)


def _enrol(club: Club, season: Season, listed: list[Member], doubtful: set[str]) -> None:
    """So that someone who is absent on the first evening is not forgotten by the second.

    A doubtful name may be from a list that is older than a rename, and both spellings would then get a seat.
    """
    file = os.path.join(club.root, MEMBERS_FILE)
    with club.changing_members(season.people) as sheet:
        known = {name_key(member.name) for member in sheet.members}
        new = [each for each in listed if name_key(each.name) not in known and each.name not in doubtful]
        for member in new:
            sheet.enrol(member)
    if new:
        output.note(_("added to {file}: {names}", file=file, names=_names(new)))
    if skipped := [each for each in listed if each.name in doubtful]:
        output.note(
            _("not added to {file}, since they may be misspelt: {names}", file=file, names=_names(skipped))
        )


def _warn_of_open_tables(season: Season, new: RoundId) -> None:
    last = next(reversed(season.rounds), None)
    for round_id in [each for each in season.rounds if each.date == new.date or each == last]:
        if open_tables := [table.number for table in season.rounds[round_id] if table.record.result == "*"]:
            output.warn(
                _(
                    "round {round} of {date} has no result yet at table {tables}",
                    round=round_id.number,
                    date=round_id.date,
                    tables=all_of(open_tables[:_MOST_NAMED]),
                ),
                _("to enter one: code9 move FILE --game TABLE --winner NAME"),
            )
