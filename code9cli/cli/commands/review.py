"""`code9 review`: the moments that mattered in each game, for people to read or as JSON."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from enum import StrEnum
from functools import partial
from itertools import chain, islice
from typing import Annotated, NamedTuple

import typer

from code9cli.cli import output
from code9cli.cli.commands.annotate.reviewer import Effort, Reviewer
from code9cli.cli.failure import Failure
from code9cli.cli.inputs import STDIN_NAME, Inputs, no_record, place_of, with_pick
from code9cli.cli.options import Encoding, Files, GameNumber, GamesAtOnce, nobody_called
from code9cli.cli.output.progress import ProgressBar, mention_plain_build
from code9cli.game.cards import SUIT_NAMES
from code9cli.game.wording import all_of, quoted
from code9cli.language import _
from code9cli.notation.json_writer import json_text
from code9cli.notation.reader import Reading
from code9cli.record.names import (
    NearNames,
    ambiguous_player,
    is_named,
    name_key,
    people_in,
    suits_meant,
    suits_named,
)
from code9cli.record.record import Record
from code9cli.record.values import has_current_review, nodes_of_review, why_in
from code9cli.review import DEFAULT_NODES
from code9cli.review.losses import losses_of
from code9cli.review.moments import Moment, all_moments, key_moments
from code9cli.review.reasons import reason_in
from code9cli.view.reports import practice_in_words
from code9cli.view.safe_text import command_line, visible
from code9cli.view.story import matchup, player_name, result_in_words

EXAMPLES = (
    "code9 review game.c9n",
    "code9 review games/ --player Ana",
    "code9 review games/ --all --format json",
)

_MomentsOf = Callable[[Record, str], list[Moment]]


class ReviewFormat(StrEnum):
    TEXT = "text"
    JSON = "json"


class _Game(NamedTuple):
    reading: Reading
    record: Record
    suits: Sequence[str]
    """Those whose moments are wanted."""


def command(
    files: Files = None,
    player: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Only this player's moments, in one game or many."),
    ] = None,
    every: Annotated[
        bool, typer.Option("--all", help="Show every moment, and not only the few that mattered most.")
    ] = False,
    nodes: Annotated[
        int | None,
        typer.Option(
            min=1, metavar="N", help="The effort for each position, unless a deeper review is stored."
        ),
    ] = None,
    format: Annotated[
        ReviewFormat, typer.Option(help="With json, one object for each moment.")
    ] = ReviewFormat.TEXT,
    jobs: GamesAtOnce = None,
    game: GameNumber = None,
    encoding: Encoding = None,
) -> None:
    """Show the moments of a game that mattered most, and what was better. Changes no file."""
    names, moments_of = list(dict.fromkeys(player or ())), all_moments if every else key_moments
    with Inputs(files, encoding) as inputs:
        readings = inputs.unreported()
        if game:
            readings = islice((each for each, is_picked in with_pick(inputs, readings, game) if is_picked), 1)
        first = list(islice(readings, 2))
        if not first:
            raise no_record(inputs)
        is_alone = len(first) == 1
        suits_in = partial(_wanted_suits, names, is_alone, every)
        wanted = _wanted_games(chain(first, readings), suits_in, [] if is_alone else names)
        games = (
            _Game(reading, record, suits_in(record))
            for reading, record in _reviewed(inputs, wanted, nodes, 1 if is_alone else jobs)
            if record
        )
        if format == ReviewFormat.JSON:
            for each in games:
                _write_json(each, moments_of)
        elif is_alone:
            for reading, record, suits in games:
                _draw(record, suits, True, moments_of, partial(_replay_command, reading, record, encoding))
        else:
            _draw_many(games, names, moments_of, encoding)


def _wanted_suits(names: list[str], is_alone: bool, every: bool, record: Record) -> Sequence[str]:
    """With no names they are the people's, or else all: with `every`, or if only computers played."""
    if not names:
        return record.order if every else people_in(record) or record.order
    suits_of = _suits_of if is_alone else suits_named
    return list(dict.fromkeys(suit for name in names for suit in suits_of(record, name)))


def _wanted_games(
    readings: Iterator[Reading], suits_in: Callable[[Record], Sequence[str]], names: list[str]
) -> Iterator[Reading]:
    """Bad records too, so that they are reported. Fails at the end if one of the names is in no game."""
    near = NearNames(names)
    for reading in readings:
        if reading.record:
            near.watch(reading.record)
        if reading.record is None or suits_in(reading.record):
            yield reading
    for name, guess in near.offers():
        raise Failure(*nobody_called(name, guess))


def _suits_of(record: Record, name: str) -> list[str]:
    """The suits played under this name, or the suit that it names."""
    if error := ambiguous_player(record, name):
        raise error
    names = {suit: player_name(record, suit) for suit in record.order}
    suits = suits_meant(record, name) or [suit for suit in names if name_key(names[suit]) == name_key(name)]
    if not suits:
        raise Failure(
            _("nobody in this game is called {name}", name=quoted(name)),
            _("the players are {names}", names=all_of([quoted(each) for each in names.values()])),
        )
    return suits


