"""A turn as a series of numbered actions, each of them one step or jump."""

from itertools import pairwise
from typing import NamedTuple

from ._native import Board


class Route(NamedTuple):
    """One way of making a move. Squares are indices into `Board.squares`."""

    move: str
    actions: list[int]
    squares: list[int]
    captured: list[int]


class Turn:
    """The mover's turn, as far as it has been taken."""

    def __init__(self, board: Board, square_count: int) -> None:
        self._square_count = square_count
        self._stop = square_count * square_count
        self._taken = 0
        self._routes = [
            Route(move, self._actions_over(squares), squares, captured)
            for move, squares, captured in board._routes()
        ]

    def _actions_over(self, squares: list[int]) -> list[int]:
        steps = [(squares[0], squares[0])] if len(squares) == 1 else pairwise(squares)
        return [*(self._square_count * start + end for start, end in steps), self._stop]

    def legal_actions(self) -> list[int]:
        return sorted({route.actions[self._taken] for route in self._routes})

    def take(self, action: int) -> str | None:
        """Takes a legal action, and returns the move if that completes it."""
        self._routes = [route for route in self._routes if route.actions[self._taken] == action]
        self._taken += 1
        is_complete = action == self._stop or self.legal_actions() == [self._stop]
        return self._routes[0].move if is_complete else None

    def visited(self) -> list[int]:
        """The squares that the jumping piece has stood on, if a multi-jump is under way."""
        return self._routes[0].squares[: self._taken + 1] if self._taken else []

    def captured(self) -> list[int]:
        """The squares of the pieces that have been jumped so far in this turn."""
        return self._routes[0].captured[: self._taken] if self._taken else []
