"""Terminals that close, jobs that are suspended, and disks that fill."""

import json
import resource
import signal
import subprocess
import time

import pytest
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from nats_rig import until

TRAIN = ["train", "tic-tac-toe", "--out", "run", "--seed", "1", "--set=progress.final_games=0"]


@pytest.fixture
def start(tmp_path):
    """Starts a program in the test's folder, after `prepare` has run in its process."""
    processes = []

    def start(*command, prepare=None):
        pipes = {
            "stdin": subprocess.DEVNULL,
            "stdout": subprocess.PIPE,
            "stderr": subprocess.STDOUT,
        }
        process = subprocess.Popen(command, cwd=tmp_path, text=True, preexec_fn=prepare, **pipes)
        processes.append(process)
        return process

    yield start
    for process in processes:
        process.kill()
        process.wait()


def ends(process, status):
    output, _ = process.communicate(timeout=60)
    assert process.returncode == status, output
    return output


def on_hang_up(action):
    return lambda: signal.signal(signal.SIGHUP, action)


def file_size_limit(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def await_growth(path):
    def size():
        return path.stat().st_size if path.exists() else 0

    before = size()
    until(lambda: size() > before, lambda: f"more in {path}")


def test_a_hang_up_saves_a_run_unless_it_is_under_nohup(crownhead, start, tmp_path):
    metrics = tmp_path / "run" / "metrics.jsonl"
    trainer = start(crownhead, *TRAIN, "--time", "1h", prepare=on_hang_up(signal.SIG_IGN))
    for _ in range(5):
        await_growth(metrics)
        trainer.send_signal(signal.SIGHUP)
    trainer.terminate()
    ends(trainer, 0)

    trainer = start(crownhead, *TRAIN, "--time", "1h", prepare=on_hang_up(signal.SIG_DFL))
    await_growth(metrics)
    trainer.send_signal(signal.SIGHUP)
    trainer.send_signal(signal.SIGHUP)
    assert "Stopped and saved" in ends(trainer, 0)


def test_a_hang_up_gives_a_matchs_results(crownhead, start, tmp_path):
    command = [crownhead, "eval", "alphabeta", "random", "--openings", "start", "--games", "200000"]
    match = start(*command, "--pdn", "games.pdn", prepare=on_hang_up(signal.SIG_DFL))
    await_growth(tmp_path / "games.pdn")
    match.send_signal(signal.SIGHUP)
    output = ends(match, 1)
    assert "Elo" in output
    assert "interrupted after" in output


def test_a_pause_is_not_an_engines_fault(crownhead, crownhead_play, start, tmp_path):
    engine = f"hub,cmd={crownhead_play} hub,time=20ms,grace=2s"
    match = start(crownhead, "eval", engine, "random", "--games", "8", "--pdn", "games.pdn")
    await_growth(tmp_path / "games.pdn")
    match.send_signal(signal.SIGSTOP)
    time.sleep(3)
    match.send_signal(signal.SIGCONT)
    assert "hung" not in ends(match, 0)


@pytest.mark.parametrize("program", ["eval", "play"])
def test_a_full_disk_leaves_the_last_good_save(crownhead, crownhead_play, start, tmp_path, program):
    command, limit = {
        "eval": ([crownhead, "eval", "random", "random"], 5000),
        "play": ([crownhead_play, "--watch", "--time", "1ms", "--seed", "1"], 300),
    }[program]
    process = start(*command, "--pdn", "games.pdn", prepare=file_size_limit(limit))
    assert "File too large" in ends(process, 1)
    assert (tmp_path / "games.pdn").read_text().endswith("*\n\n")
    ends(start(crownhead, "pdn", "games.pdn"), 0)


def test_tensorboard_forgets_the_rounds_that_are_played_again(crownhead, start, tmp_path):
    train = [crownhead, *TRAIN, "--set=storage.save_every=0", "--set=run.round_samples=500"]
    ends(start(*train, "--games", "1000"), 0)
    max((tmp_path / "run" / "state").glob("*.state")).write_bytes(b"damaged")
    assert "going back" in ends(start(*train, "--games", "1500"), 0)
    lines = (tmp_path / "run" / "metrics.jsonl").read_text().splitlines()
    events = EventAccumulator(str(tmp_path / "run" / "tensorboard")).Reload()
    steps = [scalar.step for scalar in events.Scalars("games")]
    assert steps == [json.loads(line)["round"] for line in lines]
