#!/usr/bin/env python3
"""Records what a release promises, in tests/promises/releases/NAME.

Run it once, on the release's own commit and after .ci/python, and commit what it writes.
"""

import argparse
import itertools
import json
import os
import re
import shutil
import subprocess
import tempfile
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

import flags
import rust_api
from interface import Programs, Question, ask, leaves, promised

HERE = Path(__file__).resolve().parent
RELEASES = HERE / "releases"

RUNS = {
    "sparse": "--set network.head=64",
    "resnet": "--set network.kind=resnet --set network.blocks=1 --set network.channels=16",
}
"""Short runs, whose networks are not the game's default."""

MODULES = """
#[cfg(test)]
#[path = "{name}/api.rs"]
mod api_{suffix};
#[cfg(test)]
#[path = "{name}/connect_four.rs"]
mod connect_four_{suffix};
#[cfg(doctest)]
#[doc = include_str!("{name}/doc_examples.md")]
mod doc_examples_{suffix} {{}}
"""


def cargo(source: Path, *arguments: str, **environment: str) -> str:
    command = ["cargo", *arguments, "--locked", "--manifest-path", str(source / "Cargo.toml")]
    return subprocess.check_output(command, env=os.environ | environment, text=True)


def rustdoc_documents(source: Path, metadata: Any, work: Path) -> list[Any]:
    # RUSTC_BOOTSTRAP is for rustdoc alone. Cargo would build every dependency again under it.
    rustdoc = work / "rustdoc"
    rustdoc.write_text('#!/bin/sh\nRUSTC_BOOTSTRAP=1 exec rustdoc "$@"\n')
    rustdoc.chmod(0o755)
    options = "-Z unstable-options --output-format json"
    cargo(
        source,
        "doc",
        "--workspace",
        "--no-deps",
        "--lib",
        RUSTDOC=str(rustdoc),
        RUSTDOCFLAGS=options,
    )
    published = [package for package in metadata["packages"] if package["publish"] != []]
    targets = [target for package in published for target in package["targets"]]
    folder = Path(metadata["target_directory"]) / "doc"
    names = [target["name"] for target in targets if "lib" in target["kind"]]
    return [json.loads((folder / f"{name}.json").read_bytes()) for name in names]


def promised_crates(metadata: Any) -> dict[str, Path]:
    """The folders of the crates that this folder's Cargo.toml names. The rest only join them."""
    (promises,) = (it for it in metadata["packages"] if it["name"] == "crownhead-promises")
    own = [dependency for dependency in promises["dependencies"] if "path" in dependency]
    return {it["name"].replace("-", "_"): Path(it["path"]) for it in own}


def doc_examples(source: Path, crates: Iterable[Path]) -> Iterator[str]:
    for path in sorted(path for crate in crates for path in crate.glob("src/**/*.rs")):
        comments = re.findall(r"^ *//[/!] ?(.*\n)", path.read_text(encoding="utf-8"), re.MULTILINE)
        for block in re.findall(r"^```.*?^```\n", "".join(comments), re.MULTILINE | re.DOTALL):
            yield f"From {path.relative_to(source).as_posix()}:\n\n{block}"


def library_page(source: Path) -> str:
    """The examples of docs/library.md as one program, after the example that they refer to."""
    page = (source / "docs/library.md").read_text(encoding="utf-8")
    blocks = re.findall(r"^```rust\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    # Those before the game is made are parts of its `impl`s, and do not stand alone.
    blocks = list(itertools.dropwhile(lambda block: not block.startswith("let game"), blocks))
    return (
        "// The examples of docs/library.md, in their order.\n"
        "fn library_page() -> Result<(), Box<dyn std::error::Error>> {\n"
        f"use crownhead::*;\n{''.join(blocks)}Ok(())\n}}\n"
    )


def record_rust(source: Path, metadata: Any, release: Path) -> None:
    crates = promised_crates(metadata)
    documents = rustdoc_documents(source, metadata, release.parent)
    write(release / "api.rs", rust_api.source(documents, list(crates)))
    write(release / "doc_examples.md", "\n".join(doc_examples(source, crates.values())))
    example = (source / "crates/cli/examples/connect_four.rs").read_text(encoding="utf-8")
    write(release / "connect_four.rs", f"{example}\n{library_page(source)}")


def record_runs(programs: Programs, release: Path) -> None:
    for name, network in RUNS.items():
        run = programs.folder / "runs" / name
        settings = f"--games 300 --seed 1 --set progress.final_games=2 {network}"
        programs.output(f"crownhead train tic-tac-toe --out runs/{name} {settings}")
        kept = [run / "config.toml", run / "metrics.jsonl", run / "model.safetensors"]
        kept += [*run.glob("state/*.games"), max(run.glob("state/*.state"))]
        kept += sorted(run.glob("checkpoints/*"))[:1]
        for path in kept:
            copy = release / path.relative_to(programs.folder)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)


