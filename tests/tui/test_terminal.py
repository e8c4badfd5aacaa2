"""Real processes on a real pseudo-terminal."""

import os
import re
import signal
import sys
import time

import pytest

from puzzlequest.play.saves import load_last
from puzzlequest.store.games import list_finished
from tests.support import Terminal

termios = pytest.importorskip("termios")
UTF_8 = {"LC_ALL": "C.UTF-8"}


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def assert_restored(terminal):
    for mode in (b"1049", b"1000", b"1003"):  # the other screen, and the mouse
        assert re.findall(rb"\x1b\[\?" + mode + rb"([hl])", terminal.seen)[-1] == b"l"
    assert re.findall(rb"\x1b\[\?25([hl])", terminal.seen)[-1] == b"h"
    assert termios.tcgetattr(terminal.fd)[3] & termios.ICANON
    assert b"Traceback" not in terminal.seen


def test_a_killed_game_is_resumed_and_won(database):
    with Terminal("play", "maze", "maze1.txt", env=UTF_8) as terminal:
        terminal.expect("0 moves")
        terminal.type("\x1b[B\x1b[A" * 50 + "s")
        terminal.expect("202 moves")
        terminal.type("u?")
        terminal.expect("Lead Ash")
        wait_for(lambda: load_last(database)[0].game.undone == "ss")
        terminal.process.kill()
    few_colours = {**UTF_8, "TERM": "xterm", "COLORTERM": ""}
    with Terminal("play", "resume", env=few_colours) as terminal:
        terminal.expect("202 moves")
        terminal.type("yd")
        terminal.expect("the optimum is 4")
        terminal.type("q")
        assert terminal.finish() == 0
        assert_restored(terminal)
        assert b"48;5;23" in terminal.seen  # the floor, which is none of the sixteen colours
        assert terminal.seen.endswith(b"puzzlequest play maze maze1.txt\r\n")
    assert [(entry.outcome, entry.length) for entry in list_finished(database)] == [("won", 204)]


@pytest.mark.parametrize(("ending", "status"), [("\x03", 130), (signal.SIGTERM, 143)])
def test_the_terminal_is_restored_and_gets_only_what_it_can_show(ending, status):
    plain = {"LC_ALL": "C", "NO_COLOR": "1"}
    with Terminal("play", "slide", "--board", "1 2 3/4 5 6/0 7 8", env=plain) as terminal:
        terminal.expect("0 moves")
        os.write(terminal.fd, b"\xff\xe9s")
        terminal.expect("1 move")
        terminal.type(ending) if isinstance(ending, str) else terminal.process.send_signal(ending)
        assert terminal.finish() == status
        assert_restored(terminal)
        assert terminal.seen.isascii()
        codes = {
            code
            for sgr in re.findall(rb"\x1b\[([\d;]*)m", terminal.seen)
            for code in sgr.split(b";")
        }
        assert codes <= {b"0", b"1", b"2", b"7", b"39", b"49"}


@pytest.mark.skipif(sys.platform != "linux", reason="hang-ups differ between systems")
def test_closing_the_terminal_ends_the_game_and_keeps_it(database):
    with Terminal("play", "maze", "maze1.txt", env=UTF_8) as terminal:
        terminal.expect("0 moves")
        terminal.type("s")
        terminal.expect("2 moves")
        with open(os.devnull) as nothing:
            os.dup2(nothing.fileno(), terminal.fd)  # closes our side
        assert terminal.process.wait(60) == 129
    attempt, _ = load_last(database)
    assert attempt.game.moves == "ss"
    assert attempt.seconds > 0
