"""The fitting scripts, which need the `training` extra."""

import importlib
import json
from itertools import islice
from random import Random

import numpy as np
import pytest

from code9cli.engine.engine import Engine
from code9cli.engine.network import Network, weights_file
from support import ROOT

pytest.importorskip("torch")


@pytest.mark.parametrize("players", [2, 4])
def test_a_fit_learns_from_self_play(players, monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(ROOT / "tools" / "training")
    selfplay, positions, fit = map(importlib.import_module, ["selfplay", "positions", "fit"])
    model = fit.fresh_model()
    counter = Network(fit.to_bytes(model))
    engine, games = Engine(networks=lambda _: counter), tmp_path / "games.jsonl"
    starts = islice(selfplay.starts(engine, "test", players), 3)
    games.write_text(
        "".join(json.dumps(selfplay.play(engine, start, 60, Random(0))) + "\n" for start in starts)
    )
    played = positions.read_positions([games], players)
    assert played.chances.sum(axis=1) == pytest.approx(1, abs=1e-3)

    every = np.arange(len(played.games))
    before = fit.errors(model, played, every)
    fit.train(model, played, every, 60, dict.fromkeys(model, 0.01))
    after = fit.errors(fit.from_bytes(fit.to_bytes(model)), played, every)
    assert after.chances < before.chances / 3 and after.turns < before.turns / 2
    assert after.policy < before.policy / 2 or players == 2
    weights = weights_file(players).read_bytes()
    assert fit.to_bytes(fit.from_bytes(weights)) == weights
