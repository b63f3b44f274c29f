"""Checks that the web board's Load and Save lose nothing of any PDN file in a folder.

Usage: pdn_round_trip.py DATA_DIR PLAY_BINARY

Save writes a game that was not changed as its file had it, and any other from its tree. Both are
held to the file here, which is taken apart by patterns that share nothing with Crownhead's reader.
"""

import http.client
import json
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

COMMENT = re.compile(r"\{([^}]*)\}")
TAG = re.compile(r'\[\s*(\w+)\s*"(.*?)"\s*\]', re.DOTALL)
RESULT = re.compile(r"1/2-1/2|(?<![\w-])[012][-:][012](?![\w-])")
MOVE = re.compile(r"[a-h]?\d+(?:\s*[-x:]\s*[a-h]?\d+)+|[a-h]\d[a-h]\d")
MARK = re.compile(r"\$\d+|[!?]+")
SYMBOLS = {"$1": "!", "$2": "?", "$3": "!!", "$4": "??", "$5": "!?", "$6": "?!"}
# These are written in Crownhead's own spelling.
RESPELT = {"fen", "gametype"}


def contents(game: str) -> Counter[str]:
    """Each tag, word of a comment and mark, and a count of the moves and the variations."""
    found: Counter[str] = Counter()
    for name, value in TAG.findall(game):
        plain = "" if name.lower() in RESPELT else " ".join(value.replace("\\", "").split())
        found[f"tag {name.lower()} {plain}"] = 1
    moves = TAG.sub(" ", game)
    found.update(f"word {word}" for text in COMMENT.findall(moves) for word in text.split())
    moves = re.sub(r"%.*", " ", COMMENT.sub(" ", moves))
    found.update(f"mark {SYMBOLS.get(mark, mark)}" for mark in MARK.findall(moves))
    found["variations"] = re.sub(r"\([!?]*\)", "", moves).count("(")
    found["moves"] = len(MOVE.findall(RESULT.sub(" ", re.sub(r"\d+\.+", " ", moves))))
    return found


def ask(host: str, route: str, body: object) -> Any:
    connection = http.client.HTTPConnection(host, timeout=60)
    connection.request(
        "POST", f"/api/v1/{route}", body if isinstance(body, bytes) else json.dumps(body)
    )
    return json.load(connection.getresponse())


def losses(host: str, path: Path, counts: Counter[str]) -> Iterator[str]:
    collection = ask(host, "collection", path.read_bytes())
    if "error" in collection:
        counts["files that are refused"] += 1
        return
    counts["files"] += 1
    kept = "".join(game["pdn"] for game in collection["games"]) + collection["rest"]
    letters = [re.sub(rb"[^!-)+-~]", b"", text) for text in (kept.encode(), path.read_bytes())]
    if letters[0] != letters[1]:
        yield f"{path.name}: its games' texts are not the file"
    for number, game in enumerate(collection["games"], 1):
        counts["games that are kept as text" if game["error"] else "games"] += 1
        if game["error"]:
            continue
        state = ask(host, "table/open", {"game": game["game"], "pdn": game["pdn"]})
        tree = ask(host, "table", {"state": state})["state"]["tree"]
        lost = contents(game["pdn"]) - contents(ask(host, "table/pdn", tree)["pdn"])
        if lost:
            yield f"{path.name}, game {number}: {dict(lost)}"


def main() -> int:
    if len(sys.argv) != 3:
        print(__doc__, file=sys.stderr)
        return 2
    counts: Counter[str] = Counter()
    command = [sys.argv[2], "web", "--port", "0", "--no-open"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            host = urlsplit(next(iter(server.stdout or []))).netloc
            paths = sorted(Path(sys.argv[1]).rglob("*.pdn"))
            failed = [loss for path in paths for loss in losses(host, path, counts)]
        finally:
            server.terminate()
    print(*failed, sep="\n", file=sys.stderr)
    print(", ".join(f"{count} {what}" for what, count in counts.items()))
    return 1 if failed or not counts["games"] else 0


if __name__ == "__main__":
    sys.exit(main())
