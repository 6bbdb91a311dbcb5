"""`play --bot`: which seat each bot takes. Only the command line starts a program, never a record."""

from collections.abc import Callable, Sequence
from typing import Annotated

import typer

from code9cli.arena.seated_bot import BotFailed, SeatedBot, started_bots
from code9cli.cli import output
from code9cli.cli.failure import CHECK_FAILED, Failure
from code9cli.language import _
from code9cli.record.names import level_of, name_key
from code9cli.record.record import Record, name_tags
from code9cli.view.display_names import DEFAULT_NAME
from code9cli.view.safe_text import visible

DEFAULT_MILLISECONDS = 1000
Bots = Annotated[
    list[str] | None,
    typer.Option(metavar="COMMAND", help="Seat your own program, as `match` takes it; once for each."),
]
BotTime = Annotated[
    int, typer.Option(min=1, max=86_400_000, metavar="MS", help="Milliseconds for each move of a --bot.")
]


def start_bots(call: typer.Context, texts: Sequence[str], milliseconds: int) -> list[SeatedBot]:
    """They run until the command ends."""
    try:
        return call.with_resource(started_bots(texts, milliseconds))
    except BotFailed as failed:
        raise report_failure(failed) from None


def report_failure(failed: BotFailed) -> Failure:
    """Prints the end of the bot's standard error, and returns what ends the command."""
    output.say("".join(f"{visible(line)}\n" for line in failed.forfeit.quoted_errors()))
    message = _("the bot {name} failed: {cause}", name=failed.name, cause=f"it {failed.forfeit.reason}")
    return Failure(message, status=CHECK_FAILED)


def bot_options(texts: Sequence[str], milliseconds: int) -> list[str]:
    """The words of a command line that seats the same bots."""
    words = [word for text in texts for word in ("--bot", text)]
    if texts and milliseconds != DEFAULT_MILLISECONDS:
        words += ["--time", str(milliseconds)]
    return words


def seats_with_bots(seats: list[str], bots: Sequence[SeatedBot]) -> list[str]:
    """The seats of a new game. A bot sits where `--seat` names it, or else after the others."""
    taken = set(map(name_key, seats))
    others = [bot.name for bot in bots if name_key(bot.name) not in taken]
    if others and not seats and len(others) < 4:
        return [DEFAULT_NAME, *others]
    return [*seats, *others]


def with_bots(record: Record, bots: Sequence[SeatedBot], may_replace_computer: bool) -> Record:
    """The record with a seat in each bot's name. Raises Failure if there is none for one of them."""
    names = [record.players.get(suit, "") for suit in record.order]
    for bot in bots:
        if name_key(bot.name) in map(name_key, names):
            continue
        free = [seat for seat, name in enumerate(names) if level_of(name)]
        if not (free and may_replace_computer):
            raise Failure(
                _("no seat of this game is named {name}", name=bot.name),
                _("give the bot a seat's name, as in --bot NAME=COMMAND, or name every seat with --seat"),
            )
        names[free[0]] = bot.name
        record = record.with_tags(**name_tags("".join(record.order), names))
    return record


def choosers(record: Record, bots: Sequence[SeatedBot]) -> dict[str, Callable[[Record], str]]:
    """By suit, what chooses a bot's moves. A program plays one seat: of two with its name, the last."""
    suits = {name_key(name): suit for suit, name in record.players.items()}
    return {suits[key]: bot.move for bot in bots if (key := name_key(bot.name)) in suits}
