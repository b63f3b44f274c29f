"""A sparse network of English checkers in NumPy. It follows docs/formats.md and nothing else."""

import json
import re
import zlib

import numpy as np
from safetensors import safe_open

SQUARES = 32
# Each square's file and rank, counted from the far left as the mover sees the board.
COORDINATES = [(file, rank) for rank in range(8) for file in range(8) if (file + rank) % 2 == 1]
DIRECTIONS = [(-1, -1), (1, -1), (-1, 1), (1, 1)]
LANDING, CAPTURER, VICTIM = 4, 5, 6


class Network:
    def __init__(self, path):
        with safe_open(path, framework="numpy") as file:
            description = json.loads(file.metadata()["crownhead"])
            names = file.keys()
            self.weights = {name: file.get_tensor(name) for name in names}
        self.windows = description.get("windows", [])
        if description.get("form") == "small":
            for name, stream in self.weights.items():
                self.weights[name] = unpack(stream, column_count(name, description))

    def evaluate(self, fen, quiet_plies, moves):
        """The mover's chances of a win, a draw and a loss, and each move's probability."""
        weights = self.weights
        inputs = encode(fen, quiet_plies)
        hidden = np.clip(np.append(inputs, 1) @ weights["hidden"], 0, 1)
        head = np.maximum(hidden @ weights["head"] + self.head_bias(inputs), 0)
        value = softmax(head @ weights["value"] + weights["value_bias"][0])
        rows = hidden[: len(weights["policy"])] @ weights["policy"]
        logits = [rows[policy_rows(fen[0], move, moves[move])].sum() for move in moves]
        return value, dict(zip(moves, softmax(logits), strict=True))

    def head_bias(self, inputs):
        bias = self.weights["head_bias"][0]
        table_start = 0
        for window in self.windows:
            digits = [inputs[first] + 2 * inputs[second] for first, second in window]
            pattern = sum(digit * 3**power for power, digit in enumerate(digits))
            bias = bias + self.weights["patterns"][table_start + pattern]
            table_start += 3 ** len(window)
        return bias


def column_count(name, description):
    if name.startswith("value"):
        return 3
    if name == "policy":
        return description["layout"]["policy_rows"]
    return description["widths"]["hidden" if name == "hidden" else "head"]


def unpack(stream, columns):
    data = zlib.decompress(stream.tobytes())
    steps = np.frombuffer(data, "<f4", count=columns)
    low, high = np.frombuffer(data, np.uint8, offset=steps.nbytes).reshape(2, -1, columns)
    numbers = low + 256 * high.view(np.int8).astype(int)  # signed
    return (numbers - 128) * steps


def encode(fen, quiet_plies):
    mover = fen[0]
    opponent = "B" if mover == "W" else "W"
    own_men, own_kings = pieces(fen, mover)
    other_men, other_kings = pieces(fen, opponent)
    own = own_men | own_kings
    other = other_men | other_kings
    mover_can_jump = can_jump(own_men, own_kings, other, forward=-1)
    opponent_can_jump = can_jump(other_men, other_kings, own, forward=1)
    planes = [own_men, other_men, own_kings, other_kings]
    squares = [square in plane for plane in planes for square in COORDINATES]
    groups = [
        one_of(9, max(len(own) - len(other) + 4, 0)),
        one_of(13, 12 * len(own | other) // 24),
        one_of(4, len(own_kings)),
        one_of(4, len(other_kings)),
        one_of(8, 8 * quiet_plies // 80),
        one_of(4, 2 * mover_can_jump + opponent_can_jump),
        one_of(2, sum(rank in (7, 5, 3, 1) for _, rank in own | other) % 2),
    ]
    return np.concatenate([squares, *groups])


def pieces(fen, side):
    listed = next(part for part in fen.split(":")[1:] if part.startswith(side))
    men = {locate(fen[0], number) for number in re.findall(r"[BW,](\d+)", listed)}
    kings = {locate(fen[0], number) for number in re.findall(r"K(\d+)", listed)}
    return men, kings


def can_jump(men, kings, enemies, forward):
    empty = set(COORDINATES) - men - kings - enemies
    return any(
        (file + east, rank + south) in enemies and (file + 2 * east, rank + 2 * south) in empty
        for file, rank in men | kings
        for east, south in DIRECTIONS
        if south == forward or (file, rank) in kings
    )


def policy_rows(mover, move, victims):
    path = [locate(mover, number) for number in re.split("[-x]", move)]
    start, end = path[0], path[-1]
    if not victims:
        direction = DIRECTIONS.index((end[0] - start[0], end[1] - start[1]))
        return [policy_row(direction, start)]
    victim_rows = [policy_row(VICTIM, locate(mover, number)) for number in victims]
    return [policy_row(CAPTURER, start), policy_row(LANDING, end), *victim_rows]


def policy_row(plane, square):
    return plane * SQUARES + COORDINATES.index(square)


def locate(mover, number):
    return COORDINATES[int(number) - 1 if mover == "W" else SQUARES - int(number)]


def one_of(size, number):
    return np.eye(size, dtype=int)[min(number, size - 1)]


def softmax(logits):
    powers = np.exp(logits - np.max(logits))
    return powers / powers.sum()
