from code9cli.game.board import Mailbox
from code9cli.game.cards import CARD_BY_NAME, CARD_NAMES, SUITS
from code9cli.game.grid import parse_position
from code9cli.game.race import NO_WAY, cards_left, shut_in_by, steps_out

ROWS = ["AH9S8S....2H", "7S4H3C6S....", "..5S5C......", "........8D..", "......2D6H7C", "9H......8C.."]
BOARD = Mailbox(*parse_position("HS:" + "/".join(ROWS)))


def names(cards):
    return [CARD_NAMES[card] for card in cards]


def test_cards_are_listed_in_the_order_of_leaving():
    assert names(cards_left(BOARD, SUITS.index("H"))) == ["AH", "2H", "4H", "6H", "9H"]


def test_a_way_out_goes_round_higher_cards_and_over_lower_ones():
    assert steps_out(BOARD, CARD_BY_NAME["AH"]) == 0
    assert steps_out(BOARD, CARD_BY_NAME["6H"]) == 2
    assert shut_in_by(BOARD, CARD_BY_NAME["6H"]) == []


def test_a_card_is_shut_in_by_the_walls_of_all_the_room_it_has():
    assert steps_out(BOARD, CARD_BY_NAME["4H"]) == NO_WAY
    assert names(shut_in_by(BOARD, CARD_BY_NAME["4H"])) == ["5S", "6S", "7S", "8S", "9S", "5C"]
