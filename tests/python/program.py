"""The `crownhead` binary, which the package must agree with."""

import json
import subprocess

from conftest import binary

SMALL = {
    "network.hidden": 128,
    "run.round_samples": 500,
    "search.simulations": 8,
    "learner.batch_size": 64,
    "learner.slice_size": 32,
    "progress.games": 0,
    "progress.final_games": 0,
}


def output(*arguments):
    command = [binary("crownhead"), *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def answer(*arguments):
    return json.loads(output(*arguments, "--json"))


GAMES = [game["name"] for game in answer("games")["games"]]
