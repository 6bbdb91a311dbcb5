"""Results and terminations: their spellings, and whether they agree with the moves."""

# mypyc: compile

from typing import Final

from code9cli.game.cards import SUIT_NAMES, SUITS
from code9cli.game.errors import Fault
from code9cli.game.spelling import fold, parse_suits
from code9cli.game.wording import one_of, quoted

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
                advice = f"write draw, or name the winner, as in {order[0]}-wins"
                raise Fault("bad-result", f"{word} is a result for two players only", advice)
            return order[0] + "-wins" if word == "1-0" else order[1] + "-wins" if word == "0-1" else "draw"
        suit, dash, end = word.partition("-")
        if dash:
            word = f"{parse_suits(suit)}-{end}"
        if word not in RESULTS:
            return None
    if word[0] in SUITS and word[0] not in order:
        raise Fault("bad-result", f"the result is {word}, but nobody plays {SUIT_NAMES[word[0]]}")
    return word


def require_result(text: str, order: str) -> str:
    result = parse_result(text, order)
    if result is None:
        raise Fault("bad-result", f"{quoted(text)} is not a result", "results look like H-wins, draw or *")
    return result


def parse_termination(text: str) -> str:
    """Empty for a spelling that says no more than the result does."""
    word = "-".join(fold(text).lower().split())
    word = _CHESS_TERMINATIONS.get(word, word)
    if word and word not in TERMINATIONS:
        raise Fault("bad-termination", f"{quoted(text)} is not a termination", f"use {one_of(TERMINATIONS)}")
    return word


def result_of_giving_up(suit: str, order: str) -> str:
    """The result when a player resigns or forfeits."""
    return order.replace(suit, "") + "-wins" if len(order) == 2 else suit + "-loses"


def winner_of(result: str) -> str:
    """The suit that won, or nothing."""
    return result[0] if result.endswith("-wins") else ""


def settle_result(stated: str, by_rules: str, termination: str, order: str) -> str:
    """The record's result, given what it states and what the rules say of its last position."""
    if by_rules != "*":
        if stated != "*" and stated != by_rules:
            reason = "nobody can move" if by_rules == "draw" else f"{SUIT_NAMES[by_rules[0]]} took the 9 off"
            raise Fault(
                "result-mismatch", f"the result is {stated}, but {reason}", f"the moves give {by_rules}"
            )
        if termination and termination != "adjudication":
            message = f"the game ended by the rules ({by_rules}), not by {termination}"
            raise Fault("result-mismatch", message, "remove the Termination tag")
        return by_rules
    if not termination:
        if stated != "*" and stated != "draw":
            message = f"the result is {stated}, but no 9 has left the grid"
            advice = 'are moves missing? If not, add a tag such as [Termination "resignation"]'
            raise Fault("unfinished-win", message, advice)
    elif termination == "adjudication":
        if stated == "*":
            raise Fault("result-mismatch", "an adjudication needs a result other than *")
    else:
        drawn = termination == "repetition" or termination == "move-limit"
        allowed = ["draw"] if drawn else [result_of_giving_up(suit, order) for suit in order]
        if stated not in allowed:
            message = f"the result {stated} does not fit a game ended by {termination}"
            raise Fault("result-mismatch", message, f"it can be {one_of(allowed)}")
    return stated
