"""Types, bounds and generics of rustdoc's JSON, written as Rust."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rust_names import Crate, Json, Names, tagged

PRELUDE = {
    "std::boxed::Box",
    "std::clone::Clone",
    "std::cmp::Eq",
    "std::cmp::Ord",
    "std::cmp::PartialEq",
    "std::cmp::PartialOrd",
    "std::convert::AsRef",
    "std::convert::From",
    "std::convert::Into",
    "std::default::Default",
    "std::iter::IntoIterator",
    "std::iter::Iterator",
    "std::marker::Copy",
    "std::marker::Send",
    "std::marker::Sized",
    "std::marker::Sync",
    "std::marker::Unpin",
    "std::ops::Fn",
    "std::ops::FnMut",
    "std::ops::FnOnce",
    "std::option::Option",
    "std::result::Result",
    "std::string::String",
    "std::vec::Vec",
}


def angled(parts: Iterable[str]) -> str:
    joined = ", ".join(parts)
    return f"<{joined}>" if joined else ""


@dataclass(frozen=True)
class Scope:
    """The generic parameters of an item, and all that is asked of them."""

    parameters: tuple[str, ...] = ()
    predicates: tuple[str, ...] = ()

    def __add__(self, other: "Scope") -> "Scope":
        parameters = dict.fromkeys(self.parameters + other.parameters)
        lifetimes_first = sorted(parameters, key=lambda name: not name.startswith("'"))
        return Scope(tuple(lifetimes_first), (*dict.fromkeys(self.predicates + other.predicates),))

    @property
    def arguments(self) -> list[str]:
        return [name.removeprefix("const ").split(":")[0] for name in self.parameters]

    @property
    def where(self) -> str:
        return f" where {', '.join(self.predicates)}" if self.predicates else ""


@dataclass(frozen=True)
class Syntax:
    names: Names
    crate: Crate
    this: str = "Self"
    """What `Self` is written as."""
    elided: str | None = None
    """What a lifetime that was left out is written as."""

    def type(self, value: Json) -> str:
        kind, it = tagged(value)
        match kind:
            case "resolved_path":
                return self.path(it)
            case "generic" | "primitive":
                return {"Self": self.this, "never": "!"}.get(it) or str(it)
            case "tuple":
                return f"({', '.join(map(self.type, it))}{',' * (len(it) == 1)})"
            case "slice":
                return f"[{self.type(it)}]"
            case "array":
                return f"[{self.type(it['type'])}; {it['len']}]"
            case "borrowed_ref":
                lifetime = it["lifetime"] or self.elided
                target = self.type(it["type"])
                is_sum = " + " in target and target.startswith(("dyn ", "impl "))
                qualifiers = f"{lifetime} " * bool(lifetime) + "mut " * it["is_mutable"]
                return f"&{qualifiers}({target})" if is_sum else f"&{qualifiers}{target}"
            case "impl_trait":
                return f"impl {self.bounds(it)}"
            case "dyn_trait":
                traits = [self.path(poly["trait"]) for poly in it["traits"]]
                lifetimes = [self.lifetime(it["lifetime"])] if it["lifetime"] else []
                return f"dyn {' + '.join(traits + lifetimes)}"
            case "qualified_path":
                owner = self.type(it["self_type"])
                if it["trait"] and it["trait"]["path"]:
                    return f"<{owner} as {self.path(it['trait'])}>::{it['name']}"
                if owner.isidentifier():
                    return f"{owner}::{it['name']}"
                return f"<{owner} as {self.path(it['trait'])}>::{it['name']}"
            case "function_pointer":
                inputs = [argument for _, argument in it["sig"]["inputs"]]
                return f"fn{self.call(inputs, it['sig']['output'])}"
        raise NotImplementedError(f"a type of the kind {kind}")

    def lifetime(self, name: str) -> str:
        return self.elided if name == "'_" and self.elided else name

    def call(self, inputs: list[Json], output: Json) -> str:
        inner = replace(self, elided=None)
        result = f" -> {inner.type(output)}" if output else ""
        return f"({', '.join(map(inner.type, inputs))}){result}"

    def path(self, path: Json, constraints: Iterable[str] = ()) -> str:
        name = self.names.path(self.crate.definition(path["id"]))
        name = name.rsplit("::", 1)[1] if name in PRELUDE else name
        kind, it = tagged(path["args"] or {"angle_bracketed": {"args": [], "constraints": []}})
        if kind == "parenthesized":
            return name + self.call(it["inputs"], it["output"])
        own = map(self.constraint, it["constraints"])
        return name + angled([*map(self.argument, it["args"]), *own, *constraints])

    def argument(self, argument: Json) -> str:
        kind, it = tagged(argument)
        if kind == "lifetime":
            return self.lifetime(it)
        return self.type(it) if kind == "type" else str(it["expr"])

    def constraint(self, constraint: Json) -> str:
        kind, it = tagged(constraint["binding"])
        if kind == "equality":
            return f"{constraint['name']} = {self.type(it['type'])}"
        return f"{constraint['name']}: {self.bounds(it)}"

    def bounds(self, bounds: list[Json]) -> str:
        return " + ".join(map(self.bound, bounds))

    def bound(self, bound: Json) -> str:
        kind, it = tagged(bound)
        if kind == "outlives":
            return self.lifetime(it)
        if kind == "use":
            return f"use<{', '.join(self.lifetime(tagged(name)[1]) for name in it)}>"
        binder = angled(parameter["name"] for parameter in it["generic_params"])
        prefix: str = f"for{binder} " * bool(binder) + "?" * (it["modifier"] == "maybe")
        return prefix + self.path(it["trait"])

    def scope(self, generics: Json) -> Scope:
        parameters, predicates = [], []
        for parameter in generics["params"]:
            name = parameter["name"]
            kind, it = tagged(parameter["kind"])
            if it.get("is_synthetic"):
                continue
            is_constant = kind == "const"
            parameters.append(f"const {name}: {self.type(it['type'])}" if is_constant else name)
            if bounds := " + ".join(it.get("outlives", [])) or self.bounds(it.get("bounds", [])):
                predicates.append(f"{name}: {bounds}")
        for predicate in generics["where_predicates"]:
            it = predicate["bound_predicate"]
            predicates.append(f"{self.type(it['type'])}: {self.bounds(it['bounds'])}")
        return Scope(tuple(parameters), tuple(predicates))
