#!/usr/bin/env python3
"""Compares a run that fills its replay window with one ten times as long: memory, speed and disk.

It takes some minutes, and needs an otherwise idle Linux machine. CROWNHEAD is the binary; without
it, target/release/crownhead is. The exit status is 1 if the runs differ by more than 15%.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CROWNHEAD = os.environ.get("CROWNHEAD", str(ROOT / "target" / "release" / "crownhead"))
DISK_LIMIT = 300_000_000
TOLERANCE = 0.15


@dataclass
class Figures:
    memory: int
    simulations: float
    trained: float
    disk: int


def folder_size(folder: Path) -> int:
    size = 0
    for path in folder.rglob("*"):
        try:
            size += path.stat().st_size
        except FileNotFoundError:
            continue
    return size


def train(seconds: int, window: int, settings: list[str], folder: Path) -> Figures:
    # The window fills at once and the search stays as it is, so that only the length differs.
    changes = [f"learner.window_samples={window}", "learner.window_share=1", "search.deepening=1"]
    changes += [f"storage.disk_limit={DISK_LIMIT}", *settings]
    command = [CROWNHEAD, "train", "english", "--time", str(seconds), "--out", str(folder)]
    command += ["--threads", "2", "--seed", "1", *(f"--set={change}" for change in changes)]
    trainer = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    assert trainer.stderr
    disk = max(folder_size(folder) for _ in trainer.stderr)
    _, status, usage = os.wait4(trainer.pid, 0)
    if status != 0:
        sys.exit(f"{' '.join(command)} failed")

    rounds = [json.loads(line) for line in (folder / "metrics.jsonl").read_text().splitlines()]
    late = [each for each in rounds if each["seconds"] > seconds / 2]
    if late[0]["samples"] < window:
        sys.exit("the window was not full by half time: give more --seconds or a smaller --window")

    def mean(key: str) -> float:
        return float(sum(each[key] for each in late) / len(late))

    speeds = mean("simulations_per_second"), mean("trained_per_second")
    return Figures(1024 * usage.ru_maxrss, *speeds, max(disk, folder_size(folder)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=30, help="of the short run")
    parser.add_argument("--window", type=int, default=200_000, help="in samples")
    parser.add_argument("--set", action="append", default=[], metavar="TABLE.KEY=VALUE")
    arguments = parser.parse_args()

    print("| Run | Peak memory | Simulations a second | Trained a second | Folder |")
    print("|---|---|---|---|---|")
    runs = []
    for seconds in (arguments.seconds, 10 * arguments.seconds):
        with tempfile.TemporaryDirectory() as folder:
            run = train(seconds, arguments.window, arguments.set, Path(folder))
        sizes = f"{run.memory / 1e6:.0f} MB", f"{run.disk / 1e6:.0f} MB"
        speeds = f"{run.simulations:,.0f} | {run.trained:,.0f}"
        print(f"| {seconds} s | {sizes[0]} | {speeds} | {sizes[1]} |", flush=True)
        runs.append(run)
    short, long = runs
    ratios = [long.memory / short.memory, long.simulations / short.simulations]
    sys.exit(int(any(abs(ratio - 1) > TOLERANCE for ratio in ratios) or long.disk > DISK_LIMIT))


if __name__ == "__main__":
    main()
