"""The runs and configs that each release stored still open, and mean what they meant."""

import json
import shutil
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import pytest
from numpy.typing import NDArray
from safetensors.numpy import load_file

from conftest import FIXTURES, Command, each_release

RUNS = [state.parent for state in sorted(FIXTURES.rglob("state"))]


def dotted(table: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each setting of a config, under a name such as `run.time`."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from dotted(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def write_config(path: Path, settings: Mapping[str, Any]) -> None:
    path.write_text("".join(f"{key} = {json.dumps(value)}\n" for key, value in settings.items()))


def weights(run: Path) -> dict[str, NDArray[Any]]:
    return load_file(run / "model.safetensors")


def rounds(run: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (run / "metrics.jsonl").read_text().splitlines()]


@each_release
def test_shipped_configs_keep_their_values(command: Command, tmp_path: Path, release: Path) -> None:
    configs = json.loads((release / "configs.json").read_text())
    for name, own in configs["own"].items():
        settings = configs["common"] | own
        write_config(tmp_path / f"{name}.toml", settings)
        loaded = dict(dotted(tomllib.loads(command(f"init {name}.toml").stdout)))
        # An edition only stands for the keys that a file leaves out, and these leave out none.
        settings.pop("edition", None)
        assert {key: loaded.get(key) for key in settings} == settings, name


@pytest.mark.parametrize("by", ["game", "config"])
@pytest.mark.parametrize("stored", RUNS, ids=lambda run: run.relative_to(FIXTURES).as_posix())
def test_stored_runs_resume_with_their_own_network(
    command: Command, tmp_path: Path, stored: Path, by: str
) -> None:
    run = shutil.copytree(stored, tmp_path / "run")
    config = tomllib.loads((run / "config.toml").read_text())
    # A variant has no built-in name, so a config with only its rules stands in for one.
    write_config(tmp_path / "rules.toml", dict(dotted(config.get("rules", {}), "rules.")))
    source = config.get("game", "rules.toml") if by == "game" else "run/config.toml"
    train = f"train {source} --out run --set progress.final_games=0"
    before = rounds(stored)

    # With its budget spent, a run only writes its model again from the state.
    (run / "model.safetensors").unlink()
    command(f"{train} --games {before[-1]['games']}")
    assert {name: it.tolist() for name, it in weights(run).items()} == {
        name: it.tolist() for name, it in weights(stored).items()
    }

    assert "warning" not in command(f"{train} --games {before[-1]['games'] + 400}").stderr
    after = rounds(run)
    assert [line["steps"] for line in after[: len(before)]] == [line["steps"] for line in before]
    assert after[-1]["steps"] > before[-1]["steps"]
    assert {name: it.shape for name, it in weights(run).items()} == {
        name: it.shape for name, it in weights(stored).items()
    }
