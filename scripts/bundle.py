#!/usr/bin/env python3
"""Trains and measures the bundled models, and writes them and their record to crates/models/bundle.

From nothing it takes over five hours, and needs an otherwise idle machine. A run that is
already in --out keeps its own budget, and carries on if it was stopped. A folder given as GAME=RUN
is only read. CROWNHEAD is the binary; without it, cargo makes a release build.
"""

import argparse
import json
import re
import sys
import tempfile
import tomllib
from pathlib import Path
from typing import Any

from strength_table import GAMES, ROOT, SOLVED, crownhead

BUNDLE = ROOT / "crates" / "models" / "bundle"
RECORD = BUNDLE / "README.md"
MODEL = "model.safetensors"

LONG_RUNS = {"english": 60, "international": 60}
DEFAULT_MINUTES = 10
SEARCH, BASELINE = "nodes=2000", "alphabeta,nodes=20000"
# These keys are not listed under "Other settings": they have columns, are chosen by the run
# itself, or do not affect training.
UNLISTED_KEYS = re.compile(r"version|run\.(time|games|seed)|network\.inputs|(progress|storage)\..*")

HEADING = f"""\
# The bundled models

`scripts/bundle.py` writes the model files here, and this record of them. Each model was trained
from random weights by `crownhead train configs/GAME.toml`. The seed, the time and the games are
read from the model's file. The processors differ, and a faster one plays more games in the time.

The score is of `crownhead eval GAME,{SEARCH} OPPONENT`, with its 95% interval. The solved games
are played from their starts, where 50% is the most that anyone can score.

| Game | Seed | Training | Self-play games | Other settings | Opponent | Won, drawn, lost | Score |
|---|---|---|---|---|---|---|---|
"""


def minutes(game: str) -> int:
    return LONG_RUNS.get(game, DEFAULT_MINUTES)


def shipped_config(game: str) -> Path:
    return ROOT / "configs" / f"{game}.toml"


def description(model: Path) -> dict[str, Any]:
    with model.open("rb") as file:
        header = json.loads(file.read(int.from_bytes(file.read(8), "little")))
    described: dict[str, Any] = json.loads(header["__metadata__"]["crownhead"])
    return described


def settings(config: str) -> dict[str, Any]:
    """A config's values, each under its `table.key`."""
    flat: dict[str, Any] = {}
    for name, value in tomllib.loads(config).items():
        is_table = isinstance(value, dict)
        flat |= {f"{name}.{key}": value[key] for key in value} if is_table else {name: value}
    return flat


def default_settings(game: str) -> dict[str, Any]:
    """The defaults of a run of this game, some of which depend on its budget."""
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder) / "config.toml"
        config.write_text(f'game = "{game}"\nrun.time = "{minutes(game)}m"\n', encoding="utf-8")
        return settings(crownhead("init", str(config)))


def train(game: str, run: Path, seed: int) -> None:
    """Starts the game's run, or leaves one that is there to finish by its own settings."""
    if (run / "config.toml").exists():
        crownhead("train", str(run / "config.toml"), "--out", str(run))
    else:
        budget = ["--time", f"{minutes(game)}m", "--seed", str(seed)]
        crownhead("train", str(shipped_config(game)), "--out", str(run), *budget)


def strength(game: str, model: Path, games: int) -> list[str]:
    opponent, openings = ("perfect", ["--openings", "start"]) if game in SOLVED else (BASELINE, [])
    players = [f"{model},{SEARCH}", opponent]
    match = json.loads(crownhead("eval", *players, *openings, "--games", str(games), "--json"))
    score, low, high = (100 * match[key] for key in ("score", "score_low", "score_high"))
    results = ", ".join(str(match[key]) for key in ("wins", "draws", "losses"))
    return [f"`{opponent}`", results, f"{score:.1f}% ({low:.0f} to {high:.0f})"]


def bundle(game: str, run: Path, games: int) -> str:
    """Makes the game's model file, and returns its row of the record."""
    if not (run / MODEL).is_file() or not (run / "config.toml").is_file():
        sys.exit(f"{run} is no run folder")
    described = description(run / MODEL)
    if described["game"] != game or described["rules"]:
        sys.exit(f"{run} is a run of {described['game']}, not of {game}")

    done = described["provenance"]
    shipped = default_settings(game)
    used = settings((run / "config.toml").read_text(encoding="utf-8"))
    changed = [key for key in used if used[key] != shipped.get(key)]
    others = [f"`{key}={used[key]}`" for key in changed if not UNLISTED_KEYS.fullmatch(key)]
    # A run ends a round or two short of its budget.
    took = round((done["seconds"] or 0) / 60)
    training = f"{took} min" if done["seconds"] else "a budget of games"
    training += f" of {minutes(game)}" if took < minutes(game) else ""
    cells = [f"`{game}`", str(done["seed"]), training, f"{done['games']:,}"]
    small = BUNDLE / f"{game}.packed"
    small.unlink(missing_ok=True)
    crownhead("pack", str(run), "--out", str(small))
    small = small.replace(small.with_suffix(".safetensors"))
    cells += [", ".join(others) or "none", *strength(game, small, games)]
    return f"| {' | '.join(cells)} |\n"


def record(game: str, row: str) -> None:
    lines = RECORD.read_text(encoding="utf-8").splitlines(keepends=True) if RECORD.exists() else []
    rows = {line.split("`")[1]: line for line in lines if line.startswith("| `")} | {game: row}
    table = "".join(rows[name] for name in GAMES if name in rows)
    RECORD.write_text(HEADING + table, encoding="utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "names", nargs="*", metavar="GAME[=RUN]", help="only these games, each from this folder"
    )
    parser.add_argument("--out", type=Path, default=Path("runs/bundle"), help="for the runs")
    parser.add_argument("--games", type=int, default=100, help="in each match")
    parser.add_argument("--seed", type=int, default=1, help="of the training")
    arguments = parser.parse_args()

    chosen = [name.partition("=") for name in arguments.names or GAMES]
    for game, _, _ in chosen:
        if game not in GAMES:
            parser.error(f"`{game}` is not one of {', '.join(GAMES)}")
    for game, _, folder in chosen:
        run = (Path(folder) if folder else arguments.out / game).resolve()
        if not folder:
            train(game, run, arguments.seed)
        row = bundle(game, run, arguments.games)
        record(game, row)
        print(row, end="", flush=True)


if __name__ == "__main__":
    main()
