"""The pickles that each release's Python package wrote still load."""

import pickle
from typing import Any

import pytest

from conftest import FIXTURES
from crownhead import Board, Model

RELEASE = FIXTURES / "releases/0.1.1"


def load(name: str) -> Any:
    return pickle.loads((RELEASE / "pickles" / f"{name}.pickle").read_bytes())


def test_a_board_keeps_its_start_and_its_moves() -> None:
    board = load("board")
    assert (board.game, board.move_stack) == ("international", ["32-28", "19-23"])
    assert board.legal_moves == ["28x19"]
    assert [board.pop(), board.pop()] == ["19-23", "32-28"]
    assert board == Board("international", "W:W31-35:B16-20")


def test_a_variants_board_keeps_the_rules_of_its_day() -> None:
    """A variant of Czech was drawn after 80 plies without progress, and Czech itself after 30."""
    board = load("czech-variant")
    assert (board.game, len(board.move_stack), board.result) == ("czech-variant", 40, None)


@pytest.mark.parametrize(("name", "source"), [("bundled", "english"), ("run", "runs/sparse")])
def test_a_model_that_has_only_its_name_is_read_from_there(
    monkeypatch: pytest.MonkeyPatch, name: str, source: str
) -> None:
    monkeypatch.chdir(RELEASE)
    model, named = load(f"{name}-model"), Model.load(source)
    assert repr(model) == repr(named)
    boards = [Board(named.game)]
    assert model.evaluate(boards)[1] == named.evaluate(boards)[1]


def test_a_model_with_its_weights_needs_no_file() -> None:
    model = pickle.loads((FIXTURES / "pickles/model-v2.pickle").read_bytes())
    source = Model.load(FIXTURES / "releases/0.1.1/runs/resnet")
    assert repr(model) == "Model.load('runs/resnet')"
    boards = [Board("tic-tac-toe")]
    assert model.evaluate(boards)[1] == source.evaluate(boards)[1]
