"""The matches that each release saved are still read, and go on where that release could resume."""

import json
import shutil
from pathlib import Path

import pytest

from conftest import FIXTURES, Command

MATCHES = sorted(FIXTURES.glob("releases/*/matches/*.pdn"))
RESUMABLE = [path for path in MATCHES if path.with_name("commands.json").exists()]


def name(path: Path) -> str:
    return f"{path.parents[1].name} {path.name}"


@pytest.mark.parametrize("stored", MATCHES, ids=name)
def test_a_stored_match_is_legal_pdn(command: Command, tmp_path: Path, stored: Path) -> None:
    shutil.copy(stored, tmp_path)
    (checked,) = json.loads(command(f"pdn {stored.name} --json").stdout)["files"]
    assert (checked["games"], checked["legal"]) == (4, 4)


@pytest.mark.parametrize("stored", RESUMABLE, ids=name)
def test_a_stored_match_goes_on(command: Command, tmp_path: Path, stored: Path) -> None:
    shutil.copytree(stored.parents[1] / "runs", tmp_path / "runs")
    whole = stored.read_bytes()
    # Cut the file in the middle of its last game, as a kill would.
    (tmp_path / stored.name).write_bytes(whole[:-20])
    match = json.loads(stored.with_name("commands.json").read_text())[stored.name]
    result = json.loads(command(f"{match} --pdn {stored.name} --resume --json").stdout)
    assert (result["resumed"], result["games"]) == (3, 4)
    assert (tmp_path / stored.name).read_bytes().startswith(whole[: whole.rindex(b"[Event ")])
