"""The last line of .ci/run, given what the real test runners print."""

import os
import subprocess
import sys

import pytest

from conftest import ROOT

RUST = "rustc --test check.rs && ./check"
PYTHON = f"'{sys.executable}' -m pytest -ra -p no:cacheprovider check.py"
NODE = "node --test --test-reporter=spec check.mjs"
NODE_TEST = "import test from 'node:test'; test('odd', {%s}, () => {});"


def verdict(folder, command, source):
    for ending in ["rs", "py", "mjs"]:
        (folder / f"check.{ending}").write_text(source)
    plain = os.environ | {"NO_COLOR": "1"}
    log = subprocess.check_output(command, shell=True, cwd=folder, env=plain)
    return subprocess.check_output([ROOT / ".ci/verdict"], input=log).decode().strip()


@pytest.mark.parametrize(
    ("command", "source"),
    [
        (RUST, '#[test] fn odd() {} #[test] #[ignore = "writes files"] fn record() {}'),
        (PYTHON, "def test_odd(): pass"),
        (NODE, NODE_TEST % ""),
    ],
    ids=["rust", "python", "node"],
)
def test_it_passes_when_all_tests_ran(tmp_path, command, source):
    assert verdict(tmp_path, command, source) == "Passed"


@pytest.mark.parametrize(
    ("command", "source", "named"),
    [
        ("echo 'Skipped: one'; echo 'Skipped: two'", "", "one; two"),
        (RUST, "#[test] #[ignore] fn odd() {}", "odd"),
        (RUST, '#[test] #[ignore = "slow"] fn odd() {}', "odd"),
        (PYTHON, "import pytest\ndef test_odd(): pytest.skip('no server')", "no server"),
        (PYTHON, "import pytest\ndef test_odd(): pytest.xfail()", "test_odd"),
        (NODE, NODE_TEST % "skip: true", "1 of the browser tests"),
        (NODE, NODE_TEST % "todo: true", "1 of the browser tests"),
    ],
    ids=["script", "ignored", "with a reason", "pytest skip", "xfail", "node skip", "todo"],
)
def test_it_names_what_was_skipped(tmp_path, command, source, named):
    line = verdict(tmp_path, command, source)
    assert named in line
    assert "passed" not in line.lower()
