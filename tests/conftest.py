"""What the tests in Python share: the programs that they check, and the stored files.

CROWNHEAD_BIN is the folder of the two binaries, by default target/debug.
"""

import os
import shlex
import shutil
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest

from nats_rig import Rig
from reader import Reader

ROOT = Path(__file__).resolve().parents[1]
FIXTURES = ROOT / "tests" / "fixtures"
RELEASES = sorted((FIXTURES / "releases").iterdir())

Command = Callable[[str], subprocess.CompletedProcess[str]]

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


def binary(name):
    folder = Path(os.environ.get("CROWNHEAD_BIN", ROOT / "target" / "debug")).resolve()
    found = shutil.which(name, path=folder)
    assert found, f"{name} is not in {folder}: build it, or set CROWNHEAD_BIN"
    return found


@pytest.fixture(scope="session")
def crownhead():
    return binary("crownhead")


@pytest.fixture(scope="session")
def crownhead_play():
    return binary("crownhead-play")


@pytest.fixture
def command(crownhead: str, tmp_path: Path) -> Command:
    """Runs `crownhead` in the test's folder, with arguments that must succeed."""

    def run(arguments: str) -> subprocess.CompletedProcess[str]:
        words = [crownhead, *shlex.split(arguments)]
        done = subprocess.run(words, cwd=tmp_path, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, f"{arguments}: {done.stderr}"
        return done

    return run


@pytest.fixture(autouse=True)
def own_cache(tmp_path_factory, monkeypatch):
    """Endgame tables change how the programs play, so a test has only those that it solves."""
    monkeypatch.setenv("CROWNHEAD_CACHE", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture
def rig(crownhead, tmp_path):
    rig = Rig(crownhead, tmp_path)
    yield rig
    rig.close()


@pytest.fixture
def reader(crownhead: str, tmp_path: Path) -> Iterator[Reader]:
    with Reader(Path(crownhead).parent, tmp_path) as reader:
        yield reader
