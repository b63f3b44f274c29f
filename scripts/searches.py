#!/usr/bin/env python3
"""Has alpha-beta play MCTS over one network in every game, to choose its default search.

The network is the bundled one, or else is trained here. It needs an otherwise idle machine.
CROWNHEAD is the binary; without it, cargo makes a release build.
"""

import argparse
import json
import tempfile
from pathlib import Path

from strength_table import BUNDLED, GAMES, crownhead

QUIET = ["--set=progress.games=0", "--set=progress.final_games=0"]


def row(game: str, arguments: argparse.Namespace, folder: Path) -> str:
    model = game
    if game not in BUNDLED:
        model = str(folder / game)
        crownhead("train", game, "--time", arguments.training, "--seed=1", "--out", model, *QUIET)
    players = [f"{model},search={search},time={arguments.time}" for search in ("alphabeta", "mcts")]
    match = json.loads(crownhead("eval", *players, "--games", str(arguments.games), "--json"))
    score, low, high = (100 * match[key] for key in ("score", "score_low", "score_high"))
    return f"| `{game}` | {arguments.games} | {score:.0f} ({low:.0f} to {high:.0f}) |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="GAME", help="only these games")
    parser.add_argument("--games", type=int, default=40, help="in each match")
    parser.add_argument("--time", default="10ms", help="for each move")
    parser.add_argument("--training", default="20s", help="where there is no bundled model")
    arguments = parser.parse_args()
    print("| Game | Games | Alpha-beta's score |\n|---|--:|---|")
    with tempfile.TemporaryDirectory() as folder:
        for game in arguments.names or GAMES:
            print(row(game, arguments, Path(folder)), flush=True)


if __name__ == "__main__":
    main()
