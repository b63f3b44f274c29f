import json
import logging

import numpy as np
import pytest

import crownhead
from program import SMALL, output


def weights(run):
    return (run / "model.safetensors").read_bytes()


@pytest.fixture(scope="module")
def commands_run(tmp_path_factory):
    run = tmp_path_factory.mktemp("run")
    changes = [f"--set={key}={value}" for key, value in SMALL.items()]
    output("train", "english", "--games", 200, "--seed", 1, "--out", run, *changes)
    return run


def test_train_gives_the_weights_of_the_command(commands_run, tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(tmp_path)
    caplog.set_level(logging.INFO, "crownhead")
    rounds = []
    last = crownhead.train("english", games=200, seed=1, settings=SMALL, on_round=rounds.append)
    run = tmp_path / last["out"]
    assert run == tmp_path / "runs" / "english"
    assert weights(run) == weights(commands_run)
    logged = [json.loads(line) for line in (run / "metrics.jsonl").read_text().splitlines()]
    assert rounds == logged
    assert last["games"] == 200
    assert "with seed 1" in caplog.text
    assert "already spent" not in caplog.text
    crownhead.train("english", games=200, seed=1, settings=SMALL)
    assert "already spent" in caplog.text


def test_an_exception_in_on_round_leaves_a_run_that_carries_on(commands_run, tmp_path):
    def give_up(metrics):
        if metrics["round"] == 2:
            raise KeyError("enough")

    order = {"out": tmp_path, "games": 200, "seed": 1, "settings": SMALL}
    with pytest.raises(KeyError, match="enough"):
        crownhead.train("english", **order, on_round=give_up)
    rounds = []
    crownhead.train("english", **order, threads=1, on_round=rounds.append)
    assert rounds[0]["round"] > 2
    assert weights(tmp_path) == weights(commands_run)


def test_settings_may_be_lists_and_truths(commands_run, tmp_path):
    settings = {**SMALL, "run.learn_from": [commands_run]}
    crownhead.train("english", out=tmp_path / "a", games=20, settings=settings)
    assert commands_run.name in (tmp_path / "a" / "config.toml").read_text()
    settings = {**SMALL, "rules.flying_kings": True}
    crownhead.train("english", out=tmp_path / "b", time=0.01, settings=settings)
    assert "flying_kings = true" in (tmp_path / "b" / "config.toml").read_text()


def test_samples_are_arrays(commands_run):
    data = crownhead.samples(commands_run)
    assert data["value"].shape == (len(data["round"]), 3)
    totals = np.add.reduceat(data["policy"], data["move_offsets"][:-1])
    assert totals == pytest.approx(np.ones(len(data["round"])), abs=1e-3)


def test_errors_name_their_cause(commands_run, tmp_path):
    with pytest.raises(ValueError, match=r"did you mean learner\.uses"):
        crownhead.train("english", out=tmp_path, settings={"learner.use": 2})
    with pytest.raises(ValueError, match="either time or games"):
        crownhead.train("english", out=tmp_path, time=1, games=1)
    with pytest.raises(ValueError, match="threads is from 1"):
        crownhead.train("english", out=tmp_path, threads=0)
    with pytest.raises(ValueError, match="holds a run of english, not pool"):
        crownhead.train("pool", out=commands_run)
    with pytest.raises(ValueError, match="is no run"):
        crownhead.samples(tmp_path)
    assert list(tmp_path.iterdir()) == []
