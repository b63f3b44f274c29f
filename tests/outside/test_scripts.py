"""The scripts that bring outside engines into a match."""

import json
import subprocess
import sys

import draughts
from draughts.ballots import Ballots

from conftest import ROOT


def test_the_ballots_are_legal_and_reach_the_listed_positions(crownhead, tmp_path):
    path = tmp_path / "ballots.pdn"
    path.write_bytes(subprocess.check_output([sys.executable, ROOT / "scripts" / "ballots.py"]))
    checked = json.loads(subprocess.check_output([crownhead, "pdn", path, "--json"]))["files"][0]
    assert (checked["games"], checked["legal"]) == (157, 157)

    listed = Ballots("english")
    lines = [line.split() for line in path.read_text().splitlines() if line.startswith("1.")]
    for (_, first, second, _, third, _), key in zip(lines, listed.keys, strict=True):
        command = [crownhead, "moves", "english", first, second, third, "--json"]
        reached = json.loads(subprocess.check_output(command))["fen"]
        assert draughts.Board("english", reached).fen == listed.positions[key]
