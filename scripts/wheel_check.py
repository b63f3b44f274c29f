#!/usr/bin/env python3
"""Installs the Python package in fresh environments outside the checkout, and uses it there.

One way is a wheel that is built from the checkout, the other `pip install git+file://` from its
last commit. Each is a release build, so set CARGO_TARGET_DIR to let them share the dependencies.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from install_check import PLAY, ROOT, TRAINER, expect, run, use

PROGRAM = """
import crownhead
crownhead.train("english", out="runs/python", games=500, seed=1)
result = crownhead.match("runs/python", lambda board: board.legal_moves[0], games=20)
crownhead.env("english").reset()
print("wins" if result["score_low"] > 0.5 else result)
"""


def install_and_use(source: str | Path, folder: Path) -> None:
    folder.mkdir()
    run(sys.executable, "-m", "venv", "environment", folder=folder)
    programs = folder / "environment" / ("Scripts" if sys.platform == "win32" else "bin")
    run(programs / "pip", "install", source, folder=folder)
    expect(run(programs / "python", "-c", PROGRAM, folder=folder), "wins\n")
    use(programs, folder, [PLAY, TRAINER])
    print(f"Installed from {source} and working", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wheel", nargs="?", type=Path, help="only try this wheel, and build none")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="crownhead-") as temporary:
        work = Path(temporary)
        if arguments.wheel:
            install_and_use(arguments.wheel.resolve(), work / "from-wheel")
            return
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT, folder=work)
        (wheel,) = work.glob("*-abi3-*.whl")
        print(f"{wheel.name} has {wheel.stat().st_size / 1e6:.1f} MB", flush=True)
        install_and_use(wheel, work / "from-wheel")
        install_and_use(f"git+{ROOT.as_uri()}", work / "from-git")


if __name__ == "__main__":
    main()