def _reviewed(
    inputs: Inputs, readings: Iterator[Reading], nodes: int | None, jobs: int | None
) -> Iterator[tuple[Reading, Record | None]]:
    """A stored review is used if it fits the moves, and is as deep as `nodes` asks."""
    effort = Effort(nodes)

    def with_notice() -> Iterator[Reading]:
        for reading in readings:
            if needs_search := reading.record and reading.record.moves and effort.must_review(reading.record):
                mention_plain_build(nodes)
            yield reading
            if needs_search:
                yield from readings

    return Reviewer(inputs, effort, jobs).of_stream(with_notice())


def _write_json(game: _Game, moments_of: _MomentsOf) -> None:
    record = game.record
    moments = (moment for suit in game.suits for moment in moments_of(record, suit))
    for moment in sorted(moments, key=lambda moment: moment.ply):
        suit, reason = moment.position.turn, reason_in(moment.note)
        entry = {
            "file": game.reading.file,
            "game": game.reading.number,
            "ply": moment.ply,
            "player": record.players[suit] if is_named(record, suit) else SUIT_NAMES[suit],
            "suit": suit,
            "move": moment.move,
            "mark": moment.mark or None,
            "loss": moment.loss,
            "best": moment.better or None,
            "refutation": list(moment.refutation),
            "idea": reason.idea if reason else None,
            "why": why_in(moment.note) or None,
        }
        output.write(json_text(entry) + "\n")


def _draw_many(
    games: Iterator[_Game], names: list[str], moments_of: _MomentsOf, encoding: str | None
) -> None:
    """Each game under its address, and then the idea that each named player should practise."""
    from code9cli.cli.output.console import draw, stdout_console
    from code9cli.view.terminal.moments import footer_rows
    from code9cli.view.terminal.theme import Theme

    counts, ideas, has_shown = Counter[str](), {name: Counter[str]() for name in names}, False
    for reading, record, suits in games:
        if not record.moves:
            continue
        has_shown = True
        output.write_for_people(visible(place_of(reading)) + "\n")
        _draw(record, suits, False, moments_of, partial(_replay_command, reading, record, encoding))
        output.write_for_people("\n")
        losses = losses_of(record)
        for name in names:
            counts[name] += bool(seats := suits_named(record, name))
            for suit in seats:
                ideas[name].update(losses[suit].ideas if suit in losses else ())
    if has_shown:
        console = stdout_console()
        draw(footer_rows(Theme.of(console)), console)
    elif not names:
        output.write_for_people(_("No move to review.") + "\n")
    for name in names:
        commonest = next(iter(ideas[name].most_common(1)), None)
        output.write_for_people(visible(practice_in_words(name, counts[name], commonest)) + "\n")


def _replay_command(reading: Reading, reviewed: Record, encoding: str | None, ply: int) -> str:
    """Records that came by pipe have no file, so that command is for the end of the same pipe."""
    file = os.path.join(os.curdir, reading.file) if reading.file.startswith("-") else reading.file
    words = ["code9", "replay", *([] if file == STDIN_NAME else [file])]
    words += ["--game", str(reading.number), "--ply", str(ply)]
    if reading.record and reviewed.notes != reading.record.notes:
        nodes = nodes_of_review(reviewed)
        words += ["--review"] if nodes == DEFAULT_NODES else ["--nodes", str(nodes)]
    words += ["--encoding", encoding] if encoding else []
    return visible(command_line(words))


def show_review(record: Record) -> Record:
    """Prints the result and the people's key moments. Returns the record, reviewed first if need be."""
    if record.moves and not has_current_review(record):
        from code9cli.review.annotation import review

        mention_plain_build()
        with ProgressBar(len(record.moves) + 1, _("Reviewing the game")) as bar:
            record = review(record, on_position=bar.advance)
    _draw(record, (), True, key_moments, None)
    return record


def _draw(
    record: Record,
    suits: Sequence[str],
    footer: bool,
    moments_of: _MomentsOf,
    command_for: Callable[[int], str] | None,
) -> None:
    from code9cli.cli.output.console import draw, stdout_console
    from code9cli.view.terminal.layout import flowed, words
    from code9cli.view.terminal.moments import moment_rows
    from code9cli.view.terminal.position import short_name
    from code9cli.view.terminal.theme import BOLD, Theme

    console = stdout_console()
    theme = Theme.of(console)
    names = {suit: short_name(record, suit, theme) for suit in record.order}
    title = f"{matchup(names.values())}: {result_in_words(record, names)}"
    moments = moment_rows(record, theme, suits, footer=footer, moments_of=moments_of, command_for=command_for)
    draw([*flowed(words(title, BOLD), theme.width, []), *moments], console)
