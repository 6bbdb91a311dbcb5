"""Hints: the engine's move in a position, with its reason and the player's chances."""

from typing import NamedTuple

from code9cli.game.moves import MOVE_BY_NAME
from code9cli.game.position import board_at
from code9cli.game.race import progress
from code9cli.game.wording import Phrase, suit_phrase, turns_phrase
from code9cli.record.record import Record, cut_after
from code9cli.record.values import LIKELY_DRAW
from code9cli.review import default_effort
from code9cli.review.analysis import Analysis, analysis_of, draw_percentage, percentages
from code9cli.view.scene import Scene

_NODES = default_effort(100_000)
_REASON_NODES = default_effort(3_000)
_MAX_SECONDS = 1.5
_MOVES_COMPARED = 5
_NEGLIGIBLE_CHANCES = 0.03
_LOPSIDED_PERCENT = {2: 85, 3: 70, 4: 60}


class Hint(NamedTuple):
    move: str
    reason: Phrase
    outlook: Phrase
    """How the player stands after the move."""


def quick_analysis(record: Record) -> Analysis:
    """A search short enough for a player to wait for."""
    return analysis_of(record, _NODES, _MAX_SECONDS, models_rivals=True)


def hint(record: Record) -> Hint | None:
    """Searches for the player to move. Returns None once the rules have ended the game."""
    from code9cli.review.diagnosis import why_good  # this loads the engine

    analysis, position = quick_analysis(record), record.position
    if analysis.best is None:
        return None
    move = _without_shuffling(record, analysis.best)
    reason = why_good(board_at(position), MOVE_BY_NAME[move], _REASON_NODES)
    return Hint(move, reason.phrase(), _outlook(analysis, position.turn))


def _without_shuffling(record: Record, best: str) -> str:
    """`best`, unless that only takes the player's last move back and another move is about as good.

    In a stand-off the engine is content to wait for ever, and players who follow it would never finish.
    """
    players, suit = len(record.order), record.position.turn
    if len(record.moves) < players:
        return best
    earlier = cut_after(record, len(record.moves) - players).position
    if best[:2] != record.moves[-players][:2] or earlier.cards.get(best[3:]) != best[:2]:
        return best
    lines = analysis_of(record, _NODES, _MAX_SECONDS, _MOVES_COMPARED, models_rivals=True).lines
    board, enough = board_at(record.position), lines[0].chances[suit] - _NEGLIGIBLE_CHANCES
    good = [line.moves[0] for line in lines if line.chances[suit] >= enough]
    return max(good, key=lambda move: (progress(board, MOVE_BY_NAME[move]), move != best))


def describe_hint(record: Record) -> Phrase:
    """A hint as one message, with the move in notation."""
    found = hint(record)
    if found is None:
        return Phrase("The game is over.")
    squares = Scene(record.position).after(found.move).squares_in_words()
    return Phrase("Hint: {move} ({squares}). {reason} {outlook}", squares=squares, **found._asdict())


def favourite(record: Record) -> tuple[str, int] | None:
    """The suit that a lopsided position favours, and its chances in per cent."""
    chances = percentages(analysis_of(record, default_effort(10_000)).chances)
    suit = max(chances, key=chances.__getitem__)
    return (suit, chances[suit]) if chances[suit] >= _LOPSIDED_PERCENT[len(chances)] else None


def _outlook(analysis: Analysis, suit: str) -> Phrase:
    if analysis.win and analysis.win[0] == suit:
        return Phrase("You can win in {turns}, whatever anyone does.", turns=turns_phrase(analysis.win[1]))
    if analysis.win:
        return Phrase("{suit} can force a win, but may yet go wrong.", suit=suit_phrase(analysis.win[0]))
    if analysis.draw is not None and draw_percentage(analysis.draw) >= LIKELY_DRAW:
        return Phrase("With best play on both sides, the game is then heading for a draw.")
    lead, share = analysis.lead[suit], percentages(analysis.chances)[suit]
    if abs(lead) < 0.5:
        return Phrase("Your chances are then about {share}%.", share=share)
    turns = turns_phrase(abs(lead))
    standing = Phrase("{turns} ahead", turns=turns) if lead > 0 else Phrase("{turns} behind", turns=turns)
    return Phrase("Your chances are then about {share}%, {standing}.", share=share, standing=standing)
