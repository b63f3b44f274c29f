"""A nats-server on a free loopback port, and the trainers and workers around it."""

import contextlib
import json
import os
import shutil
import signal
import socket
import subprocess
import time
from urllib.request import ProxyHandler, build_opener

RUN = "test"
SETTINGS = ["progress.games=0", "progress.final_games=0", "storage.save_every=0.2"]
TIMEOUT_SECONDS = 40


def until(condition, what, seconds=TIMEOUT_SECONDS):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what()}"
        time.sleep(0.01)
    return result


def free_ports(count: int) -> list[int]:
    with contextlib.ExitStack() as stack:
        probes = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(count)]
        return [probe.getsockname()[1] for probe in probes]


class Process:
    def __init__(self, command, log, environment):
        self.log = log
        inherited = {key: value for key, value in os.environ.items() if not key.startswith("NATS_")}
        with log.open("w") as output:
            self.process = subprocess.Popen(
                command, stdout=output, stderr=output, env=inherited | environment
            )

    @property
    def output(self):
        return self.log.read_text()

    def says(self, words):
        until(lambda: words in self.output, lambda: f"{words!r} in:\n{self.output}")

    def status(self, seconds=TIMEOUT_SECONDS):
        until(lambda: self.process.poll() is not None, lambda: f"an end:\n{self.output}", seconds)
        return self.process.returncode

    def ends(self, status=0, seconds=TIMEOUT_SECONDS):
        assert self.status(seconds) == status, self.output
        assert "panicked" not in self.output
        return self.output

    def interrupt(self):
        self.process.send_signal(signal.SIGINT)
        return self.ends(seconds=5)

    def kill(self):
        self.process.kill()
        self.process.wait()


class Rig:
    def __init__(self, crownhead, folder):
        self.crownhead, self.folder, self.out = crownhead, folder, folder / "run"
        self.port, self.monitor = free_ports(2)
        self.url = f"nats://127.0.0.1:{self.port}"
        self.processes = []

    def start(self, command, **environment):
        log = self.folder / f"{len(self.processes)}.log"
        self.processes.append(Process(command, log, environment))
        return self.processes[-1]

    def server(self, *options, config="", jetstream=True):
        program = shutil.which("nats-server") or shutil.which("nats-server", path="/usr/sbin")
        assert program, "nats-server is not installed"
        (self.folder / "server.conf").write_text(f"{config}\nhttp: 127.0.0.1:{self.monitor}\n")
        command = [program, "-c", self.folder / "server.conf", "-a", "127.0.0.1"]
        command += ["-p", str(self.port), *options]
        server = self.start(command + ["-js", "-sd", self.folder / "store"] * jetstream)
        server.says("Server is ready")
        return server

    def training(self, game, budget, out, *options):
        command = [self.crownhead, "train", game, "--out", out, "--seed", "1", "--threads", "1"]
        budget = ["--games", str(budget)] if isinstance(budget, int) else ["--time", budget]
        return command + budget + [f"--set={setting}" for setting in SETTINGS] + list(options)

    def trainer(self, *options, game="tic-tac-toe", budget=300, url=None, out=None, **environment):
        remote = ["--nats", url or self.url, "--run", RUN, *options]
        return self.start(self.training(game, budget, out or self.out, *remote), **environment)

    def worker(self, name, *options, threads=1, url=None, **environment):
        command = [self.crownhead, "worker", "--nats", url or self.url, "--run", RUN]
        return self.start(
            [*command, f"--threads={threads}", "--name", name, *options], **environment
        )

    def assert_same_as_local(self, *options, game="tic-tac-toe", budget=300):
        local = self.folder / "local"
        self.start(self.training(game, budget, local, *options)).ends()
        models = [(folder / "model.safetensors").read_bytes() for folder in (self.out, local)]
        assert models[0] == models[1]

    def assert_kept_secret(self, *secrets):
        logs = [each.log for each in self.processes if each.process.args[0] == self.crownhead]
        for file in logs + [path for path in self.out.rglob("*") if path.is_file()]:
            assert not any(secret.encode() in file.read_bytes() for secret in secrets), file

    def rounds(self):
        log = self.out / "metrics.jsonl"
        lines = log.read_text().split("\n")[:-1] if log.exists() else []
        return [json.loads(line) for line in lines]

    def await_rounds(self, more):
        wanted = len(self.rounds()) + more
        until(lambda: len(self.rounds()) >= wanted, lambda: f"round {wanted}")

    def storage(self):
        """What the server says of its JetStream."""
        address = f"http://127.0.0.1:{self.monitor}/jsz?consumers=true"
        with build_opener(ProxyHandler({})).open(address, timeout=10) as answer:
            return json.load(answer)

    def jobs_in_play(self):
        accounts = self.storage().get("account_details", [])
        streams = [stream for account in accounts for stream in account.get("stream_detail", [])]
        consumers = [each for stream in streams for each in stream.get("consumer_detail") or []]
        return sum(each["num_ack_pending"] for each in consumers if each["name"] == "workers")

    def close(self):
        for process in self.processes:
            process.kill()
