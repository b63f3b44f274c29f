import threading

import pytest

import crownhead
from program import answer


def first_move(board):
    return board.legal_moves[0]


@pytest.mark.parametrize("openings", [None, "start"])
def test_match_gives_the_result_of_the_command(openings):
    players = ["english,nodes=200", "alphabeta,depth=3"]
    ours = crownhead.match(*players, games=10, seed=3, openings=openings)
    flags = ["--openings", openings] if openings else []
    its = answer("eval", *players, "--games", 10, "--seed", 3, *flags)
    assert ours | {"ms_per_move": None} == its | {"ms_per_move": None}


def test_a_function_plays_on_this_thread_with_a_board_of_its_own():
    threads = set()

    def meddler(board):
        threads.add(threading.current_thread())
        move = first_move(board)
        board.push(move)
        return move

    model = crownhead.Model.load("tic-tac-toe")
    result = crownhead.match(meddler, model, games=10, openings="start")
    assert (result["game"], result["players"]) == ("tic-tac-toe", ["meddler", "tic-tac-toe"])
    assert (result["wins"], result["forfeits"]) == (0, [])
    assert result["losses"] >= 5
    assert threads == {threading.current_thread()}


def test_a_function_draws_level_with_itself():
    result = crownhead.match(first_move, first_move, game="russian", games=6)
    assert result["players"] == ["first_move #1", "first_move #2"]
    assert (result["games"], result["score"]) == (6, 0.5)


def test_errors_name_their_cause():
    with pytest.raises(ZeroDivisionError):
        crownhead.match("random", lambda board: 1 / 0, games=2)
    with pytest.raises(crownhead.IllegalMoveError, match="cannot play '1-32'"):
        crownhead.match("random", lambda board: "1-32", games=2)
    with pytest.raises(TypeError, match="not None"):
        crownhead.match("random", lambda board: None, games=2)
    with pytest.raises(TypeError, match="a player is"):
        crownhead.match("random", 3)
    with pytest.raises(ValueError, match="did you mean `alphabeta`"):
        crownhead.match("random", "alphabet")
    with pytest.raises(ValueError, match="plays english, not pool"):
        crownhead.match("random", crownhead.Model.load("english"), game="pool")
    with pytest.raises(ValueError, match="games is from 1"):
        crownhead.match("random", "random", games=0)
