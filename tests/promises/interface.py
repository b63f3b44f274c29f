"""Puts a question of questions.toml to the programs, and lists the facts of the answer.

A fact is a line such as `status = 0`, `out.moves[].fen`, `out.moves[].fen: str` or
`out.to_move = "black"`. A later release keeps its promise if it gives all the facts of an earlier
one, whatever it adds.
"""

import http.client
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import threading
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

Question = dict[str, Any]

PATIENCE_SECONDS = 300
WEB = "crownhead-play web"
READERS: dict[str, Callable[[str], Any]] = {
    "json": json.loads,
    "json lines": lambda text: [json.loads(line) for line in text.splitlines()],
    "toml": tomllib.loads,
    "lines": str.splitlines,
}
LAST_REPLIES = {
    "hub": "wait",
    "init": "ready",
    "ping": "pong",
    "go think": "done",
    "go analyze": "done",
    "ponder-hit": "done",
    "stop": "done",
}
"""The Hub commands that have an answer, and the line that ends it."""


@dataclass(frozen=True)
class Programs:
    """The folder of the binaries, one to run them in, and the one with the Python package."""

    binaries: Path
    folder: Path
    packages: Path = Path(__file__).resolve().parents[2] / "python"

    def command(self, line: str) -> list[str]:
        name, *arguments = shlex.split(line)
        binary = sys.executable if name == "python" else shutil.which(name, path=self.binaries)
        if binary is None:
            raise FileNotFoundError(f"{name} is not in {self.binaries}")
        return [binary, *arguments]

    @contextmanager
    def start(self, line: str, errors: int | None = None) -> Iterator[subprocess.Popen[str]]:
        # A cluster's settings in the environment would change what `train` does.
        kept = {key: value for key, value in os.environ.items() if not key.startswith("NATS_")}
        defaults = {"CROWNHEAD_CACHE": str(self.folder / "cache"), "NO_COLOR": "1"}
        with subprocess.Popen(
            self.command(line),
            cwd=self.folder,
            env=defaults | kept | {"PYTHONPATH": str(self.packages)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            encoding="utf-8",
        ) as process:
            deadline = threading.Timer(PATIENCE_SECONDS, process.kill)
            deadline.start()
            try:
                yield process
            finally:
                deadline.cancel()
                process.kill()

    def run(self, line: str, typed: str = "") -> subprocess.CompletedProcess[str]:
        with self.start(line, errors=subprocess.PIPE) as process:
            out, errors = process.communicate(typed)
        return subprocess.CompletedProcess(line, process.returncode, out, errors)

    def output(self, line: str) -> str:
        """The output of a command that must succeed."""
        done = self.run(line)
        if done.returncode != 0:
            raise RuntimeError(f"`{line}` ended with status {done.returncode}: {done.stderr}")
        return done.stdout


def title(question: Question) -> str:
    return " ".join(question[key] for key in ["run", "route", "typed"] if key in question)


def ask(programs: Programs, question: Question) -> dict[str, Any]:
    for name, text in question.get("files", {}).items():
        (programs.folder / name).write_text(text, encoding="utf-8")
    for command in question.get("after", []):
        programs.output(command)
    if "route" in question:
        return request(programs, question)
    if "says" in question:
        return converse(programs, question)
    if "typed" in question:
        return type_in(programs, question)
    return run(programs, question)


def leaves(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """Each value that holds no other, with its path."""
    if isinstance(value, dict) and value and all(map(str.isdigit, value)):
        # Such keys are data: the plies that have a note.
        yield from leaves([{"key": key, "value": inner} for key, inner in value.items()], path)
    elif isinstance(value, dict) and value:
        for key, inner in value.items():
            yield from leaves(inner, f"{path}.{key}".removeprefix("."))
    elif isinstance(value, list) and value:
        for inner in value:
            yield from leaves(inner, f"{path}[]")
    else:
        yield path, value


def promised(answer: dict[str, Any], question: Question) -> list[str]:
    """The values that the question pins, the types of the others, and the keys of empty ones."""
    pinned = re.compile(
        "|".join(rf"{re.escape(it)}\b" for it in ["status", "type", *question.get("values", [])])
    )
    found = set()
    for path, value in leaves(answer):
        if value is None or value in ([], {}):
            found.add(path)
        elif pinned.match(path):
            found.add(f"{path} = {json.dumps(value)}")
        elif question.get("values_only"):
            found.add(path)
        else:
            found.add(f"{path}: {type(value).__name__}")
    return sorted(found)


def given(answer: dict[str, Any]) -> set[str]:
    """Every fact that is true of an answer."""
    found = set()
    for path, value in leaves(answer):
        found |= {path, f"{path} = {json.dumps(value)}", f"{path}: {type(value).__name__}"}
        found |= {path[: step.start()] for step in re.finditer(r"[.[]", path)}
    return found


def run(programs: Programs, question: Question) -> dict[str, Any]:
    done = programs.run(question["run"])
    answer: dict[str, Any] = {"status": done.returncode}
    if done.returncode != 0:
        answer["error"] = done.stderr
    if "prints" in question and done.stdout:
        answer["out"] = READERS[question["prints"]](done.stdout)
    for name, kind in question.get("writes", {}).items():
        if (path := programs.folder / name).exists():
            answer[name] = READERS[kind](path.read_text(encoding="utf-8")) if kind else True
    return answer


def type_in(programs: Programs, question: Question) -> dict[str, Any]:
    """The terminal's wording is not promised, so a command counts if nonsense fares otherwise."""
    typed, nonsense = question["typed"], "zzz"
    done = programs.run(question["run"], typed + "\n")
    refused = programs.run(question["run"], nonsense + "\n")
    is_known = done.stdout != refused.stdout.replace(nonsense, typed)
    return {"status": done.returncode} | ({"is_known": True} if is_known else {})


def converse(programs: Programs, question: Question) -> dict[str, Any]:
    """The Hub engine's lines by their first word, each with its pairs."""
    answer: dict[str, Any] = {}
    with programs.start(question["run"]) as engine:
        for line in question["says"]:
            print(line, file=engine.stdin, flush=True)
            for reply in engine.stdout or [] if line in LAST_REPLIES else []:
                word, *pairs = shlex.split(reply)
                answer.setdefault(word, []).append(dict(pair.partition("=")[::2] for pair in pairs))
                if word == LAST_REPLIES[line]:
                    break
        engine.communicate("quit\n")
    return answer | {"status": engine.returncode}


def request(programs: Programs, question: Question) -> dict[str, Any]:
    with programs.start(f"{question.get('run', WEB)} --port 0 --no-open") as server:
        address = next(iter(server.stdout or []), "")
        if not address:
            return {"error": "the server gave no address"}
        connection = http.client.HTTPConnection(urlsplit(address).netloc.strip())
        method, path = question["route"].split()
        connection.request(method, path, question.get("body"), {"Content-Type": "application/json"})
        response = connection.getresponse()
        kind = response.headers.get_content_type()
        body = response.read().decode()
        connection.close()
    if "prints" in question:
        return {"status": response.status, "out": READERS[question["prints"]](body)}
    answer = {"status": response.status, "type": kind}
    return answer | {"out": json.loads(body) if kind == "application/json" else body}
