"""The manual's Python, configs and JSON. `library.rs` has its Rust."""

import json
import sys
import tomllib

import pytest

from pages import BLOCK, PAGES, blocks, text
from reader import Reader, fetch
from shrink import QUICK_SETTINGS

LIBRARY, ROUTES, TUTORIAL = "docs/library.md", "docs/routes.md", "docs/tutorial.md"

SHRUNK_TRAINING = f"""
import crownhead

def train(game, *, time=None, games=None, settings={{}}, train=crownhead.train, **others):
    quick = dict(setting.split("=") for setting in {QUICK_SETTINGS})
    return train(game, time=time and 0.1, games=games and 10, settings=quick | settings, **others)

crownhead.train = train
"""


def pages_with(language: str) -> list[str]:
    return [page for page in PAGES if blocks(page, language)]


def test_no_block_is_of_a_kind_that_nothing_runs() -> None:
    languages = {language for page in PAGES for language, _ in BLOCK.findall(text(page))}
    assert languages - {"console", "json", "python", "rust", "sh", "text", "toml"} == set()
    assert pages_with("rust") == [LIBRARY]
    assert set(pages_with("json")) <= {ROUTES}


@pytest.mark.parametrize("page", [page for page in pages_with("python") if page != TUTORIAL])
def test_a_pages_python_runs(reader: Reader, page: str) -> None:
    """test_tutorial.py runs the tutorial, with its own budgets."""
    done = reader.run(sys.executable, "-c", "\n".join([SHRUNK_TRAINING, *blocks(page, "python")]))
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("page", [page for page in pages_with("toml") if page != LIBRARY])
def test_a_pages_configs_load_with_their_values(reader: Reader, page: str) -> None:
    for config in blocks(page, "toml"):
        (reader.folder / "shown.toml").write_text(config, encoding="utf-8")
        done = reader.type("crownhead init shown.toml > whole.toml")
        assert done.returncode == 0, done.stdout
        whole = tomllib.loads((reader.folder / "whole.toml").read_text(encoding="utf-8"))
        for name, shown in tomllib.loads(config).items():
            if isinstance(shown, dict):
                assert whole[name] | shown == whole[name]
            else:
                assert whole[name] == shown


def test_the_librarys_dependencies_are_those_of_crates_that_are_built() -> None:
    def dependencies(manifest: str) -> object:
        listed = tomllib.loads(manifest)["dependencies"]
        assert listed["crownhead"].pop("path").endswith("/crates/cli")
        return listed

    built = [text(f"{crate}/Cargo.toml") for crate in ["examples/connect-four", "tests/lean"]]
    assert list(map(dependencies, blocks(LIBRARY, "toml"))) == list(map(dependencies, built))


def test_the_web_board_takes_the_scoresheet(reader: Reader) -> None:
    (sheet,) = blocks(ROUTES, "json")
    address = reader.serve("crownhead-play web --port 0 --no-open").rstrip("/")
    turn = json.loads(fetch(f"{address}/api/v1/turn", sheet))
    assert [move["name"] for move in turn["legal"]] == ["15x22"]
