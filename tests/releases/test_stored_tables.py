"""The endgame tables that a release solved are used as they are."""

import json
import shutil
from pathlib import Path

import pytest

from conftest import FIXTURES, Command


@pytest.mark.parametrize(
    "stored", sorted(FIXTURES.glob("releases/*/cache")), ids=lambda path: path.parent.name
)
def test_stored_tables_give_exact_values(
    command: Command, tmp_path: Path, monkeypatch: pytest.MonkeyPatch, stored: Path
) -> None:
    def best_move() -> tuple[object, object]:
        analyze = "analyze english,nodes=1 --fen W:WK19:BK1 --lines 1 --json"
        (best,) = json.loads(command(analyze).stdout)["moves"]
        return best["exact"], best["draw"] == 1

    assert best_move() == (None, False)
    monkeypatch.setenv("CROWNHEAD_CACHE", str(shutil.copytree(stored, tmp_path / "cache")))
    assert best_move() == ("draw", True)
