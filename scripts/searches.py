#!/usr/bin/env python3
"""Has alpha-beta play MCTS over each bundled model, to choose the game's default search.

It needs an otherwise idle machine. CROWNHEAD is the binary; without it, cargo makes a release
build.
"""

import argparse
import json

from strength_table import GAMES, crownhead


def row(game: str, arguments: argparse.Namespace) -> str:
    players = [f"{game},search={search},time={arguments.time}" for search in ("alphabeta", "mcts")]
    match = json.loads(crownhead("eval", *players, "--games", str(arguments.games), "--json"))
    score, low, high = (100 * match[key] for key in ("score", "score_low", "score_high"))
    return f"| `{game}` | {arguments.games} | {score:.0f} ({low:.0f} to {high:.0f}) |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="GAME", help="only these games")
    parser.add_argument("--games", type=int, default=40, help="in each match")
    parser.add_argument("--time", default="10ms", help="for each move")
    arguments = parser.parse_args()
    print("| Game | Games | Alpha-beta's score |\n|---|--:|---|")
    for game in arguments.names or GAMES:
        print(row(game, arguments), flush=True)


if __name__ == "__main__":
    main()
