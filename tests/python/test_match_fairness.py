"""`crownhead.match` weighs its games and shares its time as `crownhead eval` does."""

import logging

import pytest

import crownhead


def test_a_repeated_game_shows_nothing(caplog: pytest.LogCaptureFixture) -> None:
    player = "english,nodes=50"
    result = crownhead.match(player, player, openings="start", games=20)
    assert (result["distinct_games"], result["score_low"], result["score_high"]) == (1, 0, 1)
    assert result["unfinished"] == 0
    assert "A repeat shows nothing" in caplog.text


def test_a_model_takes_its_opponents_time(caplog: pytest.LogCaptureFixture) -> None:
    caplog.set_level(logging.INFO, logger="crownhead")
    crownhead.match(crownhead.Model.load("tic-tac-toe"), "alphabeta,time=2ms", games=2)
    assert "`tic-tac-toe` has no limit of its own, so it plays with time=0.002s" in caplog.text
