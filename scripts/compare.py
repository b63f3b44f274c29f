#!/usr/bin/env python3
"""Trains a model for the same time with each set of options, and has each play the first.

    scripts/compare.py english '' '--set learner.uses=2' '--threads 1'

The seed is 1 unless the options have a --seed, and the rates are of each run's second half. It
needs an otherwise idle machine. CROWNHEAD is the binary; without it, cargo makes a release build.
"""

import argparse
import json
import shlex
import statistics
import tempfile
from pathlib import Path

from strength_table import crownhead

HEADS = ["Options", "Games", "Simulations a second", "Samples trained on a second", "Threads busy"]
RATES = {"simulations_per_second": ",.0f", "trained_per_second": ",.0f", "threads_busy": ".0%"}
SETTINGS = ["--set=run.seed=1", "--set=progress.games=0", "--set=progress.final_games=0"]


def speeds(run: Path) -> list[str]:
    rounds = [json.loads(line) for line in (run / "metrics.jsonl").read_text().splitlines()]
    late = [each for each in rounds if 2 * each["seconds"] >= rounds[-1]["seconds"]]
    times = [each["round_seconds"] for each in late]
    means = {key: statistics.fmean([each[key] for each in late], times) for key in RATES}
    return [f"{rounds[-1]['games']:,}", *(format(means[key], RATES[key]) for key in RATES)]


def elo(run: Path, opponent: str, arguments: argparse.Namespace) -> str:
    players = [f"{model},{arguments.player}" for model in (run, opponent)]
    match = json.loads(crownhead("eval", *players, "--games", str(arguments.games), "--json"))
    if None in (match["elo"], match["elo_low"], match["elo_high"]):
        return f"a score of {match['score']:.1%}"
    return f"{match['elo']:+.0f} ± {(match['elo_high'] - match['elo_low']) / 2:.0f}"


def compare(arguments: argparse.Namespace, folder: Path) -> None:
    opponent: str | None = arguments.against
    print("|", " | ".join(HEADS), "| Elo |\n|---" + "|--:" * len(HEADS) + "|")
    for number, options in enumerate(arguments.options):
        run = folder / str(number)
        budget = ["--time", arguments.time, "--out", str(run)]
        crownhead("train", arguments.game, *budget, *SETTINGS, *shlex.split(options))
        cells = [f"`{options}`" if options else "none", *speeds(run)]
        cells.append(elo(run, opponent, arguments) if opponent else "0")
        opponent = opponent or str(run)
        print("|", " | ".join(cells), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("game", help="a game or a config")
    parser.add_argument("options", nargs="+", help="of `crownhead train`, quoted for each run")
    parser.add_argument("--time", default="30s", help="of each run")
    parser.add_argument("--against", metavar="MODEL", help="the opponent, in place of the first")
    parser.add_argument("--player", default="search=mcts,sims=100", help="how both sides play")
    parser.add_argument("--games", type=int, default=1000, help="in each match")
    parser.add_argument("--out", type=Path, help="keep the runs in this folder")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        compare(arguments, arguments.out or Path(temporary))


if __name__ == "__main__":
    main()
