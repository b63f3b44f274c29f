"""The paths by which a user names the items in rustdoc's JSON of the workspace's crates."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

Json = Any
Definition = tuple[str, ...]
"""The path at which an item is defined, which may lead through private modules."""

FORMAT_VERSION = 57
HOMES = {"core": "std", "alloc": "std", "serde_core": "serde"}
INNER_MODULES = {"atomic", "mpsc"}
"""Other crates' items are named by their crate and their outermost module, but for these."""


class HiddenError(Exception):
    """An item of the workspace that no user can name."""


@dataclass
class Crate:
    document: Json

    def __post_init__(self) -> None:
        if (version := self.document["format_version"]) != FORMAT_VERSION:
            raise ValueError(f"this reads rustdoc's format {FORMAT_VERSION}, not {version}")

    @property
    def root(self) -> Json:
        return self.item(self.document["root"])

    def item(self, number: int) -> Json:
        return self.document["index"][str(number)]

    def items(self, numbers: list[int | None]) -> list[Json]:
        return [self.item(number) for number in numbers if number is not None]

    def definition(self, number: int) -> Definition:
        summary = self.document["paths"].get(str(number))
        if summary is None:
            raise HiddenError(number)
        return tuple(summary["path"])


class Names:
    def __init__(self, crates: list[Crate], promised: list[str]) -> None:
        """An item of any other crate has a path only if a promised one exports it."""
        self.crates = {crate.root["name"]: crate for crate in crates}
        self.items: dict[Definition, tuple[Crate, Json]] = {}
        for crate in crates:
            for number, item in crate.document["index"].items():
                if item["crate_id"] == 0 and number in crate.document["paths"]:
                    self.items[crate.definition(item["id"])] = crate, item
        self.paths: dict[Definition, list[str]] = defaultdict(list)
        for name in sorted(promised):
            for path, definition in self.walk(name, *self.items[(name,)]):
                self.paths[definition].append(path)
        # The first path of each is the one in its own crate.
        for definition, paths in self.paths.items():
            paths.sort(key=lambda path: (not path.startswith(f"{definition[0]}::"), path))

    def walk(self, path: str, crate: Crate, module: Json) -> Iterator[tuple[str, Definition]]:
        for member in crate.items(module["inner"]["module"]["items"]):
            kind, inner = tagged(member["inner"])
            if kind == "use" and inner["is_glob"]:
                yield from self.walk(path, crate, crate.item(inner["id"]))
                continue
            named = inner if kind == "use" else member
            definition = crate.definition(named["id"])
            if definition not in self.items:
                continue
            yield f"{path}::{named['name']}", definition
            if "module" in self.items[definition][1]["inner"]:
                yield from self.walk(f"{path}::{named['name']}", *self.items[definition])

    def path(self, definition: Definition) -> str:
        if definition in self.paths:
            return self.paths[definition][0]
        home, *modules, name = definition
        if home in self.crates:
            raise HiddenError(name)
        kept = modules[:1] + [module for module in modules[1:2] if module in INNER_MODULES]
        return "::".join([HOMES.get(home, home), *kept, name])


def tagged(value: Json) -> tuple[str, Json]:
    """The variant and the contents of an enum, as serde writes it."""
    return (value, None) if isinstance(value, str) else next(iter(value.items()))
