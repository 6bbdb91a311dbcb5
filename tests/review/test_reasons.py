"""Reasons that depend on the engine's lines, given here by hand."""

import code9cli as c9
from code9cli.engine.engine import Analysis, Line
from code9cli.game.moves import MOVE_BY_NAME
from code9cli.review.outlook import Outlook
from code9cli.review.reasons import why_wrong
from code9cli.review.verdicts import Turn
from support import claims

EDGES = c9.Position("HS:..9H......../............/............/............/............/..9S........")


def line(moves, share):
    return Line(tuple(MOVE_BY_NAME[move] for move in moves.split()), {"H": share, "S": 1000 - share}, None)


def why(position, worse, better, earlier=()):
    found = Analysis((better,), worse, better.scores, None, 0)
    turn = Turn("H", worse.moves[0], False, Outlook(better.scores), Outlook(worse.scores), found)
    return why_wrong(position, turn, set(earlier))


def test_with_nothing_to_see_on_the_grid_only_the_figures_are_given():
    assert why(EDGES, line("9H-a6 9S-a1", 310), line("9H-c6 9S-a1", 620)) == (
        "This leaves Hearts 31%, where 9H-c6 would have kept 62%. The best answer is 9S-a1."
    )


def test_a_repetition_allowed_or_missed():
    earlier = (EDGES.play("9H-a6").play("9S-a1"),)
    allowed = why(EDGES, line("9H-a6 9S-a1", 500), line("9H-c6", 900), earlier)
    assert allowed.startswith("9H-a6 9S-a1 goes back to an earlier position")
    claims.check(allowed, claims.Case(EDGES, "9H-a6", "9H-c6", earlier))
    missed = why(EDGES, line("9H-c6", 100), line("9H-a6 9S-a1", 500), earlier)
    assert missed.startswith("9H-a6 9S-a1 would have gone back to an earlier position")
    claims.check(missed, claims.Case(EDGES, "9H-c6", "9H-a6", earlier))


def test_even_chances_alone_are_not_called_a_repetition():
    assert "earlier position" not in why(EDGES, line("9H-a6 9S-a1", 500), line("9H-c6", 900))


def test_a_move_into_a_deadlock():
    position = c9.Position("HS:9H9D4D....AH/9C9SAS4C..../3C2S5C....../..6C....7C../......8C2H2D/........2C..")
    reason = why(position, line("AH-off", 500), line("AH-e6", 900))
    assert claims.check(reason, claims.Case(position, "AH-off", "AH-e6")) == [
        "Now nobody can move, and the game is drawn."
    ]
