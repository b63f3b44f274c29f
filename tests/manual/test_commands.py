"""Every command in the manual runs, or is named here with the reason why it does not."""

import re
from pathlib import Path

import pytest

from pages import PAGES, ROOT, Example, examples, spans
from reader import Reader, fetch
from shrink import runnable, shrunk

NOT_RUN = {
    r"(cargo install|pip) ": "scripts/install_check.py and wheel_check.py try the installs",
    r"(rustup|sudo apt) ": "it installs a tool",
    r"cargo (test|doc) |\.ci/run": "it is a check, and .ci/run does the same",
    r".*--features gpu": "it needs another build; scripts/gpu_check.py runs it",
    r".*(crownhead-play|--) page \S": "it needs another build; tests/browser/file.test.js runs it",
    r".*--example check_tables|npm run page-speed": "it is a measurement that takes minutes",
    r"scripts/ballots\.py": "tests/outside/test_scripts.py runs it",
    r"scripts/": "it is a measurement that takes minutes, or installs an outside engine",
}
QUICK_START = "docs/scaling.md"
"""This page's commands work only together, so test_scaling.py runs them."""

PAGE_EXAMPLES = {page: list(examples(page)) for page in PAGES if page != QUICK_START}


def is_excused(command: str) -> bool:
    return any(re.match(pattern, command) for pattern in NOT_RUN)


def outline(output: str) -> str:
    """The output without the figures and moves that depend on how far a search got."""
    return re.sub(r"[-+]?\d[-+\dx.,% ]*", "#", output)


def assert_shown(shown: str, output: str) -> None:
    """The manual shows some whole lines of the output, in which `…` stands for any text."""
    pattern = ".*".join(re.escape(part) for part in shown.strip().split("…"))
    assert re.search(f"(?ms)^ *{pattern}$", output), f"the manual has:\n{shown}\nnot:\n{output}"


def follow(reader: Reader, example: Example, default_program: str) -> None:
    command = runnable(example.command, default_program)
    ours = r"(crownhead|crownhead-play|connect[-_]four)( |$)"
    assert re.match(ours, command), "make this command runnable, or give its reason in NOT_RUN"
    if re.fullmatch(r"crownhead(-play page|-play dxp| [a-z]+)", example.command):
        # A sentence names the command, and leaves out its arguments.
        done = reader.type(f"{command} --help")
    elif re.match(r"\S+ web\b", command):
        assert "Crownhead" in fetch(reader.serve(shrunk(command)))
        return
    elif re.match(r"\S+ dxp\b(?!.*--connect)", command):
        reader.serve(shrunk(command))
        return
    else:
        done = reader.type(shrunk(command))

    if example.output is None:
        assert done.returncode == 0, f"{done.args[-1]}\n{done.stdout}"
    elif shrunk(command) == command:
        assert_shown(example.output, done.stdout)
    else:
        assert_shown(outline(example.output), outline(done.stdout))


@pytest.mark.parametrize("page", [page for page, found in PAGE_EXAMPLES.items() if found])
def test_a_pages_commands_run(reader: Reader, subtests: pytest.Subtests, page: str) -> None:
    program = "connect-four" if page == "docs/library.md" else "crownhead"
    for example in dict.fromkeys(PAGE_EXAMPLES[page]):
        with subtests.test(example.command):
            if example.command.startswith("scripts/"):
                assert (ROOT / example.command.split()[0]).exists()
            if not is_excused(example.command):
                follow(reader, example, program)


def test_every_reason_has_its_command() -> None:
    commands = [example.command for page in PAGES for example in examples(page)]
    assert [it for it in NOT_RUN if not any(re.match(it, command) for command in commands)] == []


def test_every_option_that_is_named_exists(reader: Reader) -> None:
    helps = []
    for program in ["crownhead", "crownhead-play"]:
        helps.append(reader.run(program, "--help").stdout)
        for name in re.findall(r"^  ([a-z]+)  ", helps[-1], re.MULTILINE):
            helps.append(reader.run(program, "help", name).stdout)
    option = re.compile(r"--[a-z][a-z-]*")
    of_cargo = {"--features", "--release", "--workspace"}
    known = {*option.findall("\n".join(helps)), *of_cargo}
    named = {
        (Path(page).name, name)
        for page in PAGES
        for span in spans(page)
        if span.startswith("--")
        for name in option.findall(span)
    }
    assert len(named) > 50
    assert sorted((page, name) for page, name in named if name not in known) == []
