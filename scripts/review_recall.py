#!/usr/bin/env python3
"""Measures how many of a much deeper review's mistakes the default review finds, and how fast.

It reviews the decisive games of the files with `crownhead analyze`, by default and with 100 times
the nodes. The machine should be idle. CROWNHEAD is the binary; without it, cargo makes a release
build.
"""

import argparse
import json
import re
import tempfile
import time
from pathlib import Path
from typing import Any

from strength_table import crownhead

DEFAULT_NODES = 40_000
DECISIVE = re.compile(r'\[Result "(?:[12]-0|0-[12])"\]')
MISTAKES = ("?", "??")

Marks = dict[tuple[int, int], str | None]
"""Each move's mark, by its game and its ply."""


def reviewed(player: str, path: Path) -> list[Any]:
    return list(json.loads(crownhead("analyze", player, "--pdn", str(path), "--json"))["games"])


def marks(player: str, path: Path) -> Marks:
    games = enumerate(reviewed(player, path))
    return {(index, move["ply"]): move["mark"] for index, game in games for move in game["moves"]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", help="a game with a bundled model that searches by alpha-beta")
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE.pdn")
    parser.add_argument("--times", type=int, default=100, help="the deeper review's nodes")
    arguments = parser.parse_args()

    # The quickest review serves to cut the files into games.
    games = [
        game for path in arguments.files for game in reviewed(f"{arguments.game},nodes=1", path)
    ]
    games = [game for game in games if DECISIVE.search(game["pdn"])]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "decisive.pdn"
        path.write_text("".join(game["pdn"] for game in games), encoding="utf-8")
        start = time.perf_counter()
        usual = marks(arguments.game, path)
        seconds = (time.perf_counter() - start) / len(games)
        print(f"{len(games)} games, {seconds:.1f} s a game", flush=True)
        deep = marks(f"{arguments.game},nodes={arguments.times * DEFAULT_NODES}", path)

    mistakes = [move for move, mark in deep.items() if mark in MISTAKES]
    found = sum(usual[move] in MISTAKES for move in mistakes)
    marked = sum(usual[move] is not None for move in mistakes)
    false = sum(mark in MISTAKES and deep[move] is None for move, mark in usual.items())
    print(f"Of the deeper review's {len(mistakes)} mistakes and blunders, {found} get ? or ??.")
    print(f"{marked} get any mark. {false} other moves get ? or ??, and none in the deeper review.")


if __name__ == "__main__":
    main()
