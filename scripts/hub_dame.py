#!/usr/bin/env python3
"""The `dame-rs` engine for International draughts, as a Hub engine.

Its own `dame hub` gives no move in a position that it counts as drawn, and would forfeit a game
wherever its count runs out before the referee's.
"""

import dame

import hub_wrapper


class Dame:
    """The engine with its default hash table and no book."""

    def __init__(self) -> None:
        self.engine = dame.Engine()

    def new_game(self) -> None:
        self.engine.clear()

    def best_move(self, position: str, moves: list[str], level: hub_wrapper.Level) -> str:
        board = dame.Board(hub_wrapper.fen(position))
        for move in moves:
            board.push(move)
            if board.is_game_over():
                board = dame.Board(board.fen())
        found = self.engine.search(board, time=level.seconds, depth=level.depth, nodes=level.nodes)
        if found.best_move is None:
            raise ValueError("there is no legal move")
        return str(found.best_move.hub())


if __name__ == "__main__":
    output = hub_wrapper.take_standard_output()
    hub_wrapper.serve(Dame(), "dame-rs", dame.__version__, output)
