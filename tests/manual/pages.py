"""Takes the commands and the code out of the manual's pages."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PAGES = ["README.md", *(f"docs/{page.name}" for page in sorted(ROOT.glob("docs/*.md")))]

BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.DOTALL | re.MULTILINE)
SPAN = re.compile(r"`([^`]+)`")
PROGRAM = re.compile(r"((\./)?crownhead(-play)?|cargo|npm|pip|rustup) \D|scripts/")
"""How a command begins when it stands in a sentence or a table."""


@dataclass(frozen=True)
class Example:
    """A command, with the output that a `console` block shows for it."""

    command: str
    output: str | None = None


def text(page: str) -> str:
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page: str, language: str) -> list[str]:
    return [code for kind, code in BLOCK.findall(text(page)) if kind == language]


def spans(page: str) -> list[str]:
    """The code within the sentences and the tables."""
    return SPAN.findall(BLOCK.sub("", text(page)))


def lines(script: str) -> list[str]:
    """A script's commands, each on one line and without its comment."""
    bare = (re.sub(r"(^|\s)#.*", "", line) for line in script.replace("\\\n", "").splitlines())
    return [" ".join(line.split()) for line in bare if line.strip()]


def examples(page: str) -> Iterator[Example]:
    """Every command of a page, in the order in which a reader meets them."""
    for found in re.finditer(f"{BLOCK.pattern}|{SPAN.pattern}", text(page), BLOCK.flags):
        language, code, span = found.groups()
        if language == "sh":
            yield from map(Example, lines(code))
        elif language == "console":
            for typed in re.split(r"^\$ ", code, flags=re.MULTILINE)[1:]:
                command, _, output = typed.partition("\n")
                yield Example(command, output)
        elif span and PROGRAM.match(span):
            yield Example(" ".join(span.split()))
