#!/usr/bin/env python3
"""Times the Python package against pydraughts, OpenSpiel and Crownhead's own Rust, side by side.

    pip install . pydraughts open_spiel

Run it on an idle machine. The contenders take turns, and each rate is the median of five.
"""

import random
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

import draughts
import pyspiel

import crownhead

ROOT = Path(__file__).resolve().parent.parent
BOARDS = 100_000
SECONDS = 2
TURNS = 5
SPIEL = pyspiel.load_game("checkers")


def crownhead_game() -> None:
    board = crownhead.Board("english")
    while board.result is None:
        board.push(random.choice(board.legal_moves))


def open_spiel_game() -> None:
    state = SPIEL.new_initial_state()
    while not state.is_terminal():
        state.apply_action(random.choice(state.legal_actions()))


def pydraughts_game() -> None:
    board = draughts.Board(variant="english")
    while not board.is_over():
        board.push(random.choice(board.legal_moves()))


def calls_a_second(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    calls = 0
    while time.perf_counter() < start + SECONDS:
        call()
        calls += 1
    return calls / (time.perf_counter() - start)


def random_boards() -> Iterator[crownhead.Board]:
    while True:
        board = crownhead.Board("english")
        while moves := board.legal_moves:
            yield crownhead.Board("english", board.fen)
            board.push(random.choice(moves))


def native_rate(fens: str) -> float:
    example = ["--package", "crownhead-models", "--example", "evaluation_rate"]
    command = ["cargo", "run", "--quiet", "--release", *example]
    return float(subprocess.check_output(command, cwd=ROOT, input=fens, text=True))


def main() -> None:
    random.seed(1)
    boards = list(islice(random_boards(), BOARDS))
    random.shuffle(boards)
    fens = "\n".join(board.fen for board in boards)
    model = crownhead.Model.load("english")
    native_rate(fens)  # The first call builds the example.
    contenders: dict[str, Callable[[], float]] = {
        "random games, Crownhead": lambda: calls_a_second(crownhead_game),
        "random games, OpenSpiel": lambda: calls_a_second(open_spiel_game),
        "random games, pydraughts": lambda: calls_a_second(pydraughts_game),
        "evaluations, Python": lambda: BOARDS * calls_a_second(lambda: model.evaluate(boards)),
        "evaluations, Rust": lambda: native_rate(fens),
    }
    turns = [{name: measure() for name, measure in contenders.items()} for _ in range(TURNS)]
    for name in contenders:
        print(f"{name}: {statistics.median(turn[name] for turn in turns):,.1f} a second")


if __name__ == "__main__":
    main()
