"""Lists a command line for each command, flag and value that the two programs take.

Each ends in `--help`, which is reached only if all before it is accepted. So a flag that is later
hidden, or becomes an alias, still counts.
"""

import re
import shlex
from collections.abc import Iterator

from interface import Programs

UNLISTED = ["crownhead-play --touch-and-move"]
"""What the help does not show."""

VALUES = {
    "--clock": ["tournament", "30s", "2m,grace=10s", "5m+3s", "40/1h"],
    "--connect": ["127.0.0.1:27531"],
    "--device": ["cpu", "gpu"],
    "--encoding": ["utf-8", "windows-1251", "koi8-r", "iso-8859-2"],
    "--grace": ["5m"],
    "--host": ["127.0.0.1"],
    "--level": [*"123456", "beginner", "novice", "casual", "club", "expert", "master"],
    "--search": ["mcts", "alphabeta", "policy"],
    "--sprt": ["0,10", "-5,5"],
    "--time": ["500ms", "2s"],
    "--try": ["learner.lambda=1"],
    "crownhead-play dxp --clock": ["2m", "75/1m"],
}
"""The values of flags whose help has no list of them. Any other flag is given a 2."""


def command_lines(programs: Programs) -> list[str]:
    lines = [*under(programs, "crownhead"), *under(programs, "crownhead-play"), *UNLISTED]
    return [f"{line} --help" for line in lines if not line.endswith("--help")]


def under(programs: Programs, command: str) -> Iterator[str]:
    yield command
    text = programs.output(f"{command} -h")
    entries = re.finditer(r"^ +(?:(-\w), )?(--[\w-]+)( <)?(.*(?:\n {10,}.*)*)", text, re.MULTILINE)
    for short, flag, takes_value, words in (entry.groups() for entry in entries):
        listed = re.search(r"\[possible values: (.*?)\]", " ".join(words.split()))
        unlisted = VALUES.get(f"{command} {flag}") or VALUES.get(flag, ["2"])
        values = listed[1].split(", ") if listed else unlisted
        for name in filter(None, [flag, short]):
            for ending in [f"={shlex.quote(it)}" for it in values] if takes_value else [""]:
                yield f"{command} {name}{ending}"
    commands = text.partition("\nCommands:\n")[2].partition("\n\n")[0]
    for name in re.findall(r"^  (\S+)", commands, re.MULTILINE):
        if name != "help":
            yield from under(programs, f"{command} {name}")
