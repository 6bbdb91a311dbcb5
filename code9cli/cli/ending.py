"""`--resign`, `--winner` and `--draw`: ends a game for a player who is given by name or by suit."""

from code9cli.cli.failure import CHECK_FAILED, Failure
from code9cli.game.cards import SUIT_NAMES
from code9cli.game.spelling import parse_suits
from code9cli.game.wording import all_of, quoted, suit_phrase
from code9cli.language import _
from code9cli.record.names import ambiguous_player, suits_meant
from code9cli.record.record import Record
from code9cli.record.results import result_of_giving_up


def end_game(record: Record, resign: str | None, winner: str | None) -> Record:
    """With neither player, the game is drawn."""
    order = "".join(record.order)
    named = resign if winner is None else winner
    suit = "" if named is None else suit_of_player(record, named)
    if record.result != "*":
        raise Failure(
            _("the game is already over: {result}", result=record.result),
            _("--undo takes that back"),
            CHECK_FAILED,
        )
    if resign is not None:
        return record.finish(result_of_giving_up(suit, order), "resignation")
    return record.finish(f"{suit}-wins", "adjudication") if suit else record.finish("draw")


def suit_of_player(record: Record, named: str) -> str:
    """The suit meant by a suit or by a player's name."""
    if ambiguity := ambiguous_player(record, named):
        raise ambiguity
    meant, suit = suits_meant(record, named), parse_suits(named) or ""
    if len(meant) == 1:
        return meant[0]
    players = [
        f"{record.players[each][:40]} ({each})" if each in record.players else each for each in record.order
    ]
    if meant:
        message = _("{number} players are called {name}", number=len(meant), name=quoted(named))
    else:
        message = (
            _("nobody plays {suit}", suit=suit_phrase(suit))
            if suit in SUIT_NAMES
            else _("{name} did not play", name=quoted(named))
        )
    raise Failure(message, _("the players are {names}", names=all_of(players)))
