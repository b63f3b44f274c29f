"""A network, with and without its search."""

import json
import os
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import Name, checked_int
from ._native import Board

MAX_LINES = 65535


class Model:
    """A trained network. It never changes, so threads can share one. A pickle has its weights."""

    def __init__(self, name: Name) -> None:
        self._name = os.fspath(name)
        self._network = _native.Model(self._name)

    @classmethod
    def load(cls, name: Name) -> "Model":
        """The model in a file or a run's folder, or the one that is bundled for a game."""
        return cls(name)

    @property
    def game(self) -> str:
        """The name of the game that it plays."""
        return self._network.game

    def evaluate(
        self, boards: Iterable[Board]
    ) -> tuple[NDArray[np.float32], list[dict[str, float]]]:
        """Evaluates each board with the network alone, with no search.

        Returns the mover's chances of a win, a draw and a loss, as an array with a row for each
        board, and a dict of each legal move's probability. A game that is over has its result and
        no moves.
        """
        if isinstance(boards, Board):
            raise TypeError("evaluate takes a list of boards: write evaluate([board])")
        chances, policies = self._network.evaluate(list(boards))
        return np.frombuffer(chances, np.float32).reshape(-1, 3), policies

    def search(
        self,
        board: Board,
        *,
        time: float | str | None = None,
        sims: int | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        lines: int = 1,
        search: str | None = None,
        threads: int | None = None,
        tables: int | None = None,
    ) -> list[dict[str, Any]]:
        """The best moves in order, by one search, as `crownhead analyze --lines` gives them.

        Each is a dict with the move, its value from -1 to 1, its line and the network's prior.
        `time` is in seconds or as "100ms", and `search` is "mcts", "alphabeta" or "policy".
        `tables` asks for endgame tables of up to that many pieces. With no limit, the search takes
        400 simulations or 5,000 nodes.
        """
        if time is not None and not isinstance(time, str):
            time = f"{1000 * float(time):f}ms"
        options = {
            "time": time,
            "sims": sims,
            "nodes": nodes,
            "depth": depth,
            "search": search,
            "threads": threads,
            "tables": tables,
        }
        text = ",".join(f"{name}={value}" for name, value in options.items() if value is not None)
        count = checked_int("lines", lines, 1, MAX_LINES)
        found = self._network.search(board, text, count, has_tables=bool(tables))
        return list(json.loads(found))

    def __copy__(self) -> "Model":
        return self

    def __deepcopy__(self, _memo: object) -> "Model":
        return self

    def __reduce__(self) -> tuple[Callable[[str, bytes], "Model"], tuple[str, bytes]]:
        return restore_model, (self._name, self._network.to_bytes())

    def __repr__(self) -> str:
        return f"Model.load({self._name!r})"


def restore_model(name: str, file: bytes) -> Model:
    """Pickles call this, so its module, its name and its arguments are a stored format."""
    model = Model.__new__(Model)
    model._name = name
    model._network = _native.Model.from_bytes(file)
    return model
