"""No two public types share a name, so that a search for one finds only that."""

import re
from collections import defaultdict

from conftest import ROOT

PUBLIC_TYPE = re.compile(r"^\s*pub (?:struct|enum|trait|type) (\w+)", re.MULTILINE)


def test_each_public_type_has_a_name_of_its_own():
    files = defaultdict(list)
    for path in [*ROOT.glob("crates/*/src/**/*.rs"), *ROOT.glob("python/src/*.rs")]:
        for name in PUBLIC_TYPE.findall(path.read_text()):
            files[name].append(str(path.relative_to(ROOT)))
    assert "GameTree" in files
    assert {name: paths for name, paths in files.items() if len(paths) > 1} == {}
