"""Parses results and `Termination` tags, and checks that they agree with the last position."""

# mypyc: compile

from typing import Final

from code9cli.game.cards import SUITS
from code9cli.game.errors import Fault
from code9cli.game.spelling import fold, parse_suits
from code9cli.game.wording import Phrase, one_of, quoted, suit_phrase

RESULTS: Final = frozenset(["*", "draw"] + [suit + end for suit in SUITS for end in ("-wins", "-loses")])
TERMINATIONS: Final = ("resignation", "forfeit", "repetition", "move-limit", "adjudication")
_CHESS_RESULTS: Final = ("1-0", "0-1", "1/2-1/2", "½-½")

_CHESS_TERMINATIONS: Final = {"?": "", "normal": "", "unterminated": "", "time-forfeit": "forfeit"}


def parse_result(word: str, order: str) -> str | None:
    """The written form of a result in any spelling, or None if the word is not one."""
    if word not in RESULTS:
        word = fold(word).strip().lower()
        if word in _CHESS_RESULTS:
            if len(order) != 2:
                advice = Phrase("write draw, or name the winner, as in {suit}-wins", suit=order[0])
                raise Fault(
                    "bad-result", Phrase("{text} is a result for two players only", text=word), advice
                )
            return order[0] + "-wins" if word == "1-0" else order[1] + "-wins" if word == "0-1" else "draw"
        suit, dash, end = word.partition("-")
        if dash:
            word = f"{parse_suits(suit)}-{end}"
        if word not in RESULTS:
            return None
    if word[0] in SUITS and word[0] not in order:
        message = Phrase(
            "the result is {result}, but nobody plays {suit}", result=word, suit=suit_phrase(word[0])
        )
        raise Fault("bad-result", message)
    return word


def require_result(text: str, order: str) -> str:
    result = parse_result(text, order)
    if result is None:
        message = Phrase("{text} is not a result", text=quoted(text))
        raise Fault("bad-result", message, Phrase("results look like H-wins, draw or *"))
    return result


def parse_termination(text: str) -> str:
    """One of TERMINATIONS, or "" for PGN's values that say nothing, such as "normal". Raises a Fault."""
    word = "-".join(fold(text).lower().split())
    word = _CHESS_TERMINATIONS.get(word, word)
    if word and word not in TERMINATIONS:
        message = Phrase("{text} is not a termination", text=quoted(text))
        raise Fault("bad-termination", message, Phrase("use {choices}", choices=one_of(TERMINATIONS)))
    return word


def result_of_giving_up(suit: str, order: str) -> str:
    """The result when a player resigns or forfeits."""
    return order.replace(suit, "") + "-wins" if len(order) == 2 else suit + "-loses"


def winner_of(result: str) -> str:
    """The suit that won, or an empty string."""
    return result[0] if result.endswith("-wins") else ""


def settle_result(stated: str, by_rules: str, termination: str, order: str) -> str:
    """The record's result, given what it states and what the rules say of its last position."""
    if by_rules != "*":
        if stated != "*" and stated != by_rules:
            suit = winner_of(by_rules)
            why = (
                Phrase("{suit} took the 9 off", suit=suit_phrase(suit)) if suit else Phrase("nobody can move")
            )
            message = Phrase("the result is {result}, but {reason}", result=stated, reason=why)
            raise Fault("result-mismatch", message, Phrase("the moves give {result}", result=by_rules))
        if termination and termination != "adjudication":
            message = Phrase(
                "the game ended by the rules ({result}), not by {how}", result=by_rules, how=termination
            )
            raise Fault("result-mismatch", message, Phrase("remove the Termination tag"))
        return by_rules
    if not termination:
        if stated != "*" and stated != "draw":
            message = Phrase("the result is {result}, but no 9 has left the grid", result=stated)
            advice = Phrase('are moves missing? If not, add a tag such as [Termination "resignation"]')
            raise Fault("unfinished-win", message, advice)
    elif termination == "adjudication":
        if stated == "*":
            raise Fault("result-mismatch", Phrase("an adjudication needs a result other than *"))
    else:
        drawn = termination == "repetition" or termination == "move-limit"
        allowed = ["draw"] if drawn else [result_of_giving_up(suit, order) for suit in order]
        if stated not in allowed:
            message = Phrase(
                "the result {result} does not fit a game ended by {how}", result=stated, how=termination
            )
            raise Fault("result-mismatch", message, Phrase("it can be {choices}", choices=one_of(allowed)))
    return stated
