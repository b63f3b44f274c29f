"""Turns a command of the manual into one that the debug build finishes in a moment."""

import re

PLACEHOLDERS = {
    "CHANGE": "learner.uses=2",
    "DEPTH": "3",
    "FEN": "B:W21-32:B1-12",
    "GAME": "english",
    "MODEL": "english",
    "MOVE": "11-15",
    "N": "2",
    "PLAYER": "english",
    "RUN": "runs/english",
}
FILES = {"init": "mine.toml", "pdn": "game.pdn"}
"""What FILE stands for in the commands that read it. The others write a new one."""

BUILT = {
    r"cargo run --release -p crownhead-play --(?= )": "crownhead-play",
    r"cargo run --release --example (\w+) --": r"\1",
    r"\./(crownhead\S*)": r"\1",
}
"""The programs that `cargo run` would build, or that a release's archive has."""

QUICK_SETTINGS = [
    "run.round_samples=100",
    "search.simulations=4",
    "progress.games=0",
    "progress.final_games=0",
]
QUICK_TRAINING = " ".join(f"--set {setting}" for setting in QUICK_SETTINGS)

SMALLER = {
    r"--time \S+": "--time 100ms",
    r"--games \d+": "--games 2",
    r"--seeds \d+": "--seeds 2",
    r"--runs \d+": "--runs 10",
    r"--match-games \d+": "",
    r"--pieces \d+": "--pieces 3",
    r"--endgames \d+": "--endgames 2",
    r",time=[\d.]+m?s": ",time=10ms",
    r"(?<!\d)(,clock=\d+m)\b(?=.* dxp,)": r"\1,nodes=50",
    r"run\.time=\w+": " ".join(["run.games=2", *QUICK_SETTINGS]),
}
ADDED = {
    r"\S+ (train|compare) (?!.*--(time|games) )": "--games 2",
    r"\S+ (train|compare) ": QUICK_TRAINING,
    r"\S+ compare ": "--match-games 8",
    r"\S+ compare (?!.*--player )": "--player nodes=50",
    r"\S+ tune (?!.*--(time|games) )": "--games 2",
    r"\S+ eval (?!.*--(games|endgames) )": "--games 2",
    r"\S+ eval (?!.*--pieces ).*--endgames ": "--pieces 3",
    r"\S+ dxp (?!.*--time )": "--time 1ms",
    r"\S+ web ": "--port 0 --no-open",
}
"""Options for the commands that match, whose defaults would take long or open a browser."""


def runnable(command: str, default_program: str) -> str:
    """The command with a built program, and with values for its placeholders.

    `default_program` is the one that `cargo run` means on this page.
    """
    for pattern, program in [*BUILT.items(), ("cargo run --release --(?= )", default_program)]:
        command = re.sub(f"^{pattern}", program, command)
    values = PLACEHOLDERS | {"FILE": FILES.get([*command.split(), ""][1], "written")}
    command = re.sub(r"[][]|\.\.\.", "", command)
    return re.sub(r"\b[A-Z]+\b", lambda word: values.get(word[0], word[0]), command)


def shrunk(command: str) -> str:
    for pattern, smaller in SMALLER.items():
        command = re.sub(pattern, smaller, command)
    added = [options for pattern, options in ADDED.items() if re.match(pattern, command + " ")]
    return " ".join([command, *added])
