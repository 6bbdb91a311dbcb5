"""`Game` with no terminal. tests/cli/test_play.py drives it through the prompt."""

import pickle

import pytest

import code9cli as c9
from code9cli.play.game import CHANGED_ELSEWHERE, Game, automatic_move, needs_automatic_move
from code9cli.play.hints import favourite, hint
from code9cli.play.saved_game import SavedGame
from code9cli.play.seating import new_game
from code9cli.review.fairness import fair_seed

ROWS = "/............" * 4
CORNERS = c9.deal(c9.Position(f"HS:9H..........{ROWS}/..........9S"), players=["Ana", "Budi"])


@pytest.fixture
def path(tmp_path):
    return tmp_path / "g.c9n"


def game_of(path, record, **options):
    path.write_text(c9.dumps(record))
    return Game(SavedGame(str(path), record), **options)


def test_a_move_is_in_the_file_when_the_call_returns(path):
    game = game_of(path, new_game(["Ana"], seed="42"))
    assert game.move("9d-left").is_done and needs_automatic_move(game.record)
    assert game.move(automatic_move(game.record)).is_done and not needs_automatic_move(game.record)
    assert list(c9.read(path)) == [game.record] and len(game.record.moves) == 2


def test_an_action_on_a_stale_game_is_not_done(path):
    first, second = game_of(path, CORNERS), game_of(path, CORNERS)
    first.move("9H-b6")
    assert second.resign() == (False, (CHANGED_ELSEWHERE,))
    assert second.record == first.record == next(c9.read(path))


@pytest.mark.parametrize(("mode", "result"), [(None, "draw"), ("OTB", "*")])
def test_a_game_with_real_cards_is_not_drawn_by_repetition(path, mode, result):
    game = game_of(path, CORNERS)
    game.edit(lambda record: record.with_tags(Mode=mode))
    for move in ["9H-b6", "9S-e1", "9H-a6", "9S-f1"] * 2:
        game.move(move)
    assert game.record.result == result


def test_any_seat_can_undo_its_own_move_or_resign(path):
    game = game_of(path, CORNERS.play("9H-b6", "9S-e1"))
    assert game.undo("H").is_done and game.record.moves == ()
    assert game.resign("S").is_done and game.record.result == "H-wins"
    assert not game.resign("H").is_done


def test_a_failed_save_leaves_the_game_as_it_was(path):
    game = game_of(path, CORNERS)
    path.unlink()
    path.parent.rmdir()
    with pytest.raises(c9.Code9Error, match="cannot save"):
        game.move("9H-b6")
    assert game.record == CORNERS


def test_a_hint_can_come_from_another_process():
    found = pickle.loads(pickle.dumps(hint(CORNERS)))
    assert (found.move, str(found.outlook)) == ("9H-off", "You can win in 1 turn, whatever anyone does.")
    assert favourite(CORNERS) == ("H", 100)


@pytest.mark.parametrize(
    ("seats", "seed", "dealt"),
    [
        ([], None, "fair"),
        (["Ana", "computer:1"], None, "fair"),
        (["Ana", "Budi"], None, "42"),
        ([], "42", "42"),
    ],
)
def test_a_person_meets_the_computer_on_a_fair_deal_unless_the_seed_is_given(monkeypatch, seats, seed, dealt):
    monkeypatch.setattr("code9cli.record.record.random_seed", lambda: "42")
    fair = fair_seed("42", 2)
    assert fair != "42"
    assert new_game(seats, seed=seed).tags["Seed"] == (fair if dealt == "fair" else "42")