def record_configs(source: Path, programs: Programs, release: Path) -> None:
    """The shipped configs, spelt out, as the keys in which each differs from English's."""
    configs = {}
    for path in sorted(source.glob("configs/*.toml")):
        shutil.copyfile(path, programs.folder / "config.toml")
        spelt_out = tomllib.loads(programs.output("crownhead init config.toml"))
        configs[path.stem] = dict(leaves(spelt_out))
    common = {key: value for key, value in configs["english"].items() if key != "game"}
    own = {
        name: {key: value for key, value in config.items() if common.get(key) != value}
        for name, config in configs.items()
    }
    write(release / "configs.json", json.dumps({"common": common, "own": own}, indent=1) + "\n")


def questions() -> Iterator[Question]:
    for question in tomllib.loads((HERE / "questions.toml").read_text(encoding="utf-8"))[
        "question"
    ]:
        if "typed" in question:
            yield from (question | {"typed": typed} for typed in question["typed"])
        else:
            yield question


def record_answers(programs: Programs, release: Path) -> None:
    answers = []
    for question in questions():
        with tempfile.TemporaryDirectory() as folder:
            shutil.copytree(release / "runs", Path(folder) / "runs")
            answer = ask(replace(programs, folder=Path(folder)), question)
        answers.append({"question": question, "facts": promised(answer, question)})
    write(release / "answers.json", json.dumps(answers, indent=1) + "\n")


def list_releases() -> None:
    names = sorted(folder.name for folder in RELEASES.iterdir() if folder.is_dir())
    modules = [MODULES.format(name=name, suffix=re.sub(r"[.-]", "_", name)) for name in names]
    write(RELEASES / "mod.rs", "// Written by tests/promises/record.py.\n" + "".join(modules))


def write(path: Path, text: str) -> None:
    path.write_text(text, encoding="utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", help="the release's version or commit")
    parser.add_argument(
        "--source", type=Path, default=HERE.parents[1], help="its checkout, if not this one"
    )
    parser.add_argument(
        "--binaries", type=Path, help="the folder of its programs, if they are built"
    )
    arguments = parser.parse_args()
    if not re.fullmatch(r"[0-9a-z][0-9a-z.-]*", arguments.name):
        parser.error("a name has small letters, digits, dots and hyphens")
    if (RELEASES / arguments.name).exists():
        parser.error(f"{arguments.name} is recorded already")

    source = arguments.source.resolve()
    metadata = json.loads(cargo(source, "metadata", "--no-deps", "--format-version=1"))
    if not arguments.binaries:
        cargo(source, "build", "--workspace", "--bins")
    binaries = (arguments.binaries or Path(metadata["target_directory"]) / "debug").resolve()
    with tempfile.TemporaryDirectory() as folder:
        programs = Programs(binaries, Path(folder), source / "python")
        release = programs.folder / "release"
        release.mkdir()
        record_rust(source, metadata, release)
        write(release / "flags.txt", "".join(f"{line}\n" for line in flags.command_lines(programs)))
        record_configs(source, programs, release)
        record_runs(programs, release)
        record_answers(programs, release)
        shutil.copytree(release, RELEASES / arguments.name)
    list_releases()


if __name__ == "__main__":
    main()
