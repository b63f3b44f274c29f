"""No modules of a crate that lie side by side import each other in a circle.

A module counts with all that is below it. Only paths that begin with `crate` or `super` and name
the other module are followed. What a parent defines or re-exports is common to its children.
"""

import graphlib
import re
from collections import defaultdict

import pytest

from conftest import ROOT

PATH = re.compile(r"(?<![\w$])((?:(?:crate|super)::)+)(\w+(?:::\w+)*)?(?:(?:::)?\{([^;]*)\};)?")


def imports(module, text):
    code = re.sub(r"//.*", "", text.partition("#[cfg(test)]\nmod tests {")[0])
    for start, path, group in PATH.findall(code):
        base = () if start == "crate::" else module[: len(module) - start.count("super")]
        for member in re.sub(r"\{[^{}]*\}", "", group).split(","):
            yield (*base, *re.findall(r"\w+", f"{path} {member}"))


def circle(source):
    texts = {}
    for path in source.rglob("*.rs"):
        module = path.relative_to(source).with_suffix("").parts
        if module[-1] != "tests":
            texts[module[:-1] if module[-1] in ["mod", "lib", "main"] else module] = (
                path.read_text()
            )
    needs = defaultdict(set)
    for module, text in texts.items():
        for path in imports(module, text):
            for depth in range(1, min(len(module), len(path)) + 1):
                if module[:depth] != path[:depth]:
                    if path[:depth] in texts:
                        needs["::".join(module[:depth])].add("::".join(path[:depth]))
                    break
    try:
        graphlib.TopologicalSorter(needs).prepare()
    except graphlib.CycleError as error:
        return error.args[1][::-1]
    return None


@pytest.mark.parametrize("source", sorted(ROOT.glob("crates/*/src")), ids=lambda it: it.parent.name)
def test_a_crate_has_no_circle(source):
    found = circle(source)
    assert not found, " imports ".join(found)


def test_a_circle_is_found(tmp_path):
    (tmp_path / "b").mkdir()
    (tmp_path / "a.rs").write_text("use crate::{Common, b::{One, Two}};")
    (tmp_path / "b/mod.rs").write_text("// crate::a\nmod inner;")
    assert circle(tmp_path) is None
    (tmp_path / "b/inner.rs").write_text("fn f() { super::super::a::g() }")
    assert set(circle(tmp_path)) == {"a", "b"}
