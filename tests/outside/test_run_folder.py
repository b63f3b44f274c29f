"""Python's `tensorboard` and `safetensors` read what a short run writes."""

import json
import subprocess

import numpy as np
import pytest
from safetensors import safe_open
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator


@pytest.fixture(scope="module")
def run(crownhead, tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs") / "tic-tac-toe"
    command = [crownhead, "train", "tic-tac-toe", "--games", "2000", "--seed", "1", "--out", folder]
    subprocess.run(command, check=True, timeout=300)
    return folder


def read_tensors(path):
    with safe_open(path, framework="numpy") as file:
        return file.metadata(), {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118


def figure(line, tag):
    """A tag is a key of the line, or a path of keys such as `strength/score`."""
    for key in tag.split("/"):
        line = (line or {}).get(key)
    return line


def test_tensorboard_has_the_figures_of_the_metrics_file(run):
    rounds = [json.loads(line) for line in (run / "metrics.jsonl").read_text().splitlines()]
    events = EventAccumulator(str(run / "tensorboard"), size_guidance={"scalars": 0}).Reload()
    tags = events.Tags()["scalars"]
    assert {"policy_loss", "value_loss"} <= set(tags)
    for tag in tags:
        written = {r["round"]: figure(r, tag) for r in rounds if figure(r, tag) is not None}
        scalars = events.Scalars(tag)
        assert [scalar.step for scalar in scalars] == list(written), tag
        assert [scalar.value for scalar in scalars] == pytest.approx(list(written.values())), tag


def test_safetensors_opens_the_model(run):
    metadata, tensors = read_tensors(run / "model.safetensors")
    assert "tic-tac-toe" in json.dumps(metadata)
    assert tensors
    for name, tensor in tensors.items():
        assert tensor.size > 0, name
        assert np.isfinite(tensor).all(), name


def test_safetensors_opens_the_samples(crownhead, run, tmp_path):
    path = tmp_path / "samples.safetensors"
    subprocess.run([crownhead, "samples", run, "--out", path], check=True, timeout=300)
    metadata, tensors = read_tensors(path)
    assert metadata["game"] == "tic-tac-toe"
    assert tensors
    for name, tensor in tensors.items():
        assert tensor.size > 0, name
        assert np.isfinite(tensor).all(), name
