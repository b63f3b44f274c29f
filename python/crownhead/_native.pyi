from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import ClassVar, Literal, Self, final

_Name = str | PathLike[str]
_Listener = Callable[[str, str], None]

__all__ = [
    "VERSION",
    "Board",
    "IllegalMoveError",
    "Model",
    "export_samples",
    "play_match",
    "restore_board",
    "run_player",
    "run_trainer",
    "train",
]

VERSION: str

class IllegalMoveError(ValueError):
    """The text names no legal move, or more than one."""

@final
class Board:
    """A game in progress: a position, and the moves that led to it.

    `game` is a game's name, a config's path, or a model or a run for its rules. `fen` is the
    position to start from. Two boards are equal if their rules and their positions are.
    """

    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __new__(cls, game: _Name = "english", fen: str | None = None) -> Self: ...
    @property
    def game(self) -> str:
        """The game's name."""
    @property
    def fen(self) -> str:
        """The position as a FEN."""
    @property
    def to_move(self) -> Literal["black", "white"]:
        """The side whose turn it is."""
    @property
    def result(self) -> Literal["black", "white", "draw"] | None:
        """The winner, or "draw", or None while the game goes on."""
    @property
    def legal_moves(self) -> list[str]:
        """The names of the legal moves, and none once the game is over."""
    @property
    def move_stack(self) -> list[str]:
        """The moves that have been played, in order."""
    @property
    def squares(self) -> dict[str, tuple[int, int]]:
        """Each played square's name, with its file and its rank, from 0 at the bottom left."""
    def piece_map(self) -> dict[str, str]:
        """The piece on each square that has one: "b" or "w" for a man, "B" or "W" for a king."""
    def is_game_over(self) -> bool:
        """Whether the game has ended, by any rule."""
    def push(self, move: str) -> None:
        """Plays a move, such as "11-15". Raises IllegalMoveError if it is not legal."""
    def pop(self) -> str:
        """Takes back the last move, and returns it. Raises IndexError if there is none."""
    def copy(self) -> Board:
        """An independent copy of the board, with the same moves."""
    def _starting_from(self, fen: str | None) -> Board: ...
    def _routes(self) -> list[tuple[str, list[int], list[int]]]: ...
    def _repr_svg_(self) -> str: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __copy__(self) -> Board: ...
    def __deepcopy__(self, _memo: object) -> Board: ...

@final
class Model:
    def __new__(cls, name: _Name) -> Self: ...
    @staticmethod
    def from_bytes(file: bytes) -> Model: ...
    def to_bytes(self) -> bytes: ...
    @property
    def game(self) -> str: ...
    def evaluate(self, boards: list[Board]) -> tuple[bytearray, list[dict[str, float]]]: ...
    def search(self, board: Board, options: str, lines: int, has_tables: bool) -> str: ...

def restore_board(rules: str, start: str, moves: list[str]) -> Board: ...
def play_match(
    players: Sequence[str | Model | Callable[[Board], str]],
    names: Sequence[str],
    request: Mapping[str, object],
) -> str: ...
def train(request: Mapping[str, object], listener: _Listener) -> tuple[Path, str]: ...
def export_samples(run: _Name, out: _Name, listener: _Listener) -> int: ...
def run_trainer(words: list[str]) -> int: ...
def run_player(words: list[str]) -> int: ...
