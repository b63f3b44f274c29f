"""Training a model, and reading what it learnt from."""

import json
import logging
import os
import tempfile
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from numpy.typing import NDArray
from safetensors.numpy import load_file

from . import _native
from ._arguments import Name, thread_count

Metrics = dict[str, Any]

LOG = logging.getLogger("crownhead")


def train(
    game: Name,
    *,
    out: Name | None = None,
    time: float | str | None = None,
    games: int | None = None,
    seed: int | None = None,
    settings: Mapping[str, object] | None = None,
    threads: int | None = None,
    device: str = "cpu",
    on_round: Callable[[Metrics], object] | None = None,
) -> Metrics:
    """Trains a model as `crownhead train` does, or carries on with the run in `out`.

    `game` is a game's name or a config. The budget is `time`, in seconds or as "10m", or else
    `games`, which makes the run reproducible. `settings` has keys such as "learner.uses".
    `on_round` is given each round's line of metrics.jsonl, as a dict. If it raises, or on Ctrl-C,
    the run is saved first. Notices and warnings go to the logger "crownhead".

    Returns the last round's metrics, with the run's folder as "out".
    """
    if time is not None and games is not None:
        raise ValueError("the budget is either time or games: give only one")
    flags = {"run.time": time, "run.games": games, "run.seed": seed}
    given = {key: value for key, value in flags.items() if value is not None}
    request = {
        "config": game,
        "out": out,
        "changes": [_change(*setting) for setting in [*(settings or {}).items(), *given.items()]],
        "threads": thread_count(threads),
        "device": device,
    }

    has_trained = False

    def listen(kind: str, text: str) -> None:
        nonlocal has_trained
        if kind != "round":
            _log(kind, text)
            return
        has_trained = True
        if on_round is not None:
            on_round(json.loads(text))

    folder, metrics = _native.train(request, listen)
    if not has_trained:
        LOG.warning("%s had already spent this budget. For a new run, give another out.", folder)
    return {**json.loads(metrics), "out": os.fspath(folder)}


def samples(run: Name) -> dict[str, NDArray[Any]]:
    """A run's replay window as NumPy arrays, which docs/formats.md describes under "Samples"."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "samples.safetensors"
        _native.export_samples(run, path, _log)
        return load_file(path)


def _change(key: str, value: object) -> str:
    """A setting as `--set` takes it."""
    if isinstance(value, bool | list | tuple):
        value = json.dumps(value, default=os.fspath, ensure_ascii=False)
    return f"{key}={value}"


def _log(kind: str, text: str) -> None:
    LOG.log(logging.WARNING if kind == "warning" else logging.INFO, text)
