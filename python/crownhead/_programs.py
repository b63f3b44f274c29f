"""The commands `crownhead` and `crownhead-play`."""

import signal
import sys

from . import _native


def trainer() -> int:
    _restore_default_sigint()
    return _native.run_trainer(["crownhead", *sys.argv[1:]])


def player() -> int:
    _restore_default_sigint()
    return _native.run_player(["crownhead-play", *sys.argv[1:]])


def _restore_default_sigint() -> None:
    """Python's handler would put off Ctrl-C until the compiled program had ended."""
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
