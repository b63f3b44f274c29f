"""Checks `crownhead pdn` against the PDN 3.0 standard's test files and a real collection.

Usage: pdn_collection.py DATA_DIR BINARY

DATA_DIR holds `succeed/` and `fail/`, from `games/` of github.com/wiegerw/pdn at e8fd04c, and
`tinsley.pdn`, from `games/` of github.com/eygilbert/CheckerBoard at 691ab49. They have no stated
licence, so this project does not ship them.
"""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

FIRST_FAULT_LINES = {
    "40Camp.DamaInternazionaleAssoluto": 228,
    "Cat.A1": 405,
    "Cat.C1": 582,
    "abatsiev": 595,
    "delfts": 28,
    "mrdrcd07": 198,
    "mrdrcd08": 499,
    "nested_comment": 1,
}

LEGAL_GAMES = {
    "english": {"OCA_2.0": 43, "inferno": 68},
    "international": {
        "wk2003": 23,
        "nk2003-amsterdam": 32,
        "DUTCH96H": 13,
        "PROF2": 16,
        "candidate95": 8,
        "schildpad": 34,
    },
    "russian": {"ussr1947": 153},
    "czech": {"mrcd2006": 44, "mrcd2007": 94, "mrcd2000kval": 40},
    "italian": {"Campionato Assoluto 2005": 53},
}

# English problems, and those of them that have an uncrowned man on his crowning row.
PROBLEMS: dict[str, list[int]] = {
    "goulds": [93],
    "gem": [],
    "bridges": [],
    "lpc": [36, 63, 65, 73],
    "beginner": [10],
    "borderclassics": [],
}

Check = tuple[str, object, object]
"""What is checked, what was found, and what was expected."""


def report(binary: str, path: Path, *options: str) -> Any:
    """The report on one file, with the exit status added."""
    command = [binary, "pdn", str(path), "--json", *options]
    run = subprocess.run(command, capture_output=True, check=False, timeout=60)
    return json.loads(run.stdout)["files"][0] | {"status": run.returncode}


def bad_games(found: Any) -> list[int]:
    return [error["game"] for error in found["errors"]]


def syntax(data: Path, binary: str) -> Iterator[Check]:
    good = sorted((data / "succeed").glob("*.pdn"))
    yield "files in succeed", len(good), 39
    for path in good:
        found = report(binary, path, "--syntax-only")
        yield path.name, (found["status"], found["errors"]), (0, [])
    bad = {path.stem for path in (data / "fail").glob("*.pdn")}
    yield "files in fail", bad, set(FIRST_FAULT_LINES)
    for name, line in FIRST_FAULT_LINES.items():
        found = report(binary, data / "fail" / f"{name}.pdn", "--syntax-only")
        lines = [error["line"] for error in found["errors"]]
        yield name, (found["status"], lines[:1]), (2, [line])
        yield f"{name}: others load", found["legal"] > 0, name != "nested_comment"


def replays(data: Path, binary: str) -> Iterator[Check]:
    for game, files in LEGAL_GAMES.items():
        for name, legal in files.items():
            for options in [["--game", game], []]:
                found = report(binary, data / "succeed" / f"{name}.pdn", *options)
                summary = (found["game"], found["legal"], found["errors"])
                yield f"{name} {options}", summary, (game, legal, [])
    for options in [["--game", "english"], []]:
        found = report(binary, data / "tinsley.pdn", *options)
        summary = (found["game"], found["legal"], bad_games(found))
        yield f"tinsley {options}", summary, ("english", 723, [541])
    for name, uncrowned in PROBLEMS.items():
        for options in [["--game", "english"], []]:
            found = report(binary, data / "succeed" / f"{name}.pdn", *options)
            summary = (found["game"], bad_games(found), found["empty"])
            yield f"{name} {options}", summary, ("english", uncrowned, 0)


def main() -> int:
    if len(sys.argv) != 3:
        print(__doc__, file=sys.stderr)
        return 2
    data, binary = Path(sys.argv[1]), sys.argv[2]
    checks = [*syntax(data, binary), *replays(data, binary)]
    failed = [check for check in checks if check[1] != check[2]]
    for what, found, expected in failed:
        print(f"{what}: found {found}, expected {expected}", file=sys.stderr)
    print(f"{len(checks) - len(failed)} of {len(checks)} checks hold")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
