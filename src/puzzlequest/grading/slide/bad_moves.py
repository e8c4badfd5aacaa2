"""Typing each kind of bad move, and watching that it is refused and not counted."""

from collections.abc import Callable

from puzzlequest.core.grid import SLIDES
from puzzlequest.core.slide.board import Board
from puzzlequest.grading.slide import points
from puzzlequest.grading.slide.screen import read_screen
from puzzlequest.grading.slide.table import Play, Table

_Typist = Callable[[Table, Board, str], str | None]
"""Given the board and the key that is due, gives the line to type; None if not on this square."""


def _blocked(table: Table, board: Board, key: str) -> str | None:
    """Give a key that cannot be used here, and that the prompt does not offer."""
    if (board.width, board.gap) in table.misprompted and len(table.misprompted) <= board.width:
        return None
    return next((table.controls[move] for move in SLIDES if move not in board.legal_moves), None)


BAD_MOVES: dict[str, _Typist] = {
    "a letter that is no key": lambda table, board, key: table.spare,
    "a move that is no letter": lambda table, board, key: "7",
    "an empty move": lambda table, board, key: "",
    "several letters as a move": lambda table, board, key: "".join(table.names)[:2],
    "a move with a space in it": lambda table, board, key: f"{key} {table.spare}",
    "a blocked move": _blocked,
}
LOOSE_MOVES: dict[str, _Typist] = {
    "an upper-case move": lambda table, board, key: key.upper(),
    "a move with spaces round it": lambda table, board, key: f" {key} ",
}


def refuses(play: Play, kind: str, line: str) -> bool:
    """Type a bad line, record what is wrong with the response, and tell whether play goes on."""
    ledger, run, screen = play.table.ledger, play.run, play.answer(line)
    if name := ledger.wreck(points.VALIDATION, run, f"on {kind}"):
        goes_on = False
    elif run.ending:
        name, goes_on = "bad-move-ends", False
        ledger.fault(points.VALIDATION, name, "A bad move ends the program", run)
    elif read_screen(screen).shows_other_than(play.board):
        name, goes_on = "bad-move-taken", False
        ledger.fault(points.VALIDATION, name, "A bad move changes the board", run)
    elif not play.table.remarks([screen]):
        name, goes_on = "no-message", True
        ledger.fault(points.VALIDATION, name, "Bad input gets no message", run)
    else:
        return True
    ledger.add_instance(name, kind)
    return goes_on


def takes(play: Play, kind: str, line: str, move: str) -> bool:
    """Type a key loosely, record what is wrong with the response, and tell whether play goes on."""
    ledger, run, screen = play.table.ledger, play.run, play.answer(line)
    if name := ledger.wreck(points.VALIDATION, run, f"on {kind}"):
        ledger.add_instance(name, kind)
        return False
    if play.board.apply(move) in read_screen(screen).boards:
        play.board, play.moves = play.board.apply(move), play.moves + 1
        return True
    if line.isupper():
        ledger.fault(points.KEYS, "case", "Upper-case letters do not work", run)
        ledger.add_instance("case", kind)
    elif play.table.remarks([screen]) and not run.ending:
        ledger.notes.append(f"It asks again after {kind}, where it could ignore them.")
    else:
        ledger.fault(points.VALIDATION, "no-message", "Bad input gets no message", run)
        ledger.add_instance("no-message", kind)
    return not run.ending
