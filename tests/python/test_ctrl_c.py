"""Another thread interrupts calls that would last an hour, so they must release the GIL."""

import signal
import threading
import time

import pytest

import crownhead
from program import SMALL


@pytest.fixture(autouse=True)
def usual_handler():
    """Installs the usual handler, since a process started in the background ignores SIGINT."""
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, earlier)


def interrupt(call, is_due):
    def wait_and_signal():
        while not is_due():
            time.sleep(0.01)
        signal.raise_signal(signal.SIGINT)

    def begin():
        threading.Thread(target=wait_and_signal, daemon=True).start()
        call()

    with pytest.raises(KeyboardInterrupt):
        begin()


def once_at_work():
    start = time.process_time()
    return lambda: time.process_time() > start + 0.3


def test_training_is_saved(tmp_path):
    rounds = []
    order = {"out": tmp_path, "time": "1h", "settings": SMALL, "on_round": rounds.append}
    interrupt(lambda: crownhead.train("english", **order), lambda: len(rounds) > 2)
    assert max(crownhead.samples(tmp_path)["round"]) >= 3


def test_a_search_ends():
    model = crownhead.Model.load("english")
    interrupt(lambda: model.search(crownhead.Board(), time=3600), once_at_work())
    assert model.search(crownhead.Board(), sims=10)


@pytest.mark.parametrize("opponent", ["random", lambda board: board.legal_moves[0]])
def test_a_match_ends(opponent):
    interrupt(lambda: crownhead.match("alphabeta,time=1h", opponent, games=2), once_at_work())
