import pickle
import re
from copy import deepcopy

import pytest

import code9cli as c9
from support import played

pytest.importorskip("pettingzoo")
from pettingzoo.test import api_test, render_test, seed_test

from code9cli.pettingzoo import env

every_size = pytest.mark.parametrize("players", [2, 3, 4])


@every_size
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_pettingzoos_own_checks(players):
    api_test(env(players=players), num_cycles=300)
    seed_test(lambda: env(players=players))


@every_size
def test_a_game_comes_back_as_a_record(players):
    game, rewards = env(players), {}
    game.reset(seed=7)
    for agent in game.agent_iter():
        seen, rewards[agent], is_over, _, _ = game.last()
        position = game.record().position
        assert seen["observation"][..., :36].sum() == len(position.cards)
        assert seen["action_mask"].sum() == (0 if is_over else len(position.legal_moves()))
        actions = seen["action_mask"].nonzero()[0]
        exits = [action for action in actions if action % 5 == 4]
        game.step(
            None if is_over else exits[0] if exits else game.action_space(agent).sample(seen["action_mask"])
        )
    record = c9.loads(c9.dumps(game.record()))
    assert record.start == c9.deal("7", players=players).start and record.result != "*"
    assert sum(rewards.values()) == pytest.approx(0)
    assert record.result == "draw" or rewards[record.players[record.result[0]]] == 1


def test_the_layout_of_actions_and_planes():
    game = env(render_mode="ansi")
    game.reset(seed=42)
    assert game.render().startswith("AH 2H 5H 3C 9D 3D\n")
    assert [game.observe(agent)["observation"][0, 4].nonzero()[0].tolist() for agent in game.agents] == [
        [8, 36],
        [17],
    ]
    game.step(8 * 5 + 1)
    assert game.record().moves == ("9Dx3C",)


def test_an_illegal_action_forfeits():
    game = env()
    game.reset(seed=42)
    game.step(45)
    assert (game.record().result, game.record().tags["Termination"]) == ("C-wins", "forfeit")
    assert game.rewards == {"player_0": -1, "player_1": 1}


def test_every_render_mode_passes_pettingzoos_check(capsys):
    render_test(env)
    assert re.search(r"(?m)^(\S\S ){5}\S\S$", capsys.readouterr().out)


@pytest.mark.parametrize("copier", [deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_is_independent(copier):
    game = copier(env())
    game.reset(seed=42)
    game.step(game.action_of("9Dx3C"))
    copy = copier(game)
    copy.step(copy.action_of("9c-down"))
    assert (game.record().moves, copy.record().moves) == (("9Dx3C",), ("9Dx3C", "9CxAS"))


@every_size
def test_actions_become_moves_and_back_from_any_position(players):
    position, game = played(1, players, plies=7).position, env(players)
    game.reset(options={"position": str(position)})
    actions = game.last()[0]["action_mask"].nonzero()[0].tolist()
    assert sorted(map(game.move_of, actions)) == position.legal_moves()
    assert [game.action_of(game.move_of(action)) for action in actions] == actions
    with pytest.raises(ValueError, match="not legal"):
        game.move_of(45)
    with pytest.raises(ValueError, match="is for"):
        env(3 if players == 2 else 2).reset(options={"position": position})
