#!/usr/bin/env python3
"""Replays Crownhead's random games in pydraughts, and compares every list of moves and each end.

    pydraughts_rules.py EXAMPLE COUNT [GAME]...

EXAMPLE is the program that `cargo build -p crownhead-rules --example random_games` makes. It fails
at a difference that docs/games.md does not name.
"""

import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from typing import Any

from draughts.core.game import BLACK, WHITE, Game

# pydraughts' name for each game, and the board's size.
VARIANTS = {
    "english": ("english", 8),
    "international": ("standard", 10),
    "international-giveaway": ("antidraughts", 10),
    "breakthrough": ("breakthrough", 10),
    "frisian": ("frisian", 10),
    "frysk": ("frysk!", 10),
    "russian": ("russian", 8),
    "brazilian": ("brazilian", 8),
    "italian": ("italian", 8),
    "turkish": ("turkish", 8),
}
SAME = "the same end"

Move = tuple[int, int, frozenset[int]]


class QuickGame(Game):  # type: ignore[misc]
    def get_moves(self) -> Any:
        """Saves time: pydraughts copies the game to see if a move goes on, which no step does."""
        if self.board.get_possible_capture_moves(self._not_added_capture):
            return super().get_moves()
        steps = self.get_possible_moves()
        return [[step] for step in steps], [[None] for _ in steps]


def number(game: str, square: str) -> int:
    """Inside pydraughts, the side that opens is White and sits at the bottom."""
    last = VARIANTS[game][1] - 1
    file, rank = ord(square[0]) - ord("a"), int(square[1:]) - 1
    if game == "english":
        file = last - file
        rank = last - rank
    index = (last - rank) * (last + 1) + file
    return (index if game == "turkish" else index // 2) + 1


def our_move(game: str, text: str) -> Move:
    start, end, *victims = (number(game, square) for square in text.split(","))
    return start, end, frozenset(victims)


def their_moves(board: Game) -> dict[Move, Any]:
    return {
        (jumps[0][0], jumps[-1][1], frozenset(filter(None, victims))): jumps
        for jumps, victims in zip(*board.legal_moves(), strict=True)
    }


def leaps(board: Game, move: Move) -> bool:
    """Whether a Turkish king passes over a piece without taking it, as pydraughts lets it."""
    low, high = sorted(move[:2])
    step = 8 if high - low >= 8 else 1
    filled = board.board.searcher.filled_positions
    return not move[2] and any(square in filled for square in range(low + step, high, step))


def their_result(game: str, board: Game) -> str | None:
    first, second = ("Black", "White") if game == "english" else ("White", "Black")
    results = {WHITE: f"{first} wins", BLACK: f"{second} wins", 0: "a draw"}
    return results.get(board.get_winner())


def named_difference(game: str, board: Game, is_ours_first: bool) -> str | None:
    """Why one program draws where the other plays on."""
    pieces = board.board.searcher.uncaptured_pieces
    sides = [[piece for piece in pieces if piece.player == side] for side in (WHITE, BLACK)]
    both_have_kings = all(any(piece.king for piece in side) for side in sides)
    is_lone_king = both_have_kings and min(map(len, sides)) == 1
    if game == "turkish" and is_ours_first and len(pieces) == 2:
        return "one piece each, drawn at once"
    if game == "turkish" and is_ours_first and board.moves_since_last_capture >= 100:
        return "100 plies without progress"
    if game in ("frisian", "frysk") and is_ours_first and board.is_threefold():
        return "a third repetition"
    if game in ("frisian", "frysk") and is_ours_first and board.moves_since_last_capture >= 100:
        return "100 plies without progress"
    if game == "international" and is_ours_first and is_lone_king and len(pieces) <= 4:
        return "a lone king's count, which a man's move does not restart"
    if game in ("russian", "brazilian") and is_lone_king:
        return "a lone king's count, from when the ending arose"
    if (
        game in ("russian", "brazilian")
        and both_have_kings
        and board.moves_since_last_capture >= 60
    ):
        return "4 to 7 pieces, counted on the whole board"
    return None


def compare(game: str, plies: list[list[str]], result: str) -> str:
    """How the ends compare. The moves are compared to our end, even if pydraughts' comes first."""
    board = QuickGame(VARIANTS[game][0])
    verdict = None
    for names in plies:
        if verdict is None and board.is_draw():
            verdict = named_difference(game, board, is_ours_first=False)
            if verdict is None:
                sys.exit(f"{game}: only pydraughts draws in {board.get_li_fen()}")
        ours = [our_move(game, name) for name in names]
        theirs = their_moves(board)
        if game == "turkish":
            theirs = {move: jumps for move, jumps in theirs.items() if not leaps(board, move)}
        if set(ours) != set(theirs):
            sys.exit(f"{game}: in {board.get_li_fen()} only one has {set(ours) ^ set(theirs)}")
        board.push(theirs[ours[0]])
    their_end = their_result(game, board)
    if their_end is None and result == "a draw":
        verdict = verdict or named_difference(game, board, is_ours_first=True)
    elif their_end == result:
        verdict = verdict or SAME
    else:
        verdict = None
    return verdict or sys.exit(f"{game}: {result} or {their_end} in {board.get_li_fen()}")


def random_games(example: str, game: str, count: int) -> Iterator[tuple[list[list[str]], str]]:
    plies: list[list[str]] = []
    for line in subprocess.check_output([example, game, str(count)], text=True).splitlines():
        if line.startswith("= "):
            yield plies, line.removeprefix("= ")
            plies = []
        else:
            plies.append(line.split())


def ends(example: str, game: str, count: int) -> Counter[str]:
    return Counter(compare(game, *played) for played in random_games(example, game, count))


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    example, count, *games = sys.argv[1:]
    for game in games or VARIANTS:
        print(game, dict(ends(example, game, int(count))), flush=True)


if __name__ == "__main__":
    main()
