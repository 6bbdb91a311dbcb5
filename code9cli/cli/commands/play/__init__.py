"""`code9 play`: opens or deals a game, and hands it to the prompt loop."""

import os
from contextlib import suppress
from typing import Annotated

import typer

from code9cli.arena.seated_bot import BotFailed, SeatedBot
from code9cli.cli import bot_seats
from code9cli.cli.commands.play.loop import GameLoop
from code9cli.cli.commands.review import show_review
from code9cli.cli.failure import CHECK_FAILED, Failure
from code9cli.cli.inputs import STDIN, Inputs, game_up_to, pick_record
from code9cli.cli.options import Encoding, GameNumber, at_most_one, parse_seed_option
from code9cli.cli.output import say_waiting
from code9cli.cli.output.reporting import report
from code9cli.cli.prompts.prompt import Prompt
from code9cli.club.rounds import is_club_table
from code9cli.language import _, worded
from code9cli.play.game import Game, has_real_cards
from code9cli.play.saved_game import DamagedGame, SavedGame, has_content
from code9cli.play.seating import check_seats, new_game, next_game, seat_one_player, seated
from code9cli.record.names import DEFAULT_LEVEL, LEVELS, level_of, people_in
from code9cli.record.record import Record
from code9cli.view.safe_text import command_line
from code9cli.view.standings import games_won

EXAMPLES = (
    "code9 play",
    "code9 play game.c9n --level 1",
    "code9 play family.c9n --seat Ana --seat Budi --seat computer:4",
    "code9 play --bot mybot.py",
)


def command(
    call: typer.Context,
    file: Annotated[
        str | None,
        typer.Argument(
            metavar="[FILE]",
            help="The game to carry on, or where to save a new one; by default game-1.c9n, game-2.c9n...",
            show_default=False,
        ),
    ] = None,
    seat: Annotated[
        list[str] | None,
        typer.Option(metavar="WHO", help="A name, computer or computer:LEVEL; one for each seat, in order."),
    ] = None,
    level: Annotated[
        int | None,
        typer.Option(
            min=LEVELS[0],
            max=LEVELS[-1],
            metavar="N",
            help=f"The computer's strength, from beginner to master; {DEFAULT_LEVEL} by default.",
        ),
    ] = None,
    seed: Annotated[str | None, typer.Option(metavar="TEXT", help="The deal of a new game.")] = None,
    fair: Annotated[
        bool, typer.Option("--fair", help="Deal so that no seat has a clear lead, also with --seed.")
    ] = False,
    ply: Annotated[
        str | None, typer.Option(metavar="N", help="Take FILE's game up after move N, in a new file.")
    ] = None,
    bot: bot_seats.Bots = None,
    time: bot_seats.BotTime = bot_seats.DEFAULT_MILLISECONDS,
    game: GameNumber = None,
    encoding: Encoding = None,
) -> None:
    """Play at the keyboard, against people or the computer. Every move is saved."""

    check_seats(seat or [])
    _check_file_argument(file)
    at_most_one(ply=ply, fair=fair)
    at_most_one(ply=ply, seed=seed)
    bots = bot_seats.start_bots(call, bot or [], time)
    if ply is None:
        saved = _open_game(file, seat or [], bots, level, seed, fair, game, encoding)
    else:
        saved, game = _take_up(file, ply, seat or [], bots, level, game, encoding), None
    evening, bot_options = list[Record](), bot_seats.bot_options(bot or [], time)
    while True:
        screen = _play(saved, game, bots, bot_options)
        evening.append(record := saved.record)
        if record.result == "*" or not _has_a_persons_move(record):
            return
        _offer_review(screen, record)
        if len(evening) > 1:
            screen.emphasise(games_won(evening))
        if has_real_cards(record) or is_club_table(record) or not screen.confirm(_("Next game? [Y/n] ")):
            return
        saved, game = SavedGame(None, next_game(record), on_wait=say_waiting), None


