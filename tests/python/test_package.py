"""The stubs, the docstrings and the two scripts."""

import os
import subprocess
import sys
import tomllib

import pytest

import crownhead
from conftest import ROOT

ENVIRONMENT = os.environ | {"PYTHONPATH": str(ROOT / "python"), "MYPYPATH": str(ROOT / "python")}


def python(*arguments, folder, typed=""):
    command = [sys.executable, *arguments]
    return subprocess.run(
        command, cwd=folder, env=ENVIRONMENT, input=typed, capture_output=True, text=True
    )


def script(name, *arguments, folder, typed=""):
    """Runs what pip would install under this name."""
    scripts = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["scripts"]
    module, function = scripts[name].split(":")
    code = f"import sys, {module}; sys.exit({module}.{function}())"
    return python("-c", code, *arguments, folder=folder, typed=typed)


def test_the_stubs_fit_the_module(tmp_path):
    (tmp_path / "mypy.ini").write_text("[mypy]\n[mypy-pettingzoo.*]\nfollow_untyped_imports = true")
    arguments = ["crownhead._native", "--mypy-config-file", "mypy.ini"]
    done = python("-m", "mypy.stubtest", *arguments, folder=tmp_path)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("owner", [crownhead, crownhead.Board, crownhead.Model])
def test_all_that_is_public_has_a_docstring(owner):
    names = getattr(owner, "__all__", [name for name in dir(owner) if not name.startswith("_")])
    assert [name for name in names if not getattr(owner, name).__doc__] == []


def test_the_scripts_are_the_programs(tmp_path):
    assert script("crownhead", "perft", "english", "3", folder=tmp_path).stdout == "302\n"
    refused = script("crownhead", "perft", "englsh", "3", folder=tmp_path)
    assert (refused.returncode, "did you mean" in refused.stderr) == (2, True)
    assert "White plays" in script("crownhead-play", folder=tmp_path, typed="11-15\n").stdout
    for name in ["crownhead", "crownhead-play"]:
        version = script(name, "--version", folder=tmp_path).stdout
        assert version == f"{name} {crownhead.__version__}\n"
