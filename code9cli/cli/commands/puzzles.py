"""`code9 puzzles`: finds puzzles in games, or prints the built-in ones."""

from contextlib import closing
from functools import partial
from typing import Annotated

import typer

from code9cli.cli import output
from code9cli.cli.failure import Failure
from code9cli.cli.inputs import STDIN_NAME, Inputs
from code9cli.cli.options import Encoding, Files, GamesAtOnce, Output, offer_near_names, parse_name_option
from code9cli.cli.output.progress import ProgressBar, mention_plain_build
from code9cli.language import _, ngettext
from code9cli.learn.exercises import built_in_puzzles
from code9cli.learn.practice import homework_from
from code9cli.notation.reader import Reading
from code9cli.notation.text_writer import write_text
from code9cli.parallel import ordered_map
from code9cli.record.names import NearNames
from code9cli.record.record import Record
from code9cli.record.result_only import has_made_up_deal
from code9cli.review import PUZZLE_NODES
from code9cli.review.puzzles import puzzles_in
from code9cli.view.safe_text import visible

EXAMPLES = (
    "code9 puzzles games/ -o puzzles.c9n",
    "code9 puzzles games/ --player Ana --mistakes | code9 convert --to html -o ana.html",
    "code9 puzzles --builtin | code9 filter --tag Idea=block -o blocks.c9n",
)


def command(
    files: Files = None,
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only the puzzles that this player got wrong.")
    ] = None,
    mistakes: Annotated[
        bool,
        typer.Option(
            "--mistakes", help="Make a puzzle of every mistake by the --player, even with several answers."
        ),
    ] = False,
    nodes: Annotated[
        int | None,
        typer.Option(
            min=1, metavar="N", help=f"The effort for checking each puzzle: {PUZZLE_NODES} by default."
        ),
    ] = None,
    jobs: GamesAtOnce = None,
    builtin: Annotated[bool, typer.Option("--builtin", help="Print the puzzles of the course.")] = False,
    encoding: Encoding = None,
    _output: Output = None,
) -> None:
    """Find the positions in games where only one move is right, and write them as puzzles."""
    if mistakes and (player is None or nodes):
        raise Failure(_("--mistakes needs --player, and takes no --nodes"))
    if builtin:
        if files or player is not None or nodes:
            raise Failure(
                _("--builtin takes no file, --player or --nodes"),
                _("try: {command}", command="code9 puzzles --builtin | code9 filter --tag Difficulty=1"),
            )
        output.write("".join(map(write_text, built_in_puzzles())))
        return
    names = NearNames([] if player is None else [parse_name_option("--player", player)])
    games = count = 0
    with Inputs(files, encoding) as inputs:
        mention_plain_build(nodes)
        good = (each for each in inputs.readings() if each.record and not has_made_up_deal(each.record))
        search = partial(puzzles_in, nodes=nodes or PUZZLE_NODES, player=player)
        if mistakes:
            search = partial(_mistakes, player=player or "")
        found = ordered_map(search, good, jobs, send=lambda each: each.record, needs_work=_has_moves)
        with closing(found), ProgressBar(None) as bar:
            for reading, puzzles in found:
                assert reading.record
                names.watch(reading.record)
                games, count = games + 1, count + len(puzzles)
                with bar.aside(bool(puzzles)):
                    for ply, puzzle in puzzles:
                        output.write(write_text(puzzle.with_tags(Source=_source(reading, ply))))
                    output.flush()
                bar.advance(partial(_tally, count, games))
        offer_near_names(names)
        output.say(f"{_tally(count, games)}\n")
        if player and games and not (count or mistakes):
            output.note(_("--mistakes also takes positions that have more than one good move"))


def _has_moves(reading: Reading) -> bool:
    return bool(reading.record and reading.record.moves)


def _mistakes(game: Record, player: str) -> list[tuple[int, Record]]:
    plies = {position: ply for ply, position in enumerate(game.positions())}
    return [(plies[puzzle.start], puzzle) for puzzle in homework_from(game, player)]


def _source(reading: Reading, ply: int) -> str:
    """As `--game` and `--ply` take it."""
    file = "" if reading.file == STDIN_NAME else f"{visible(reading.file)}, "
    return f"{file}game {reading.number}, ply {ply}"


def _tally(puzzles: int, games: int) -> str:
    return _(
        "{puzzles} in {games}",
        puzzles=ngettext("{number} puzzle", "{number} puzzles", puzzles),
        games=ngettext("{number} game", "{number} games", games),
    )
