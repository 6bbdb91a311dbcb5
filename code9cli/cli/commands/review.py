"""`code9 review`: each person's key moments in one game."""

from typing import Annotated

import typer

from code9cli.cli.failure import Failure
from code9cli.cli.inputs import Inputs, pick_record
from code9cli.cli.options import Encoding, Files, GameNumber
from code9cli.cli.progress import ProgressBar, mention_effort
from code9cli.game.cards import SUIT_NAMES
from code9cli.game.wording import all_of, quoted, suit_phrase
from code9cli.language import _, worded
from code9cli.record.names import name_key
from code9cli.record.record import Record
from code9cli.record.values import has_current_review
from code9cli.review import DEFAULT_NODES
from code9cli.view.story import matchup, player_name, result_in_words

EXAMPLES = ("code9 review game.c9n", "code9 review game.c9n --player Ana", "code9 review club.c9n --game 3")


def command(
    files: Files = None,
    player: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only this player's moments, by name or suit.")
    ] = None,
    game: GameNumber = None,
    encoding: Encoding = None,
) -> None:
    """Show the moments of a game that mattered most, and what was better. Changes no file."""
    with Inputs(files, encoding) as inputs:
        record = pick_record(inputs, game)
        suits = [suit for name in player or () for suit in _suits_of(record, name)]
        show_review(record, list(dict.fromkeys(suits)))


def show_review(record: Record, suits: list[str] | None = None) -> Record:
    """Prints the result and the key moments. Returns the record, reviewed first if need be."""
    from code9cli.cli.console import draw, stdout_console
    from code9cli.view.terminal.layout import flowed, words
    from code9cli.view.terminal.moments import moment_rows
    from code9cli.view.terminal.position import short_name
    from code9cli.view.terminal.theme import BOLD, Theme

    if record.moves and not has_current_review(record):
        from code9cli.review.annotation import review

        mention_effort(None, DEFAULT_NODES)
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
