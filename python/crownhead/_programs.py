"""The commands `crownhead` and `crownhead-play`."""

import signal
import sys

from . import _native


def trainer() -> int:
    _leave_ctrl_c_to_the_program()
    return _native.run_trainer(["crownhead", *sys.argv[1:]])


def player() -> int:
    _leave_ctrl_c_to_the_program()
    return _native.run_player(["crownhead-play", *sys.argv[1:]])


def _leave_ctrl_c_to_the_program() -> None:
    """Python's own handler would only take note of it, until the program had ended."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
