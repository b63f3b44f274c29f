#!/usr/bin/env python3
"""Compares one worker over loopback with the same threads in a local run, and counts the bytes.

Both runs have one seed and a budget of games, so they play the very same games. The learner is
all but switched off in both, since locally it would take a share of the threads that are being
compared. The server and the trainer run on this machine too, so with as many threads as it has
cores, their work counts against the worker. Rates are over the rounds that play the second half
of the games, because a run's first rounds are tiny.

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
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parent.parent
CROWNHEAD = os.environ.get("CROWNHEAD", str(ROOT / "target" / "release" / "crownhead"))
SETTINGS = ["learner.uses=0.1", "progress.games=0", "progress.final_games=0"]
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
    """Gives the URL of a new server, and that of its figures."""
    program = shutil.which("nats-server") or shutil.which("nats-server", path="/usr/sbin")
    if not program:
        sys.exit("nats-server is not installed")
    places = ["-sd", str(folder), "--ports_file_dir", str(folder)]
    with running([program, "-js", "-a", "127.0.0.1", "-p", "-1", "-m", "-1", *places]):
        time.sleep(1)
        ports = json.loads(next(folder.glob("*.ports")).read_text())
        yield ports["nats"][0], ports["monitoring"][0]


def train(command: list[str], folder: Path) -> list[dict[str, float]]:
    run = subprocess.run([*command, "--out", str(folder)], capture_output=True, text=True)
    if run.returncode != 0:
        sys.exit(run.stderr)
    return [json.loads(line) for line in (folder / "metrics.jsonl").read_text().splitlines()]


def rate(rounds: list[dict[str, float]], key: str) -> float:
    last = rounds[-1]
    middle = next(each for each in rounds if each["games"] >= last["games"] / 2)
    return (last[key] - middle[key]) / (last["seconds"] - middle["seconds"])


def bytes_sent_by_worker(monitor: str) -> int:
    """The worker connects first."""
    with build_opener(ProxyHandler({})).open(f"{monitor}/connz?state=all&sort=cid") as answer:
        return int(json.load(answer)["connections"][0]["in_bytes"])


def compare(arguments: argparse.Namespace, threads: int, folder: Path) -> float:
    command = [CROWNHEAD, "train", arguments.game, "--seed", "1", "--games", str(arguments.games)]
    command += [f"--set={setting}" for setting in SETTINGS + arguments.set]
    local = train([*command, "--threads", str(threads)], folder / "local")
    with server(folder) as (url, monitor):
        cluster = ["--nats", url, "--run", "speed"]
        with running([CROWNHEAD, "worker", *cluster, "--threads", str(threads)]):
            time.sleep(0.5)
            remote = train([*command, *cluster, "--threads", "1"], folder / "remote")
        sent = bytes_sent_by_worker(monitor)
    models = {(folder / run / "model.safetensors").read_bytes() for run in ("local", "remote")}
    if len(models) != 1:
        sys.exit("the two runs gave different models")

    here, there = rate(local, "games"), rate(remote, "games")
    games, samples = remote[-1]["games"], remote[-1]["samples"]
    cells = [threads, f"{here:.0f}", f"{there:.0f}", f"{there / here:.1%}"]
    cells += [f"{rate(remote, 'samples'):,.0f}", f"{samples / games:.0f}", f"{sent / samples:.1f}"]
    print("|", " | ".join(map(str, cells)), f"| {len(models.pop()):,} |", flush=True)
    return there / here


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="english", help="a game or a config")
    parser.add_argument("--games", type=int, default=6000, help="in each run")
    parser.add_argument("--threads", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--set", action="append", default=[], metavar="TABLE.KEY=VALUE")
    arguments = parser.parse_args()

    heads = ["Threads", "Local games a second", "Worker's", "Share", "Worker's samples a second"]
    heads += ["Samples a game", "Bytes a sample", "Bytes a model"]
    print("|", " | ".join(heads), "|\n" + "|--:" * len(heads) + "|")
    shares = []
    for threads in arguments.threads:
        with tempfile.TemporaryDirectory() as folder:
            shares.append(compare(arguments, threads, Path(folder)))
    sys.exit(int(min(shares) < TARGET))


if __name__ == "__main__":
    main()
