"""A match from a file of openings."""

from pathlib import Path

import pytest

import crownhead

WHOLE_GAME = Path(__file__).parents[1] / "cases" / "whole-game.pdn"


def test_whole_games_are_openings_only_when_they_are_cut() -> None:
    with pytest.raises(ValueError, match="plies=N"):
        crownhead.match("random", "random", openings=WHOLE_GAME)
    result = crownhead.match("random", "random", openings=WHOLE_GAME, plies=4)
    assert (result["openings"], result["games"]) == (1, 2)
