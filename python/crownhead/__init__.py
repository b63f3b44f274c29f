"""Self-play training, boards and models for the games played on a checkerboard.

    board = crownhead.Board("english")
    board.push("11-15")
    crownhead.Model.load("english").search(board, time=0.1)

Wrong input raises ValueError, and a failure RuntimeError. Long calls release the GIL, and Ctrl-C
interrupts them.
"""

from typing import TYPE_CHECKING

from . import _native
from ._arguments import Name
from ._match import match
from ._model import Model
from ._native import Board, IllegalMoveError
from ._training import samples, train

if TYPE_CHECKING:
    from ._environment import Environment

__all__ = ["Board", "IllegalMoveError", "Model", "env", "match", "samples", "train"]
__version__ = _native.VERSION


def env(game: Name = "english", *, render_mode: str | None = None) -> "Environment":
    """A PettingZoo AEC environment for a game's name or a config, with action masks.

    The agents are "black" and "white". With n squares, counted as in `Board.squares`, action
    `n * a + b` steps or jumps from a to b, `n * a + a` places a man on a, and `n * n` passes or
    ends a series of jumps that could go on. A multi-jump is several actions of one agent.
    `render_mode` is "ansi" or "human".
    """
    # PettingZoo is slow to import, and most programs do without it.
    from ._environment import Environment

    return Environment(game, render_mode)
