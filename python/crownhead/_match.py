"""Matches, with error bars."""

import json
import os
from collections.abc import Callable
from typing import Any

from . import _native
from ._arguments import Name, checked_int, thread_count
from ._model import Model
from ._native import Board

Agent = Callable[[Board], str]
Player = Name | Model | Agent

MAX_GAMES = 200_000


def match(
    first: Player,
    second: Player,
    *,
    game: Name | None = None,
    games: int | None = None,
    openings: Name | None = None,
    plies: int | None = None,
    seed: int = 1,
    threads: int | None = None,
) -> dict[str, Any]:
    """Plays a match, and returns the first player's result as `crownhead eval --json` does.

    A player is a Model, a text as for `eval` such as "runs/a,sims=100" or "alphabeta,depth=6", or
    a function that is given a board and returns a move. A function is called on this thread, for
    one game after another, and what it raises ends the match.

    `game` is by default a model's game, or else "english". `games` is by default 200, or two for
    each opening of a file. `openings` is such a file, or "start"; by default they are generated.
    `plies` cuts each game of the file to that many plies, to make its opening.
    """
    if plies is not None and openings is None:
        raise ValueError("plies cuts the games of a file: give that file as openings")
    request = {
        "game": game,
        "games": None if games is None else checked_int("games", games, 1, MAX_GAMES),
        "openings": openings,
        "plies": None if plies is None else checked_int("plies", plies, 1, 2**16 - 1),
        "seed": checked_int("seed", seed, 0, 2**64 - 1),
        "threads": thread_count(threads),
    }
    entries = [_native_player(first), _native_player(second)]
    players = [player for player, _ in entries]
    names = [name for _, name in entries]
    if names[0] == names[1]:
        names = [f"{names[0]} #1", f"{names[1]} #2"]
    return dict(json.loads(_native.play_match(players, names, request)))


def _native_player(player: Player) -> tuple[str | _native.Model | Agent, str]:
    """The player as the compiled part takes it, and its name."""
    if isinstance(player, Model):
        return player._network, player._name
    if isinstance(player, str | os.PathLike):
        return os.fspath(player), os.fspath(player)
    if callable(player):
        return player, getattr(player, "__name__", type(player).__name__)
    raise TypeError(f"a player is a text, a path, a Model or a function, not {player!r}")
