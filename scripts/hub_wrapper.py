"""Enough of the Hub protocol to enter an engine in a match.

A search runs to its limit: there is no pondering, and `stop` and `ping` wait for it to end.
"""

import os
import shlex
import sys
from dataclasses import dataclass
from typing import Protocol, TextIO


@dataclass(frozen=True)
class Level:
    """The limits of a search. The first one reached ends it."""

    seconds: float | None = None
    depth: int | None = None
    nodes: int | None = None


class Engine(Protocol):
    """What a wrapper supplies."""

    def new_game(self) -> None:
        """Forgets earlier searches."""

    def best_move(self, position: str, moves: list[str], level: Level) -> str:
        """The move after `moves` from `position`, all in Hub's notation, or a ValueError."""


def take_standard_output() -> TextIO:
    """Keeps standard output for the protocol: whatever an engine prints goes to standard error."""
    protocol = os.fdopen(os.dup(sys.stdout.fileno()), "w", buffering=1)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    return protocol


def fen(position: str) -> str:
    """A Hub position as a FEN."""

    def squares(man: str) -> str:
        pieces = enumerate(position[1:], start=1)
        return ",".join("K" * p.isupper() + str(square) for square, p in pieces if p.lower() == man)

    return f"{position[0]}:W{squares('w')}:B{squares('b')}"


def read_level(pairs: dict[str, str]) -> Level:
    """The limits of a `level` line."""
    level = Level(
        seconds=float(pairs["move-time"]) if "move-time" in pairs else None,
        depth=int(pairs["depth"]) if "depth" in pairs else None,
        nodes=int(pairs["nodes"]) if "nodes" in pairs else None,
    )
    if level == Level():
        raise ValueError("give a level with move-time, depth or nodes")
    return level


def answer_go(engine: Engine, pos: dict[str, str], level: dict[str, str]) -> str:
    """The lines that answer a `go`, after these `pos` and `level` lines."""
    try:
        if not pos.get("pos"):
            raise ValueError("there is no position")
        moves = pos.get("moves", "").split()
        return f"done move={engine.best_move(pos['pos'], moves, read_level(level))}"
    except ValueError as error:
        message = str(error).replace('"', "'")
        return f'error message="{message}"\ndone'


def serve(engine: Engine, name: str, version: str, output: TextIO) -> None:
    """Answers commands until `quit` or the end of the input."""
    replies = {"hub": f"id name={name} version={version}\nwait", "init": "ready", "ping": "pong"}
    latest = {"pos": {}, "level": {"move-time": "1"}}
    for line in sys.stdin:
        command, *fields = shlex.split(line) or [""]
        if command == "quit":
            return
        if command in replies:
            print(replies[command], file=output)
        elif command in latest:
            latest[command] = dict(field.partition("=")[::2] for field in fields)
        elif command == "new-game":
            engine.new_game()
        elif command == "go":
            print(answer_go(engine, latest["pos"], latest["level"]), file=output)
