"""The tutorial says what its experiments show, so they run with their own budgets."""

import re
import sys

from pages import blocks
from reader import Reader

PAGE = "docs/tutorial.md"


def test_the_code_shows_what_it_says(reader: Reader) -> None:
    done = reader.run(sys.executable, "-c", "\n".join(blocks(PAGE, "python")))
    printed = done.stdout
    assert done.returncode == 0, printed
    mistakes = [int(count) for count in re.findall(r"wrong in (\d+) of 4520", printed)]
    assert mistakes[0] > 1000, printed
    assert mistakes[-1] == 0, printed
    assert "lost against perfect play: 0 of" in printed
    assert re.findall(r"untrained +(\w+)", printed)[0] == "a3"
    assert "against english,search=policy: " in printed


def test_the_ablation_is_worse(reader: Reader) -> None:
    (command,) = blocks(PAGE, "sh")
    printed = reader.type(command).stdout
    assert re.search(r"learner.lambda=1 .* worse", printed), printed