def _play(saved: SavedGame, game: int | None, bots: list[SeatedBot], bot_options: list[str]) -> Prompt:
    """Returns when the game ends or its players leave."""
    screen = Prompt(saved.may_have_changed)
    try:
        with suppress(EOFError):
            GameLoop(Game(saved), screen, bot_seats.choosers(saved.record, bots)).run()
    except DamagedGame as damage:
        for finding in damage.reading.findings:
            report(finding)
        message = _("the game can't go on, since {file} has an error", file=saved.path)
        advice = _("correct it, or try: {command}", command=f"code9 move {saved.path} --undo")
        raise Failure(message, advice, CHECK_FAILED) from None
    except BotFailed as failed:
        screen.verbatim(_farewell(saved, game, bot_options))
        raise bot_seats.report_failure(failed) from None
    except KeyboardInterrupt:
        screen.verbatim(_farewell(saved, game, bot_options))
        raise
    screen.verbatim(_farewell(saved, game, bot_options))
    return screen


def _offer_review(screen: Prompt, record: Record) -> None:
    if screen.confirm(_("See the moments that mattered most? [Y/n] ")):
        from code9cli.learn.course import add_reviewed_game
        from code9cli.learn.progress import ProgressFile

        file_of_learners = ProgressFile()
        add_reviewed_game(file_of_learners, show_review(record))
        for notice in file_of_learners.notices:
            screen.say(worded(notice))


def _has_a_persons_move(record: Record) -> bool:
    first_round = zip(record.order, record.moves, strict=False)
    return any(suit in people_in(record) for suit, _move in first_round)


def _open_game(
    file: str | None,
    seats: list[str],
    bots: list[SeatedBot],
    level: int | None,
    seed: str | None,
    fair: bool,
    game: int | None,
    encoding: str | None,
) -> SavedGame:

    if file and has_content(file):
        with Inputs([file], encoding) as inputs:
            record = pick_record(inputs, game)
        if fair or seed not in (None, record.tags.get("Seed")):
            advice = _(
                "leave out {flag} to carry on, or name a new file", flag="--fair" if fair else "--seed"
            )
            raise Failure(_("{file} already holds a game", file=file), advice)
    elif game not in (None, 1):
        raise Failure(
            _("there is no game {number} to carry on", number=game),
            _("--game picks one in a file of several"),
        )
    else:
        seats = bot_seats.seats_with_bots(seats, bots)
        check_seats(seats)
        record = new_game(seats, level, parse_seed_option(seed), fair=fair or None)
    saved = SavedGame(file, record, game, encoding, say_waiting)
    if file and record.result == "*":
        saved.change(lambda record: bot_seats.with_bots(seated(record, seats, level), bots, not record.moves))
    return saved


def _take_up(
    file: str | None,
    ply: str,
    seats: list[str],
    bots: list[SeatedBot],
    level: int | None,
    game: int | None,
    encoding: str | None,
) -> SavedGame:
    """Unless the seats are named, you take the side to move, and the computer the others."""
    if file is None:
        raise Failure(
            _("--ply takes up a game from a file"),
            _("try: {command}", command="code9 play game.c9n --ply 12"),
        )
    with Inputs([file], encoding) as inputs:
        record = game_up_to(pick_record(inputs, game), ply)
    if record.result != "*":
        raise Failure(_("the game is over at ply {ply}", ply=ply), _("name an earlier one"))
    record = bot_seats.with_bots(
        seated(seat_one_player(record), seats, level), bots, may_replace_computer=True
    )
    return SavedGame(None, record, on_wait=say_waiting)


def _check_file_argument(file: str | None) -> None:
    if file == STDIN:
        raise Failure(
            _("play saves every move, so it needs a file"), "code9 new -o game.c9n; code9 play game.c9n"
        )
    if file and os.path.isdir(file):
        raise Failure(_("{file} is a folder", file=file), _("name one file"))
    if file and not os.path.exists(file) and ((file.isalpha() and file.istitle()) or level_of(file)):
        advice = _("try: code9 play --seat {name}\nor, for a file: code9 play {name}.c9n", name=file)
        raise Failure(_("{name} looks like a player, not a file", name=file), advice)


def _farewell(saved: SavedGame, game: int | None, bot_options: list[str]) -> str:
    if not saved.is_on_disk:
        return _("No move was made, so nothing was saved.")
    arguments = [saved.path, *(["--game", str(game)] if game else [])]
    if saved.record.result == "*":
        command = command_line(["code9", "play", *arguments, *bot_options])
        return _("The game is saved. To carry on: {command}", command=command)
    command = command_line(["code9", "review", *arguments])
    return _("The game is over, and saved. To review it: {command}", command=command)
