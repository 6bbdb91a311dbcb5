"""The fitting scripts, which need numpy and scipy."""

import importlib
import json

import pytest

from code9cli.engine.engine import Engine
from code9cli.engine.weights import fitted_weights
from support import ROOT

np = pytest.importorskip("numpy")
pytest.importorskip("scipy")


@pytest.mark.parametrize("players", [2, 4])
def test_a_fit_learns_from_self_play(players, monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(ROOT / "training")
    selfplay, positions, model, fit = map(importlib.import_module, ["selfplay", "positions", "model", "fit"])
    games = tmp_path / "games.jsonl"
    engine = Engine(weights=lambda _: None)
    games.write_text("".join(json.dumps(selfplay.play(engine, seed, players, 1)) + "\n" for seed in "abc"))
    played = positions.read_positions([games], players)
    assert played.targets.sum(axis=1) == pytest.approx(1, abs=1e-3)

    chance = np.random.default_rng(0)
    batches = model.make_batches(played, np.arange(len(played.targets)), 32)
    learner = model.random_model(chance)
    before = fit.divergence(learner, batches)
    fit.train(learner, batches, 40, 0.1, chance)
    assert fit.divergence(model.from_weights(model.to_weights(learner)), batches) < before / 3
    assert model.to_weights(model.from_weights(fitted_weights(players))) == fitted_weights(players)
