#!/usr/bin/env python3
"""Trains both kinds of network on the GPU and on the CPU, and compares the weights.

Without a graphics card, Debian's mesa-vulkan-drivers gives a software adapter. CROWNHEAD is a
binary built with `--features gpu`; without it, cargo makes one. The exit status is 1 on a fault.
"""

import array
import json
import math
import os
import subprocess
import sys
import tempfile
from pathlib import Path

MANIFEST = Path(__file__).resolve().parent.parent / "Cargo.toml"
CARGO = ["cargo", "run", "--release", "--features=gpu", f"--manifest-path={MANIFEST}", "--"]
CROWNHEAD = [os.environ["CROWNHEAD"]] if "CROWNHEAD" in os.environ else CARGO
# How far apart the two devices' weights may end, as a share of how far training moved them.
TOLERANCE = 0.01
# One round: both devices learn from games that the same weights played.
GAMES = 16
SETTINGS = ["search.simulations=4", "selfplay.longest_game=30", "selfplay.endgame_share=0"]
SETTINGS += ["learner.batch_size=32", "learner.uses=2", "learner.warmup_steps=1"]
SETTINGS += ["network.blocks=1", "network.channels=16"]
SETTINGS += ["progress.games=0", "progress.final_games=0"]


def train(run: Path, kind: str, device: str, games: int) -> str:
    """Trains a run, and returns the trainer's log."""
    command = [*CROWNHEAD, "train", "english", "--out", str(run), "--seed", "1"]
    command += ["--device", device, "--games", str(games), f"--set=network.kind={kind}"]
    command += [f"--set={setting}" for setting in SETTINGS]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{' '.join(command)} failed:\n{done.stderr}")
    return done.stderr


def weights(model: Path) -> list[float]:
    data = model.read_bytes()
    return array.array("f", data[8 + int.from_bytes(data[:8], "little") :]).tolist()


def steps(run: Path) -> int:
    return int(json.loads((run / "metrics.jsonl").read_text().splitlines()[-1])["steps"])


def check(kind: str, folder: Path) -> bool:
    cpu, gpu = folder / f"{kind}-cpu", folder / f"{kind}-gpu"
    train(cpu, kind, "cpu", GAMES)
    print(*(line for line in train(gpu, kind, "gpu", GAMES).splitlines() if "The GPU is" in line))
    start = weights(cpu / "checkpoints" / "round-000000.safetensors")
    on_cpu, on_gpu = (weights(run / "model.safetensors") for run in (cpu, gpu))
    difference, taken = math.dist(on_cpu, on_gpu) / math.dist(on_cpu, start), steps(gpu)
    print(f"{kind}: after {taken} steps the weights differ by {difference:.1e} of their change")

    train(cpu, kind, "gpu", GAMES + 4)
    train(gpu, kind, "cpu", GAMES + 4)
    has_moved = min(steps(cpu), steps(gpu)) > taken
    print(f"{kind}: resumed on the other device, both runs {'learn' if has_moved else 'DO NOT'}")
    return difference <= TOLERANCE and has_moved


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        results = [check(kind, Path(folder)) for kind in ("sparse", "resnet")]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
