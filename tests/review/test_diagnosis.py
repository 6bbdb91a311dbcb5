"""The search picks the cause of a mistake. Each case has other true reasons, beside the point."""

from dataclasses import replace

import pytest

import code9cli as c9
from code9cli.play import hints
from code9cli.review.annotation import judge_last_move
from code9cli.review.reasons import parse_reason

NODES = 6000


def position(word):
    return c9.deal(c9.Position(word))


@pytest.mark.parametrize(
    ("game", "moves", "card", "square"),
    [
        (c9.deal("learn/3+30"), "5SxAH 5C-e5", "AS", "e4"),
        (
            position("SH:5H2S8H8C..7H/3S7C....4H../2H7D6C....4D/9H....7S4C9C/8S..9DAHAS5S/6S3H9S5D4S8D"),
            "7Sx4C",
            "AH",
            "d3",
        ),
        (
            position("DC:AS3C6C..6H8H/3D....8S4D../4C9H8D..5C9D/7S2S3H6S9S6D/5D5H4H7C7H3S/..8C7D2DAH9C"),
            "4D-f5",
            "5C",
            "e5",
        ),
        (
            position("HC:..6C5S9C2D5D/8H2C..4H7C7S/4C5H3C..2H7D/2S8S....4S9S/7H....5C8DAD/3D9D9H6H..8C"),
            "4H-c5",
            "2H",
            "d4",
        ),
    ],
)
def test_the_reason_names_the_card_that_matters_and_the_square_that_the_reply_uses(game, moves, card, square):
    values = judge_last_move(game.play(*moves.split()), NODES)
    reason = parse_reason(values["reason"])
    assert (reason.card, reason.named.get("square")) == (card, square)
    assert values["refutation"]


def test_a_hint_and_reviews_of_two_efforts_agree():
    game = position("DC:9D3H5C8C..9C/........AD4C/2DAS5H2H6H../6D....7S9S5D/7D....6SAC6C/8S8D7C3D7H9H")
    reasons = [judge_last_move(game.play("9D-a5"), nodes)["reason"] for nodes in (NODES, 3 * NODES)]
    assert [parse_reason(reason).card for reason in reasons] == ["AD", "AD"]
    assert str(hints.hint(game).reason) == "AD-e6 gets away before AD can be blocked."


def test_a_hint_does_not_take_the_last_move_back_when_another_move_is_as_good(monkeypatch):
    game = position("HS:9H........../............/............/............/......8S..../..........9S")
    game = game.play("9H-b6", "8S-c2")
    content_to_wait = c9.analyse(game, nodes=100)
    waiting = content_to_wait.lines[0]._replace(moves=("9H-a6",))
    monkeypatch.setattr(hints, "quick_analysis", lambda record: replace(content_to_wait, lines=(waiting,)))
    assert hints.hint(game).move == "9H-off"
