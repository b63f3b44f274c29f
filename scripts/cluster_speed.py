#!/usr/bin/env python3
"""Compares one worker over loopback with the same threads in a local run, and counts the bytes.

A warm-up brings a run to where its rounds have their full size. Two copies of it then take
turns, one local and one over NATS, so that a change in the machine's speed hits both. They play the
very same games. The learner is all but switched off in both, since locally it would take a share
of the threads that are being compared. The server and the trainer run on this machine too, so with
as many threads as it has cores, their work counts against the worker. The trainer's time a sample
is all its processor time in the warm-up, over the samples.

It needs nats-server and an otherwise idle machine. CROWNHEAD is the binary; without it,
target/release/crownhead is. The exit status is 1 if the worker gives less than 90%.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parent.parent
CROWNHEAD = os.environ.get("CROWNHEAD", str(ROOT / "target" / "release" / "crownhead"))
SETTINGS = ["learner.uses=0.1", "search.deepening=1", "progress.games=0", "progress.final_games=0"]
TARGET = 0.9


@contextmanager
def running(command: list[str]) -> Iterator[None]:
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            yield
        finally:
            process.kill()


@contextmanager
def server(folder: Path) -> Iterator[tuple[str, str]]:
    """Gives the URL of a new server, and that of its monitoring endpoint."""
    program = shutil.which("nats-server") or shutil.which("nats-server", path="/usr/sbin")
    if not program:
        sys.exit("nats-server is not installed")
    folders = ["-sd", str(folder), "--ports_file_dir", str(folder)]
    with running([program, "-js", "-a", "127.0.0.1", "-p", "-1", "-m", "-1", *folders]):
        time.sleep(1)
        ports = json.loads(next(folder.glob("*.ports")).read_text())
        yield ports["nats"][0], ports["monitoring"][0]


def train(command: list[str], folder: Path) -> list[dict[str, float]]:
    run = subprocess.run([*command, "--out", str(folder)], capture_output=True, text=True)
    if run.returncode != 0:
        sys.exit(run.stderr)
    return [json.loads(line) for line in (folder / "metrics.jsonl").read_text().splitlines()]


@dataclass
class Throughput:
    games: float = 0
    seconds: float = 0
    rounds: int = 0

    def add(self, rounds: list[dict[str, float]], after: int) -> None:
        """Adds a turn, without its first round (start-up) and its last (cut to fit the budget)."""
        turn = [each for each in rounds if each["games"] > after][:-1]
        if len(turn) < 2:
            sys.exit("a turn has too few rounds: give more --games")
        self.rounds += len(turn) - 1
        self.games += turn[-1]["games"] - turn[0]["games"]
        self.seconds += turn[-1]["seconds"] - turn[0]["seconds"]


def children_seconds() -> float:
    """The processor time of the processes that have ended."""
    times = os.times()
    return times.children_user + times.children_system


def bytes_sent_by_worker(monitor: str) -> int:
    with build_opener(ProxyHandler({})).open(f"{monitor}/connz") as answer:
        (worker,) = json.load(answer)["connections"]
    return int(worker["in_bytes"])


def compare(arguments: argparse.Namespace, threads: int, folder: Path) -> float:
    command = [CROWNHEAD, "train", arguments.game, "--seed", "1"]
    command += [f"--set={setting}" for setting in SETTINGS + arguments.set]
    local, remote, here, there = folder / "local", folder / "remote", Throughput(), Throughput()
    games = arguments.warm_up
    with server(folder) as (url, monitor):
        cluster = ["--nats", url, "--run", "speed"]
        with running([CROWNHEAD, "worker", *cluster, "--stay", f"--threads={threads}"]):
            before = children_seconds()
            warm = train([*command, *cluster, f"--games={games}", "--threads=1"], remote)[-1]
            trainer_seconds = (children_seconds() - before) / warm["samples"]
            shutil.copytree(remote, local)
            for _ in range(arguments.turns):
                turn = [*command, f"--games={games + arguments.games}"]
                here.add(train([*turn, f"--threads={threads}"], local), games)
                rounds = train([*turn, *cluster, "--threads=1"], remote)
                there.add(rounds, games)
                games += arguments.games
            time.sleep(0.2)
            sent = bytes_sent_by_worker(monitor) / rounds[-1]["samples"]
    models = {(run / "model.safetensors").read_bytes() for run in (local, remote)}
    if len(models) != 1:
        sys.exit("the two runs gave different models")

    share = here.seconds / there.seconds
    cells = [f"{threads}", *(f"{pace.games / pace.seconds:.0f}" for pace in (here, there))]
    cells += [f"{share:.1%}", f"{1e3 * (there.seconds - here.seconds) / there.rounds:.0f}"]
    cells += [f"{1e6 * trainer_seconds:.1f}", f"{sent:.0f}", f"{len(models.pop()):,}"]
    print("|", " | ".join(cells), "|", flush=True)
    return share


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="english", help="a game or a config")
    parser.add_argument("--games", type=int, default=3000, help="in each turn")
    parser.add_argument("--turns", type=int, default=6, help="for each of the two runs")
    parser.add_argument("--warm-up", type=int, default=15000, help="in games")
    parser.add_argument("--threads", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--set", action="append", default=[], metavar="TABLE.KEY=VALUE")
    arguments = parser.parse_args()

    heads = ["Threads", "Local games a second", "Worker's", "Share", "Extra ms a round"]
    heads += ["Trainer's µs a sample", "Bytes a sample", "Bytes a model"]
    print("|", " | ".join(heads), "|\n" + "|--:" * len(heads) + "|")
    shares = []
    for threads in arguments.threads:
        with tempfile.TemporaryDirectory() as folder:
            shares.append(compare(arguments, threads, Path(folder)))
    sys.exit(int(min(shares) < TARGET))


if __name__ == "__main__":
    main()
