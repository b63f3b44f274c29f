"""Models in pickles, and the package in processes that are forked or spawned."""

import multiprocessing
import pickle
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pytest

import crownhead
from conftest import ROOT
from crownhead import Board, Model
from program import SMALL

TIMEOUT_SECONDS = 120
ENDING = "W:WK19,K23:BK28"


def evaluation(model: Model) -> tuple[list[list[float]], list[dict[str, float]]]:
    chances, policies = model.evaluate([Board(model.game)])
    return chances.tolist(), policies


def in_child(method: str, function: Callable[..., Any], *arguments: object) -> Any:
    with multiprocessing.get_context(method).Pool(1) as pool:
        return pool.apply_async(function, arguments).get(TIMEOUT_SECONDS)


def test_a_pickle_keeps_its_weights_when_the_run_trains_on_or_goes(tmp_path: Path) -> None:
    run = tmp_path / "run"
    crownhead.train("english", out=run, games=40, seed=1, settings=SMALL)
    model = Model.load(run)
    early = pickle.dumps(model)
    crownhead.train("english", out=run, games=120, seed=1, settings=SMALL)
    assert evaluation(Model.load(run)) != evaluation(model)
    for stored in [early, pickle.dumps(model)]:
        assert evaluation(pickle.loads(stored)) == evaluation(model)

    shutil.rmtree(run)
    again = pickle.loads(pickle.dumps(pickle.loads(early)))
    assert (evaluation(again), repr(again)) == (evaluation(model), repr(model))


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_worker_process_gets_the_same_weights(tmp_path: Path, method: str) -> None:
    path = shutil.copy(ROOT / "tests/fixtures/v2/six/model.safetensors", tmp_path)
    model, board = Model.load(path), Board(path)
    shutil.copy(ROOT / "tests/fixtures/v1/six/model.safetensors", path)
    chances, policies = model.evaluate([board])
    its_chances, its_policies = in_child(method, model.evaluate, [board])
    assert (its_chances.tolist(), its_policies) == (chances.tolist(), policies)


def test_a_bundled_models_pickle_has_its_small_file() -> None:
    model = Model.load("international")
    stored = pickle.dumps(model)
    assert (ROOT / "crates/models/bundle/international.safetensors").read_bytes() in stored
    assert evaluation(pickle.loads(stored)) == evaluation(model)


def test_a_damaged_pickle_is_refused() -> None:
    stored = bytearray(pickle.dumps(Model.load("english")))
    stored[len(stored) // 2] ^= 1
    with pytest.raises(ValueError, match="the model is damaged"):
        pickle.loads(stored)


def work(folder: Path, tables: int) -> dict[str, object]:
    """The results of every kind of call that uses threads."""
    model = Model.load("english")
    metrics = crownhead.train("english", out=folder, games=20, seed=1, settings=SMALL, threads=2)
    return {
        "tables": model.search(Board("english", ENDING), tables=tables)[0]["exact"],
        "threads": len(model.search(Board(), nodes=2000, threads=2)),
        "evaluate": model.evaluate([Board()] * 600)[0].tolist(),
        "match": crownhead.match(model, f"alphabeta,depth=1,tables={tables}", games=2)["games"],
        "function": crownhead.match(first_move, "random", games=2)["score"],
        "train": metrics["value_loss"],
        "samples": crownhead.samples(folder)["value"].tolist(),
    }


def first_move(board: Board) -> str:
    return board.legal_moves[0]


def test_a_forked_child_does_all_that_its_parent_did(tmp_path: Path) -> None:
    in_parent = work(tmp_path / "parent", 2)
    assert in_child("fork", work, tmp_path / "child", 3) == in_parent | {"tables": "win"}
