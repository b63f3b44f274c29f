#!/usr/bin/env python3
"""Trains every game briefly, measures it, and prints a table.

It takes about half an hour, and needs an otherwise idle machine. CROWNHEAD is the binary; without
it, cargo makes a release build. The exit status is 1 if a target is missed.
"""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
CARGO = ["cargo", "run", "--quiet", "--release", "--manifest-path", str(ROOT / "Cargo.toml"), "--"]
CROWNHEAD = [os.environ["CROWNHEAD"]] if "CROWNHEAD" in os.environ else CARGO
SEARCH = "search=mcts,sims=400"

# The main games train for longer than the others, and have more targets to meet.
MAIN_GAMES = ["english", "giveaway", "international", "brazilian", "gothic", "corner", "pyramids"]
MAIN_GAMES += ["goban", "fox-and-geese", "tic-tac-toe"]
OTHER_GAMES = ["russian", "pool", "italian", "spanish", "czech", "canadian", "turkish", "frisian"]
OTHER_GAMES += ["international-giveaway", "breakthrough", "frysk"]
GAMES = MAIN_GAMES + OTHER_GAMES
SOLVED = ["fox-and-geese", "tic-tac-toe"]

Match = dict[str, Any]


def crownhead(*arguments: str) -> str:
    done = subprocess.run([*CROWNHEAD, *arguments], capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"crownhead {' '.join(arguments)} failed:\n{done.stderr}")
    return done.stdout


def play(run: Path, opponent: str, games: int, *options: str) -> Match:
    arguments = [f"{run},{SEARCH}", opponent, "--games", str(games), "--threads", "2", *options]
    match: Match = json.loads(crownhead("eval", *arguments, "--json"))
    return match


def score_cell(match: Match, target: float) -> tuple[str, bool]:
    score, low, high = (100 * match[key] for key in ("score", "score_low", "score_high"))
    return f"{score:.1f} ({low:.0f} to {high:.0f})", score >= target


def perfect_cell(run: Path, game: str) -> tuple[str, bool]:
    """What best play allows: the geese always win, and tic-tac-toe is never lost."""
    match = play(run, "perfect", 160, "--openings", "start")
    if game == "tic-tac-toe":
        return f"{match['losses']} of {match['games']} lost", match["losses"] == 0
    geese = match["as_white"]
    return f"{geese['wins']} of 80 won as the geese", geese["wins"] == 80


def measure(game: str, arguments: argparse.Namespace) -> bool:
    run, minutes = arguments.out / game, 2 if game in MAIN_GAMES else 1
    budget = ["--time", f"{minutes}m", "--threads", "2", "--seed", str(arguments.seed)]
    config = str(ROOT / "configs" / f"{game}.toml")
    changes = [f"--set={change}" for change in ["progress.final_games=0", *arguments.set]]
    crownhead("train", config, "--out", str(run), *budget, *changes)

    untrained = f"{run / 'checkpoints' / 'round-000000.safetensors'},{SEARCH}"
    targets = (0, 0, 0) if game in SOLVED else (95, 60, 75) if game in MAIN_GAMES else (0, 0, 75)
    opponents = zip(["random", "alphabeta,depth=3", untrained], targets, strict=True)
    cells = [score_cell(play(run, name, arguments.games), target) for name, target in opponents]
    cells.append(perfect_cell(run, game) if game in SOLVED else ("", True))
    shown = [text if met else f"**{text}: missed**" for text, met in cells]
    print(f"| `{game}` | {minutes} | {' | '.join(shown)} |", flush=True)
    return all(met for _, met in cells)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="GAME", help="only these games")
    parser.add_argument("--out", type=Path, default=Path("runs/table"), help="for the runs")
    parser.add_argument("--games", type=int, default=200, help="in each match")
    parser.add_argument("--seed", type=int, default=1, help="of the training")
    parser.add_argument("--set", action="append", default=[], metavar="TABLE.KEY=VALUE")
    arguments = parser.parse_args()

    print("| Game | Minutes | `random` | `alphabeta,depth=3` | untrained | `perfect` |")
    print("|---|---|---|---|---|---|")
    results = [measure(game, arguments) for game in arguments.names or GAMES]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
