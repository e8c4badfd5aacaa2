import signal
import sys

import pytest

from puzzlequest import parse_board
from puzzlequest.solvers.board_batch import solve_all
from puzzlequest.solvers.slide.pattern_db import no_progress
from puzzlequest.solvers.slide.threads import side_by_side


def batch():
    entries = [(1, parse_board("1 0/3 2"))]
    list(solve_all(entries, "last", None, False, no_progress, lambda running: None))


def shared_work():
    side_by_side(lambda item, abandoned: item, [1, 2])


@pytest.mark.parametrize("work", [batch, shared_work])
def test_ctrl_c_inside_a_pool_is_raised_outside_it(work):
    def press(frame, event, arg):
        if event == "call" and frame.f_code.co_name == "submit":
            signal.raise_signal(signal.SIGINT)

    handler = signal.getsignal(signal.SIGINT)
    sys.setprofile(press)
    try:
        with pytest.raises(KeyboardInterrupt) as raised:
            work()
    finally:
        sys.setprofile(None)
    assert "submit" not in [entry.name for entry in raised.traceback]
    assert signal.getsignal(signal.SIGINT) is handler
