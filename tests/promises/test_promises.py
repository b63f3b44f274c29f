"""Today's programs keep what each recorded release promised."""

import json
import shutil
import tomllib
from pathlib import Path

import pytest
from safetensors import safe_open

from conftest import ROOT
from interface import Programs, ask, given, leaves, title

RELEASES = sorted(path for path in (Path(__file__).parent / "releases").iterdir() if path.is_dir())
RUNS = [
    state.parent
    for pattern in ["promises/releases/*/runs/*/state", "fixtures/*/*/state"]
    for state in sorted((ROOT / "tests").glob(pattern))
]
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


@pytest.fixture
def programs(crownhead, tmp_path):
    return Programs(Path(crownhead).parent, tmp_path)


def as_toml(keys):
    return "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items())


@each_release
def test_commands_flags_and_values_are_accepted(programs, release):
    results = map(programs.run, (release / "flags.txt").read_text().splitlines())
    refused = [f"{it.args}: {it.stderr.splitlines()[0]}" for it in results if it.returncode != 0]
    assert not refused, "\n".join(refused)


@pytest.mark.parametrize(
    ("release", "question", "facts"),
    [
        pytest.param(
            release, it["question"], it["facts"], id=f"{release.name} {title(it['question']):.60}"
        )
        for release in RELEASES
        for it in json.loads((release / "answers.json").read_text())
    ],
)
def test_answers_keep_their_facts(programs, release, question, facts):
    shutil.copytree(release / "runs", programs.folder / "runs")
    answer = ask(programs, question)
    lost = sorted(set(facts) - given(answer))
    assert not lost, f"the answer has lost {lost}; it is {answer}"


@each_release
def test_shipped_configs_load_and_keep_their_values(programs, release):
    configs = json.loads((release / "configs.json").read_text())
    for name, own in configs["own"].items():
        keys = configs["common"] | own
        (programs.folder / f"{name}.toml").write_text(as_toml(keys))
        loaded = dict(leaves(tomllib.loads(programs.output(f"crownhead init {name}.toml"))))
        assert {key: loaded.get(key) for key in keys} == keys, name


def weights(run):
    with safe_open(run / "model.safetensors", framework="numpy") as file:
        return {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118


def rounds(run):
    return [json.loads(line) for line in (run / "metrics.jsonl").read_text().splitlines()]


@pytest.mark.parametrize("by", ["game", "config"])
@pytest.mark.parametrize("stored", RUNS, ids=lambda run: run.relative_to(ROOT / "tests").as_posix())
def test_stored_runs_resume_with_their_own_network(programs, stored, by):
    run = shutil.copytree(stored, programs.folder / "run")
    config = tomllib.loads((run / "config.toml").read_text())
    # A variant has no name to be trained by. Its rules alone leave as much to the defaults.
    (programs.folder / "rules.toml").write_text(
        as_toml(dict(leaves(config.get("rules"), "rules"))) if "rules" in config else ""
    )
    source = config.get("game", "rules.toml") if by == "game" else "run/config.toml"
    train = f"crownhead train {source} --out run --set progress.final_games=0"
    before = rounds(stored)

    # With its budget spent, a run only writes its model again from the state.
    (run / "model.safetensors").unlink()
    programs.output(f"{train} --games {before[-1]['games']}")
    assert {name: it.tolist() for name, it in weights(run).items()} == {
        name: it.tolist() for name, it in weights(stored).items()
    }

    done = programs.run(f"{train} --games {before[-1]['games'] + 400}")
    assert done.returncode == 0, done.stderr
    assert "warning" not in done.stderr
    after = rounds(run)
    assert [line["steps"] for line in after[: len(before)]] == [line["steps"] for line in before]
    assert after[-1]["steps"] > before[-1]["steps"]
    assert {name: it.shape for name, it in weights(run).items()} == {
        name: it.shape for name, it in weights(stored).items()
    }
