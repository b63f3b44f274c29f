import random

import numpy as np
import pytest

import crownhead
import numpy_network
from conftest import ROOT
from crownhead import Board, Model
from program import SMALL, answer, output


@pytest.fixture(scope="module")
def model_files(tmp_path_factory):
    run = tmp_path_factory.mktemp("run")
    crownhead.train("english", out=run, games=400, seed=1, settings=SMALL)
    small = tmp_path_factory.mktemp("small") / "small.safetensors"
    output("pack", run, "--out", small)
    bundled = ROOT / "crates/models/bundle/english.safetensors"
    return {"full": run / "model.safetensors", "small": small, "bundled": bundled}


def random_turns(games):
    """Boards with a choice of moves, and the plies without progress that led to each."""
    lot = random.Random(1)
    for _ in range(games):
        board = Board("english")
        quiet_plies = 0
        while moves := board.legal_moves:
            if len(moves) > 1:
                yield board.copy(), quiet_plies
            move = lot.choice(moves)
            is_quiet = "-" in move and board.piece_map()[move.split("-")[0]].isupper()
            quiet_plies = quiet_plies + 1 if is_quiet else 0
            board.push(move)


def victims(board, move):
    after = board.copy()
    after.push(move)
    pieces = board.piece_map()
    gone = pieces.keys() - after.piece_map().keys()
    return [int(square) for square in gone if pieces[square].lower() != board.to_move[0]]


@pytest.mark.parametrize("form", ["full", "small", "bundled"])
def test_evaluate_agrees_with_the_manual(model_files, form):
    turns = list(random_turns(20))
    chances, policies = Model.load(model_files[form]).evaluate(board for board, _ in turns)
    assert chances.shape == (len(turns), 3)
    assert chances.std(axis=0).max() > 0.1
    network = numpy_network.Network(model_files[form])
    errors = []
    for (board, quiet_plies), our_chances, our_policy in zip(turns, chances, policies, strict=True):
        moves = {move: victims(board, move) for move in board.legal_moves}
        its_chances, its_policy = network.evaluate(board.fen, quiet_plies, moves)
        assert list(our_policy) == list(moves)
        errors.append(np.abs(our_chances - its_chances).max())
        errors.append(max(abs(our_policy[move] - its_policy[move]) for move in moves))
    # Play rounds the weights to integers.
    assert np.mean(errors) < 0.005
    assert max(errors) < 0.05


def test_a_forced_move_is_played_before_the_position_is_judged():
    board = Board("english", "W:WK11,K20:B1,K14,K23,K24")
    (forced,) = board.legal_moves
    chances, policies = Model.load("english").evaluate([board])
    assert policies == [{forced: 1.0}]
    assert chances[0][0] > 0.9


def test_a_game_that_is_over_has_its_result():
    model = Model.load("english")
    chances, policies = model.evaluate([Board("english", "B:W5:B")])
    assert (chances.tolist(), policies) == ([[0, 0, 1]], [{}])
    assert model.search(Board("english", "B:W5:B")) == []
    assert model.evaluate([])[0].shape == (0, 3)


@pytest.mark.parametrize("limit", ["sims", "nodes"])
def test_search_gives_the_lines_of_the_command(limit):
    board = Board("english")
    board.push("11-15")
    lines = Model.load("english").search(board, lines=3, **{limit: 2000})
    player = f"english,{limit}=2000,tables=0,threads=1"
    assert lines == answer("analyze", player, "--fen", board.fen, "--lines", 3)["moves"]
    assert len(lines) == 3


@pytest.mark.parametrize("time", [0.0025, "3ms"])
def test_a_time_is_in_seconds_or_has_its_unit(time):
    (best,) = Model.load("english").search(Board("english", "B:W15,32:B10"), time=time)
    assert best["move"] == "10x19"


def test_errors_name_their_cause(tmp_path):
    with pytest.raises(ValueError, match="runs/none"):
        Model.load("runs/none")
    with pytest.raises(ValueError, match="did you mean `english`"):
        Model.load("englsh")
    config = tmp_path / "home.toml"
    config.write_text("[rules]\nbase = 'english'\nsize = 6\n")
    with pytest.raises(ValueError, match="no bundled model"):
        Model.load(config)
    model = Model.load("english")
    with pytest.raises(ValueError, match="plays english, not pool"):
        model.evaluate([Board("english"), Board("pool")])
    with pytest.raises(TypeError, match=r"evaluate\(\[board\]\)"):
        model.evaluate(Board())
    with pytest.raises(ValueError, match="`sims` does not apply"):
        model.search(Board(), sims=10, search="alphabeta")
    with pytest.raises(ValueError, match="lines is from 1"):
        model.search(Board(), lines=0)
