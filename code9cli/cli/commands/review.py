"""`code9 review`: each person's key moments in one game, or one player's in many."""

from typing import Annotated

import typer

from code9cli.cli import output
from code9cli.cli.failure import Failure
from code9cli.cli.inputs import Inputs, no_record, pick_record
from code9cli.cli.options import Encoding, Files, GameNumber
from code9cli.cli.progress import ProgressBar, mention_plain_build
from code9cli.game.cards import SUIT_NAMES
from code9cli.game.wording import all_of, quoted, suit_phrase
from code9cli.language import _, worded
from code9cli.record.names import NearNames, name_key
from code9cli.record.record import Record
from code9cli.record.values import has_current_review
from code9cli.view.safe_text import visible
from code9cli.view.story import matchup, player_name, result_in_words

EXAMPLES = ("code9 review game.c9n", "code9 review games/ --player Ana", "code9 review club.c9n --game 3")


def command(
    files: Files = None,
    player: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Only this player's moments, in one game or many."),
    ] = None,
    game: GameNumber = None,
    encoding: Encoding = None,
) -> None:
    """Show the moments of a game that mattered most, and what was better. Changes no file."""
    with Inputs(files, encoding) as inputs:
        records = [pick_record(inputs, game)] if game or not player else list(inputs.records())
        if len(records) == 1:
            suits = [suit for name in player or () for suit in _suits_of(records[0], name)]
            show_review(records[0], list(dict.fromkeys(suits)))
        elif not records:
            raise no_record(inputs)
        else:
            for name in dict.fromkeys(player or ()):
                _show_practice(records, name)


def _show_practice(records: list[Record], name: str) -> None:
    """The player's moments in each game, and then the idea to practise."""
    from code9cli.learn.exercises import seats_of
    from code9cli.learn.practice import commonest_idea
    from code9cli.view.story import practice_in_words

    near = NearNames([name])
    for record in records:
        near.watch(record)
    for _wanted, guess in near.offers():
        advice = guess and _("did you mean {guess}?", guess=quoted(guess))
        raise Failure(_("nobody is called {name}", name=quoted(name)), advice)
    games = []
    for number, record in enumerate(records, 1):
        if record.moves and (suits := seats_of(record, name)):
            output.write_for_people(_("Game {number}", number=number) + "\n")
            games.append(show_review(record, suits))
            output.write_for_people("\n")
    output.write_for_people(visible(practice_in_words(name, len(games), commonest_idea(games, name))) + "\n")


def show_review(record: Record, suits: list[str] | None = None) -> Record:
    """Prints the result and the key moments. Returns the record, reviewed first if need be."""
    from code9cli.cli.console import draw, stdout_console
    from code9cli.view.terminal.layout import flowed, words
    from code9cli.view.terminal.moments import moment_rows
    from code9cli.view.terminal.position import short_name
    from code9cli.view.terminal.theme import BOLD, Theme

    if record.moves and not has_current_review(record):
        from code9cli.review.annotation import review

        mention_plain_build()
        with ProgressBar(len(record.moves) + 1, _("Reviewing the game")) as bar:
            record = review(record, on_position=bar.advance)
    console = stdout_console()
    theme = Theme.of(console)
    names = {suit: short_name(record, suit, theme) for suit in record.order}
    title = f"{matchup(names.values())}: {result_in_words(record, names)}"
    draw([*flowed(words(title, BOLD), theme.width, []), *moment_rows(record, theme, suits or ())], console)
    return record


def _suits_of(record: Record, name: str) -> list[str]:
    """The suits played under this name, or else the suit that it names."""
    names, key = {suit: player_name(record, suit) for suit in record.order}, name_key(name)
    suits = [suit for suit in record.order if name_key(names[suit]) == key] or [
        suit
        for suit in record.order
        if key in map(name_key, (suit, SUIT_NAMES[suit], worded(suit_phrase(suit))))
    ]
    if not suits:
        raise Failure(
            _("nobody in this game is called {name}", name=quoted(name)),
            _("the players are {names}", names=all_of([quoted(each) for each in names.values()])),
        )
    return suits
