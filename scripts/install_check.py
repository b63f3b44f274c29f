#!/usr/bin/env python3
"""Installs Crownhead outside the checkout in two ways, and uses each install in an empty folder.

One way is `cargo install --git` from this repository's last commit, the other from the output of
`cargo package`. The first also measures crownhead-play: its size, its cold build with two jobs and
the time to its first board, so run it on an idle machine. It builds burn, in a temporary folder.
The exit status is 1 if anything fails or a target is missed.
"""

import argparse
import http.client
import json
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit

ROOT = Path(__file__).resolve().parent.parent
PLAY, TRAINER = "crownhead-play", "crownhead"
PROMPT = "Your move:"


def run(*command: str | Path, folder: Path, typed: str = "") -> str:
    done = subprocess.run(
        command, cwd=folder, input=typed, capture_output=True, encoding="utf-8", check=False
    )
    if done.returncode != 0:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stderr}")
    return done.stdout


def expect(text: str, *parts: str) -> None:
    for part in parts:
        if part not in text:
            sys.exit(f"there is no `{part}` in:\n{text}")


def from_git(packages: list[str]) -> list[list[str]]:
    """For each package, the arguments by which `cargo install` finds it."""
    run("cargo", "fetch", "--locked", folder=ROOT)
    return [["--git", ROOT.as_uri(), "--locked", package] for package in packages]


def from_packages(packages: list[str], work: Path) -> list[list[str]]:
    """The `cargo install` arguments for each packaged crate, with patches to find the others."""
    options = ["--no-verify", "--allow-dirty"]
    run("cargo", "package", *options, "--target-dir", work, folder=ROOT)
    unpacked = {}
    for archive in (work / "package").glob("*.crate"):
        with tarfile.open(archive) as contents:
            contents.extractall(work / "unpacked")
        unpacked[archive.stem.rsplit("-", 1)[0]] = work / "unpacked" / archive.stem
    patches = [
        f"--config=patch.crates-io.{name}.path={json.dumps(str(path))}"
        for name, path in unpacked.items()
    ]
    return [["--path", str(unpacked[package]), *patches] for package in packages]


def seconds_to_board(play: Path, folder: Path) -> float:
    """The time from starting the terminal game to its first prompt, which follows the board."""
    begun, pipe = time.perf_counter(), subprocess.PIPE
    with subprocess.Popen([play], cwd=folder, stdin=pipe, stdout=pipe, text=True) as game:
        if not any(line.startswith(PROMPT) for line in game.stdout or []):
            sys.exit(f"{play} shows no board")
        return time.perf_counter() - begun


def fetch(host: str, path: str, question: object = None) -> str:
    connection = http.client.HTTPConnection(host, timeout=10)
    body = None if question is None else json.dumps(question)
    connection.request("POST" if body else "GET", path, body, {"Content-Type": "application/json"})
    return connection.getresponse().read().decode()


def seconds_to_page(play: Path, folder: Path) -> float:
    """The time from starting the web server to having all that draws the first board."""
    begun, pipe = time.perf_counter(), subprocess.PIPE
    command: list[str | Path] = [play, "web", "--port", "0", "--no-open"]
    with subprocess.Popen(command, cwd=folder, stdout=pipe, stderr=pipe, text=True) as server:
        try:
            address = next((line for line in server.stdout or [] if "http://" in line), None)
            if address is None:
                sys.exit(f"{play} web gives no address:\n{server.communicate()[1]}")
            host = urlsplit(address.strip()).netloc
            expect(fetch(host, "/"), "Crownhead")
            game = json.loads(fetch(host, "/api/v1/catalog"))["game"]
            sheet = json.loads(fetch(host, "/api/v1/start", {"game": game}))["sheet"]
            table = fetch(host, "/api/v1/table", {"state": {"sheet": sheet}})
            expect(table, "11-15", "the bundled model")
            return time.perf_counter() - begun
        finally:
            server.terminate()


def use(binaries: Path, folder: Path, packages: list[str]) -> None:
    play, trainer = binaries / PLAY, binaries / TRAINER
    expect(run(play, folder=folder, typed="11-15\n"), "the bundled model", "White plays")
    expect(run(play, "hub", folder=folder, typed="hub\n"), "model=bundled")
    seconds_to_page(play, folder)
    if TRAINER in packages:
        expect(run(trainer, "train", "english", "--time", "10s", folder=folder), "Trained on")
        trained = run(play, "runs/english", folder=folder, typed="11-15\n")
        expect(trained, "the model runs/english", "White plays")
        run(trainer, "eval", "english", "runs/english", "--games", "2", folder=folder)


def measure(play: Path, folder: Path, build_seconds: float) -> bool:
    size = max(file.stat().st_size for file in play.parent.glob(f"{PLAY}*"))
    board = statistics.median(seconds_to_board(play, folder) for _ in range(11))
    page = statistics.median(seconds_to_page(play, folder) for _ in range(11))
    figures = [
        ("size", size / 1e6, 25, "MB"),
        ("cold build", build_seconds, 300, "s"),
        ("first board, terminal", 1000 * board, 100, "ms"),
        ("first board, web, without the browser's part", 1000 * page, 100, "ms"),
    ]
    for name, value, most, unit in figures:
        verdict = "" if value <= most else ": MISSED"
        print(f"{PLAY}, {name}: {value:.1f} {unit} (at most {most}){verdict}", flush=True)
    return all(value <= most for _, value, most, _ in figures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--play-only", action="store_true", help="leave out the trainer and burn")
    parser.add_argument("--debug", action="store_true", help="dev builds, and nothing measured")
    parser.add_argument("--installed", type=Path, help="only try the programs in this folder")
    arguments = parser.parse_args()
    packages = [PLAY] if arguments.play_only else [PLAY, TRAINER]

    is_met = True
    with tempfile.TemporaryDirectory(prefix="crownhead-") as temporary:
        work = Path(temporary)
        if arguments.installed:
            use(arguments.installed.resolve(), work, packages)
            print(f"Working: {', '.join(packages)}")
            return
        routes = {"git": from_git(packages), "package": from_packages(packages, work)}
        for route, sources in routes.items():
            root, empty, seconds = work / f"from-{route}", work / f"empty-{route}", []
            options = ["--root", str(root), "--target-dir", str(work / "target"), "--jobs", "2"]
            for source in sources:
                begun = time.perf_counter()
                profile = ["--debug"] if arguments.debug else []
                run("cargo", "install", *source, *options, *profile, folder=work)
                seconds.append(time.perf_counter() - begun)
            empty.mkdir()
            use(root / "bin", empty, packages)
            print(f"Installed from {route} and working: {', '.join(packages)}", flush=True)
            if route == "git" and not arguments.debug:
                is_met = measure(root / "bin" / PLAY, empty, seconds[0])
    sys.exit(0 if is_met else 1)


if __name__ == "__main__":
    main()
