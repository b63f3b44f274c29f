"""A reader's terminal: a folder like the checkout, and the files that the manual takes as given."""

import os
import re
import signal
import subprocess
from contextlib import ExitStack
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from nats_rig import free_ports
from pages import ROOT
from shrink import QUICK_TRAINING

TIMEOUT_SECONDS = 300
DXP_PORT = "27531"

FILES = {
    "mine.toml": 'game = "english"\n',
    "game.pdn": "1. 11-15 23-19 2. 9-13 22-18 3. 15x22 25x18 *\n",
    "club.pdn": (
        "1. 11-15 23-19 1-0\n\n"
        "1. 11-15 22-18 2. 9-18 0-1\n\n"
        "1. 9-13 22-18 1/2-1/2\n\n"
        "1. 10-14 23-19 0-1\n"
    ),
    # Crownhead stands in for the outside engine.
    "scan": '#!/bin/sh\nexec crownhead-play "$@" international\n',
}


class Reader(ExitStack):
    """Runs commands as they are typed. Servers stay up until it is closed."""

    def __init__(self, binaries: Path, folder: Path) -> None:
        super().__init__()
        self.folder = folder
        self.dxp_port = str(free_ports(1)[0])
        path = os.pathsep.join(map(str, [binaries, binaries / "examples", os.environ["PATH"]]))
        inherited = {key: value for key, value in os.environ.items() if not key.startswith("NATS_")}
        self.environment = inherited | {"PATH": path, "PYTHONPATH": str(ROOT / "python")}
        (folder / "configs").symlink_to(ROOT / "configs")
        for name, text in FILES.items():
            (folder / name).write_text(text)
        (folder / "scan").chmod(0o755)

    def run(self, *words: str) -> subprocess.CompletedProcess[str]:
        """Runs a program to its end, and says `quit` to one that listens."""
        return subprocess.run(
            words,
            cwd=self.folder,
            env=self.environment,
            input="quit\n",
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            timeout=TIMEOUT_SECONDS,
        )

    def type(self, command: str) -> subprocess.CompletedProcess[str]:
        self.train_missing_runs(command)
        return self.run("bash", "-c", "exec " + command.replace(DXP_PORT, self.dxp_port))

    def serve(self, command: str) -> str:
        """Starts the web board or a DXP follower, and returns the address that it prints."""
        self.train_missing_runs(command)
        port = f" --port {self.dxp_port}" if " dxp" in command else ""
        server = subprocess.Popen(
            ["bash", "-c", f"exec {command}{port}"],
            cwd=self.folder,
            env=self.environment,
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        self.enter_context(server)
        self.callback(server.send_signal, signal.SIGTERM)
        address = next(iter(server.stdout or []), "").strip()
        assert "127.0.0.1:" in address, f"`{command}` gave no address"
        return address

    def train_missing_runs(self, command: str) -> None:
        for name in re.findall(r"(?<!--out )\bruns/([\w-]+)", command):
            runs = list(self.folder.glob("runs/*"))
            if self.folder / "runs" / name not in runs:
                game = "international" if name == "international" else "english"
                train = f"crownhead train {game} --out runs/{name} --games 4 --seed {len(runs)}"
                done = self.run(*f"{train} {QUICK_TRAINING} --set network.hidden=128".split())
                assert done.returncode == 0, done.stdout


def fetch(address: str, body: str | None = None) -> str:
    """A page of the web board, or its answer to some JSON. A refusal raises."""
    request = Request(
        address, body.encode() if body else None, {"Content-Type": "application/json"}
    )
    with build_opener(ProxyHandler({})).open(request, timeout=TIMEOUT_SECONDS) as answer:
        return str(answer.read().decode())
