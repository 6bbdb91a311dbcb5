import pytest

import code9cli as c9
from code9cli.game.errors import Fault
from code9cli.language import using_language
from code9cli.play.typed_line import TypedCommand, parse_line, parse_typed_move
from code9cli.play.typed_words import COMMAND_WORDS, command_word
from code9cli.record.record import cut_after
from code9cli.review.move_words import move_in_words
from code9cli.view.scene import Scene
from support import played

DEALT = c9.deal("42")
ROWS = "/............" * 3
EDGE = c9.deal(c9.Position(f"SH:AS........9H/..3S......../....9SAH....{ROWS}"))
SPELLINGS = """9Dx3C, 9dx3c, 9♦×3♣, ♦9x♣3, 9 ♦ left, e6d6, e6 d6, e6 to d6, dari e6 ke d6, 9D-d6, 1. 9Dx3C,
    9d left, 9 left, 9D x 3C, 9d takes 3c, 9d captures 3c, 9d makan 3c, 9D memakan 3C, 9 wajik kiri,
    wajik 9 ke kiri, sembilan wajik makan tiga keriting, 9 diamonds left, Move the nine of diamonds left.,
    9 of diamonds takes the 3 of clubs, 9dtakes3c, 9diamonds left"""


@pytest.mark.parametrize("line", [line.strip() for line in SPELLINGS.split(",")])
def test_every_spelling_of_a_capture_is_that_capture(line):
    assert parse_typed_move(DEALT, line).move == "9Dx3C"


@pytest.mark.parametrize(
    ("line", "move"),
    [
        ("9 spades up", "9S-c5"),
        ("3 of spades down", "3S-b4"),
        ("as off", "AS-off"),
        ("ace off", "AS-off"),
        ("as sekop keluar", "AS-off"),
        ("keluarkan As", "AS-off"),
        ("keluar as", "AS-off"),
        ("take the ace of spades off the grid", "AS-off"),
        ("9 sekop makan as hati", "9SxAH"),
        ("a6 ke b6", "AS-b6"),
    ],
)
def test_a_move_in_words_is_understood(line, move):
    assert parse_line(EDGE, line, COMMAND_WORDS).move == move


def test_a_note_after_words_keeps_its_letter_case():
    assert parse_typed_move(DEALT, "9 of diamonds left!? {To the Edge}").note == c9.Note("!?", "To the Edge")


@pytest.mark.parametrize("language", ["en", "id"])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_move_as_we_print_it_can_be_typed(language, players):
    game = played(players, players)
    for ply in range(0, len(game.moves), 5):
        record = cut_after(game, ply)
        for move in record.position.legal_moves():
            scene = Scene(record.position).after(move)
            with using_language(language):
                texts = [move_in_words(record.position, move)]
                texts += [scene.squares_in_words()] if scene.target else []
            assert {parse_line(record, text, COMMAND_WORDS).move for text in texts} == {move}


@pytest.mark.parametrize("language", ["en", "id"])
@pytest.mark.parametrize("name", COMMAND_WORDS)
def test_a_command_is_understood_by_its_name_in_either_language(language, name):
    with using_language(language):
        word = command_word(name)
    assert parse_line(DEALT, word.upper(), COMMAND_WORDS) == TypedCommand(name)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("6 wajik makan 6 keriting", "it only takes lower cards"),
        ("9 of clubs down", "it is Diamonds' turn"),
        ("9 of diamonds", "9D can play 9Dx3C"),
        ("as hati", "AH is not one of your cards"),
        ("petunjk", "did you mean petunjuk?"),
        ("9d lfet", "did you mean 9d-left?"),
        ("seri dong", "Type seri on its own"),
    ],
)
def test_a_wrong_line_gets_its_true_cause(line, message):
    with pytest.raises(Fault) as raised:
        parse_line(DEALT, line, COMMAND_WORDS)
    assert message.lower() in str(raised.value).lower()


@pytest.mark.parametrize(("rival", "is_offered"), [("Budi", True), ("computer:2", False)])
def test_only_a_persons_move_is_offered_for_replacing(rival, is_offered):
    game = c9.deal("42", players=["Ana", rival]).play("9Dx3C", "9CxAS")
    with pytest.raises(c9.Code9Error) as refusal:
        parse_line(game, "7DxAS", ["replace"])
    assert ("replace 2 9Cx5S" in refusal.value.help) == is_offered
