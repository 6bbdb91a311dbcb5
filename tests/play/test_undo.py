"""`move --undo` and `Game.undo`, which the prompt and the browser call, are one undo."""

import pytest

import code9cli as c9
from code9cli.play.game import Game
from code9cli.play.saved_game import SavedGame

GAME = c9.deal("42", players=["Ana", "Budi"]).play("9Dx3C", "9CxAS")


def undone_by_game(path, record):
    path.write_text(c9.dumps(record))
    game = Game(SavedGame(str(path), record))
    (message,) = game.undo().messages
    return game.record, str(message)


@pytest.mark.parametrize(
    ("result", "termination", "moves_left"),
    [
        ("*", None, 1),
        ("draw", None, 2),
        ("D-wins", "resignation", 2),
        ("D-wins", "adjudication", 2),
        ("D-wins", "forfeit", 2),
        ("draw", "repetition", 1),
        ("draw", "move-limit", 1),
    ],
)
def test_a_result_goes_alone_unless_it_came_with_the_move(code9, tmp_path, result, termination, moves_left):
    record, path = GAME.finish(result, termination), tmp_path / "g.c9n"
    expected = c9.deal("42", players=["Ana", "Budi"]).play(*GAME.moves[:moves_left])
    assert undone_by_game(path, record)[0] == expected
    path.write_text(c9.dumps(record))
    assert code9("move", path, "--undo").status == 0
    assert list(c9.read(path)) == [expected]


def test_what_a_person_wrote_on_a_move_is_said_and_its_variations_stay(tmp_path):
    noted = GAME.annotate(2, comment="Bold.", mark="!", values={"clock": "3"}).play("9Cx5S", ply=1)
    record, message = undone_by_game(tmp_path / "g.c9n", noted)
    assert message == "Took back 9CxAS! {[%clock 3] Bold.}."
    assert "9Cx5S" in c9.dumps(record)
