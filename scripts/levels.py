#!/usr/bin/env python3
"""Has each level play the one below it in every game, and prints a table.

The players are the bundled models, as in crownhead-play. None goes by the clock, so the machine
need not be idle. CROWNHEAD is the binary; without it, cargo makes a release build. The exit status
is 1 unless every score is above 50% with 95% confidence. In the solved games, where good players
can only tie, it is enough that none is below.
"""

import argparse
import json
import sys

from strength_table import GAMES, SOLVED, crownhead

TOP = 6
# The top level thinks for a second, which is hundreds of times this many nodes.
TOP_NODES = 10_000
# The step to level 3 is the smallest and its games are quick, so its match is this much longer.
MORE_GAMES = {3: 6}


def player(game: str, level: int) -> str:
    if level == 0:
        return "random"
    return f"{game},level={level},nodes={TOP_NODES}"


def step(game: str, level: int, games: int) -> tuple[str, bool]:
    """The level's score against the one below, and whether that shows it to be stronger."""
    players = [player(game, level), player(game, level - 1)]
    games *= MORE_GAMES.get(level, 1)
    match = json.loads(crownhead("eval", *players, "--game", game, "--games", str(games), "--json"))
    is_shown = match["score_low"] > 0.5
    cell = f"{100 * match['score']:.0f} ({100 * match['score_low']:.0f})"
    is_met = is_shown or (game in SOLVED and match["score_high"] >= 0.5)
    return (cell if is_shown else f"**{cell}**"), is_met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="GAME", help="only these games")
    parser.add_argument("--games", type=int, default=200, help="in each match")
    arguments = parser.parse_args()

    levels = range(1, TOP + 1)
    print("| Game |", " | ".join(f"{level} v {level - 1 or '`random`'}" for level in levels), "|")
    print("|---" * (TOP + 1) + "|")
    is_met = True
    for game in arguments.names or GAMES:
        steps = [step(game, level, arguments.games) for level in levels]
        print(f"| `{game}` | {' | '.join(cell for cell, _ in steps)} |", flush=True)
        is_met &= all(met for _, met in steps)
    sys.exit(0 if is_met else 1)


if __name__ == "__main__":
    main()
