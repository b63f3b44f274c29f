#!/usr/bin/env python3
"""The `samuel` engine for English checkers, as a Hub engine: endgame tables on, book off."""

import ctypes
import importlib.metadata
import sys
from pathlib import Path

from samuel import engine

import hub_wrapper

# The engine's level that takes a depth and a time, and the limits of its strongest level.
CUSTOM_LEVEL = 3
MAX_DEPTH = 52
MAX_SECONDS = 24 * 60 * 60

# The engine's board is a list of cells: each row backwards, with a gap after every second row. A
# cell holds the bit of a colour, with one more for a king.
CELLS = {n: 5 + ((n - 1) ^ 3) + (n + 3) // 8 for n in range(1, 33)}
SQUARES = {cell: square for square, cell in CELLS.items()}
DIAGONALS = (-5, -4, 4, 5)
COLOURS = {"B": 1, "W": 2}
KING = 4

# The engine looks for repetitions in tables of 2048 plies, which its search also writes to.
MAX_HISTORY_PLIES = 1000


def play(position: str, move: str) -> str:
    """The Hub position after a legal Hub move."""
    start, end, *captured = map(int, move.replace("x", "-").split("-"))
    squares = ["W" if position[0] == "B" else "B", *position[1:]]
    piece = squares[start]
    for square in [start, *captured]:
        squares[square] = "e"
    crowns = end <= 4 if piece == "w" else end >= 29
    squares[end] = piece.upper() if crowns else piece
    return "".join(squares)


def set_up(position: str, moves: list[str]) -> tuple[str, list[int]]:
    """Gives the engine a game, and returns the side to move and the engine's board.

    The king moves since the last capture or man's move are played on the engine's own board, so
    that it sees repetitions coming as it does in its own program.
    """
    settled = position
    king_moves: list[list[int]] = []
    for move in moves:
        squares = [int(square) for square in move.replace("x", "-").split("-")]
        can_be_undone = len(squares) == 2 and position[squares[0]].isupper()
        position = play(position, move)
        if can_be_undone and len(king_moves) < MAX_HISTORY_PLIES:
            king_moves.append(squares)
        else:
            settled, king_moves = position, []
    board = engine.setposfromFEN(hub_wrapper.fen(settled) + ".")
    for start, end in king_moves:
        board = engine.hmove(CELLS[start], CELLS[end])
    return position[0], board


def finish_capture(board: list[int], cell: int, opponent: int) -> None:
    """Jumps on with the king in `cell` for as long as it can.

    The engine thinks that the square a king has left is still taken, so it stops short of closing
    a ring, which would forfeit the game.
    """
    for step in DIAGONALS:
        over, landing = cell + step, cell + 2 * step
        if over in SQUARES and landing in SQUARES and board[over] & opponent and not board[landing]:
            board[landing], board[over], board[cell] = board[cell], 0, 0
            finish_capture(board, landing, opponent)
            return


def move_between(before: list[int], after: list[int], colour: int) -> str:
    """The Hub move that `colour` made."""

    def only_in(board: list[int], other: list[int], owner: int) -> list[int]:
        return [cell for cell in SQUARES if board[cell] & owner and not other[cell] & owner]

    opponent = 3 - colour
    left = only_in(before, after, colour)
    if not left:
        raise ValueError("there is no legal move")
    if before[left[0]] & KING and only_in(before, after, opponent):
        finish_capture(after, only_in(after, before, colour)[0], opponent)
    reached = only_in(after, before, colour) or left
    captured = only_in(before, after, opponent)
    return ("x" if captured else "-").join(str(SQUARES[c]) for c in left + reached + captured)


class Samuel:
    """The engine. Its state is global, so a process can have only one."""

    def __init__(self) -> None:
        data = Path(sys.prefix, "share", "samuel", "data")
        no_book = ""
        engine.init(no_book, *(str(data / f"{pieces}pc.cdb") for pieces in (2, 3, 4)))
        library = ctypes.CDLL(engine.__file__)
        if not ctypes.c_int.in_dll(library, "g_bDatabases").value:
            sys.exit(f"samuel's endgame tables are not in {data}: install it in a venv")
        # `setlevel` takes whole seconds only.
        self.seconds = ctypes.c_float.in_dll(library, "fMaxSeconds")

    def new_game(self) -> None:
        engine.newgame()

    def best_move(self, position: str, moves: list[str], level: hub_wrapper.Level) -> str:
        if level.nodes is not None:
            raise ValueError("samuel has no limit of nodes: give a time or a depth")
        if len(position) != 1 + len(CELLS):
            raise ValueError("samuel plays English checkers, on 32 squares")
        to_move, before = set_up(position, moves)
        engine.setlevel(CUSTOM_LEVEL, min(level.depth or MAX_DEPTH, MAX_DEPTH), MAX_SECONDS)
        if level.seconds is not None:
            self.seconds.value = level.seconds
        colour = COLOURS[to_move]
        engine.setcomputercolour(colour)
        return move_between(before, engine.cmove(str(colour)), colour)


if __name__ == "__main__":
    output = hub_wrapper.take_standard_output()
    hub_wrapper.serve(Samuel(), "samuel", importlib.metadata.version("samuel"), output)
