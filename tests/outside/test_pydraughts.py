"""pydraughts' own Hub client against `crownhead-play hub`. Its rules judge every move."""

import contextlib
import logging
import os
import random
import re
import subprocess
import sys
import threading
from pathlib import Path

import draughts
import pytest
from draughts.engine import HubEngine, Limit

import pydraughts_rules

DIALECT = ["--dialect", "pydraughts"]
# pydraughts' name for each game, and the engine's arguments.
ARGUMENTS = {
    "standard": ["international"],
    "frisian": ["frisian"],
    "english": ["english", *DIALECT],
    "russian": ["russian", *DIALECT],
    "brazilian": ["brazilian", *DIALECT],
    "turkish": ["turkish", *DIALECT],
    "italian": ["italian", *DIALECT],
}
LIMITS = [Limit(depth=4), Limit(nodes=3000), Limit(movetime=0.01), Limit(time=0.3, inc=0.01)]


@pytest.fixture
def start(crownhead_play, caplog):
    """Starts engines, and fails the test if one hangs or pydraughts warns of an answer."""
    with contextlib.ExitStack() as cleanup:

        def start(arguments):
            engine = HubEngine([crownhead_play, "hub", *arguments])
            cleanup.enter_context(engine.p)
            watchdog = threading.Timer(120, engine.kill_process)
            watchdog.start()
            cleanup.callback(watchdog.cancel)
            cleanup.callback(engine.quit)
            engine.init()
            return engine

        yield start
    assert [r.msg for r in caplog.get_records("call") if r.levelno >= logging.WARNING] == []


@pytest.mark.parametrize("variant", ARGUMENTS)
@pytest.mark.parametrize("colour", [draughts.WHITE, draughts.BLACK], ids=["white", "black"])
def test_the_engine_beats_random_moves(start, variant, colour):
    engine, board, dice = start(ARGUMENTS[variant]), draughts.Board(variant), random.Random(1)
    while not board.is_over():
        if board.turn == colour:
            board.push(engine.play(board, Limit(depth=6), ponder=False).move)
        else:
            board.push(dice.choice(board.legal_moves()))
    assert board.winner() == colour


@pytest.mark.parametrize("variant", ["standard", "english", "russian"])
def test_the_engine_plays_itself_to_the_end_under_every_kind_of_limit(start, variant):
    engine, board = start(ARGUMENTS[variant]), draughts.Board(variant)
    assert (engine.id["name"], engine.id["model"]) == ("Crownhead", "bundled")
    while not board.is_over():
        found = engine.play(board, LIMITS[len(board.move_stack) % len(LIMITS)], ponder=False)
        assert {"depth", "score", "nodes", "time", "pv"} <= found.info.keys()
        board.push(found.move)
    assert any(move.captures for move in board.move_stack)


@pytest.mark.parametrize(
    ("variant", "fen", "winning_move"),
    [
        ("standard", "W:WK46:B10", "46x5x10"),
        ("english", "B:W6,14:BK2", "2x18x6x14"),
        ("english", "W:W27:B23,15", "27x11x15x23"),
        ("russian", "W:WKa1:Bg7", "1x32x28"),
    ],
)
def test_a_win_from_a_set_position_is_found(start, variant, fen, winning_move):
    board = draughts.Board(variant, fen)
    found = start(ARGUMENTS[variant]).play(board, Limit(depth=3), ponder=False)
    assert found.move.hub_move == winning_move


def test_an_engine_with_endgame_tables_says_nothing_outside_the_protocol(start, crownhead):
    subprocess.run([crownhead, "solve", "english", "--pieces", "3"], check=True)
    board = draughts.Board("english", "W:WK19,K23:BK1")
    found = start(ARGUMENTS["english"]).play(board, Limit(depth=1), ponder=False)
    assert "win" in found.info["score"]


def test_the_manuals_example_runs_as_printed(crownhead_play, tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "hub.md").read_text(encoding="utf-8")
    [example] = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    path = os.pathsep.join([str(Path(crownhead_play).parent), os.environ["PATH"]])
    printed = subprocess.check_output(
        [sys.executable, "-c", example], cwd=tmp_path, env=os.environ | {"PATH": path}, text=True
    )
    assert printed.strip() in [move.pdn_move for move in draughts.Board("english").legal_moves()]


def test_pondering_ends_after_the_hit(start):
    engine = start(ARGUMENTS["standard"])
    threading.Timer(0.1, engine.ponderhit).start()
    found = engine.play(draughts.Board(), Limit(movetime=0.02), ponder=True)
    assert found.ponder is not None
    engine.ping()


def test_the_variant_parameter_changes_the_game(start):
    engine = start(ARGUMENTS["standard"])
    assert {"normal", "frisian"} <= engine.variants
    engine.configure({"variant": "frisian"})
    along_the_file = engine.play(draughts.Board("frisian", "W:W38:B28"), Limit(depth=1), False)
    assert along_the_file.move.hub_move == "38x18x28"


@pytest.mark.parametrize("game", pydraughts_rules.VARIANTS)
def test_random_games_have_pydraughts_moves_and_ends(crownhead, game):
    example = Path(crownhead).parent / "examples" / "random_games"
    assert pydraughts_rules.ends(example, game, 5)[pydraughts_rules.SAME] >= 3
