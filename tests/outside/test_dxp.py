"""`crownhead-play dxp` as the follower of pydraughts, and of `crownhead eval`."""

import json
import random
import subprocess
import threading

import draughts
import pytest
from draughts.engine import DXPEngine


@pytest.fixture
def port(crownhead_play, tmp_path):
    command = [crownhead_play, "dxp", "--port", "0", "--time", "2ms", "--pdn", "followed.pdn"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=tmp_path) as follower:
        watchdog = threading.Timer(240, follower.kill)
        watchdog.start()
        yield follower.stdout.readline().strip().removeprefix("127.0.0.1:")
        watchdog.cancel()
        follower.kill()


@pytest.mark.parametrize("colour", [draughts.WHITE, draughts.BLACK], ids=["white", "black"])
def test_the_engine_beats_pydraughts_random_moves(port, colour):
    engine = DXPEngine(None, {"port": port}, initial_time=120)
    board, chance = draughts.Board(), random.Random(1)
    # pydraughts waits in a loop of its own, which only a closed socket ends.
    watchdog = threading.Timer(200, engine.sender.disconnect)
    watchdog.start()
    try:
        while not board.is_over():
            is_engines_turn = board.turn == colour
            move = (
                engine.play(board).move if is_engines_turn else chance.choice(board.legal_moves())
            )
            board.push(move)
    finally:
        watchdog.cancel()
        engine.quit()
    assert engine.id["name"].startswith("Crownhead")
    assert board.winner() == colour


def test_a_match_is_played_over_one_connection(crownhead, port, tmp_path):
    players = [f"dxp,address=127.0.0.1:{port},clock=75/5m", "random"]
    options = ["--game", "international", "--games", "4", "--threads", "2", "--json"]
    match = json.loads(subprocess.check_output([crownhead, "eval", *players, *options]))
    assert (match["wins"], match["forfeits"]) == (4, [])
    assert (tmp_path / "followed.pdn").read_text().count("[FEN ") >= 3
