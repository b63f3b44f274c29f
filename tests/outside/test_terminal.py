"""The terminal game on a real terminal, where a line can be edited."""

import os
import pty
import select
import subprocess

import pytest

LEFT, UP, BACKSPACE = "\x1b[D", "\x1b[A", "\x7f"


@pytest.fixture
def answer(crownhead_play, tmp_path):
    """Types some keys, and reads until the program has said some words."""
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": "1"}
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    game = subprocess.Popen(
        [crownhead_play, "--seed", "1"], cwd=tmp_path, env=environment, **streams
    )

    def answer(keys, words):
        os.write(ours, keys.encode())
        heard = b""
        while words.encode() not in heard or b"Your move" not in heard.split(words.encode(), 1)[1]:
            assert select.select([ours], [], [], 30)[0], heard
            heard += os.read(ours, 4096)

    answer("", "You play")
    yield answer
    os.write(ours, b"\x04")
    assert game.wait(30) == 0
    os.close(ours)
    os.close(theirs)


def test_a_line_is_edited_and_an_earlier_one_recalled(answer):
    answer(f"12-15{LEFT * 3}{BACKSPACE}1\r", "White plays")
    answer("list\r", "1. 11-15")
    answer(f"{UP}{UP}\r", "Sorry")


def test_lines_that_are_typed_ahead_are_all_read(answer):
    answer("11-15\rlist\rrules\r", "A third repetition")
