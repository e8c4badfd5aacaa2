"""Typing each kind of bad move, and watching that it is refused and not counted."""

from collections.abc import Callable

from puzzlequest.core.grid import SLIDES
from puzzlequest.core.slide.board import Board
from puzzlequest.grading.slide import points
from puzzlequest.grading.slide.driver import Driver, Play
from puzzlequest.grading.slide.screen import read_screen

_Typist = Callable[[Driver, Board, str], str | None]
"""Given the board and the key that is due, gives the line to type; None if not on this square."""


def _blocked(driver: Driver, board: Board, key: str) -> str | None:
    """Give a key that cannot be used here, and that the prompt does not offer."""
    if (board.width, board.gap) in driver.misprompted and len(driver.misprompted) <= board.width:
        return None
    return next((driver.controls[move] for move in SLIDES if move not in board.legal_moves), None)


BAD_MOVES: dict[str, _Typist] = {
    "a letter that is no key": lambda driver, board, key: driver.spare,
    "a move that is no letter": lambda driver, board, key: "7",
    "an empty move": lambda driver, board, key: "",
    "several letters as a move": lambda driver, board, key: "".join(driver.names)[:2],
    "a move with a space in it": lambda driver, board, key: f"{key} {driver.spare}",
    "a blocked move": _blocked,
}
LOOSE_MOVES: dict[str, _Typist] = {
    "an upper-case move": lambda driver, board, key: key.upper(),
    "a move with spaces round it": lambda driver, board, key: f" {key} ",
}


def refuses(play: Play, kind: str, line: str) -> bool:
    """Type a bad line, record what is wrong with the response, and tell whether play goes on."""
    ledger, run, screen = play.driver.ledger, play.run, play.answer(line)
    if name := ledger.wreck(points.VALIDATION, run, f"on {kind}"):
        ledger.add_instance(name, kind)
    elif run.ending:
        ledger.fault(points.VALIDATION, "bad-move-ends", "A bad move ends the program", run)
        ledger.add_instance("bad-move-ends", kind)
    elif read_screen(screen).shows_other_than(play.board):
        ledger.fault(points.VALIDATION, "bad-move-taken", "A bad move changes the board", run)
        ledger.add_instance("bad-move-taken", kind)
    else:
        if not play.driver.remarks([screen]):
            play.driver.blame_silence(run, kind)
        return True
    return False


def takes(play: Play, kind: str, line: str, move: str) -> bool:
    """Type a key loosely, record what is wrong with the response, and tell whether play goes on."""
    ledger, run, screen = play.driver.ledger, play.run, play.answer(line)
    if name := ledger.wreck(points.VALIDATION, run, f"on {kind}"):
        ledger.add_instance(name, kind)
        return False
    if play.board.apply(move) in read_screen(screen).boards:
        play.board, play.moves = play.board.apply(move), play.moves + 1
        return True
    if line.isupper():
        ledger.fault(points.KEYS, "case", "Upper-case letters do not work", run)
        ledger.add_instance("case", kind)
    elif play.driver.remarks([screen]) and not run.ending:
        ledger.notes.append(f"It asks again after {kind}, where it could ignore them.")
    else:
        play.driver.blame_silence(run, kind)
    return not run.ending
