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

# More threads would only wait for each other, on batches so small.
pytest.importorskip("torch").set_num_threads(1)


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
    before = fit.losses(model, played, every)
    fit.train(model, played, every, 30, dict.fromkeys(model, 0.01))
    after = fit.losses(model, played, every)
    assert [name for name in before if after[name] > before[name] * 0.7] == []
    weights = weights_file(players).read_bytes()
    assert fit.to_bytes(fit.from_bytes(weights)) == weights
