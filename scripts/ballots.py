#!/usr/bin/env python3
"""Prints the standard three-move ballots of English checkers as PDN, from pydraughts' list."""

import argparse
import importlib.resources
import json


def spell(move: str) -> str:
    """The move in PDN. pydraughts' list writes `09-13`, with a hyphen even for a capture."""
    start, end = map(int, move.split("-"))
    longest_step = 5
    return f"{start}{'x' if abs(start - end) > longest_step else '-'}{end}"


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    listing = importlib.resources.files("draughts") / "ballot_files" / "3move_english.json"
    for ballot in json.loads(listing.read_text())["standard"]:
        number, *moves = ballot.split()
        first, second, third = map(spell, moves)
        print(f'[Event "Ballot {int(number)}"]\n[GameType "21"]')
        print(f"1. {first} {second} 2. {third} *\n")


if __name__ == "__main__":
    main()
