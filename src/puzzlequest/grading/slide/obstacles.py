"""When a game cannot be played: what is plainly its fault, and what a person must judge."""

from puzzlequest.grading.slide import points
from puzzlequest.grading.slide.ledger import Ledger
from puzzlequest.grading.slide.opening import KEYS, Search, Way, answers
from puzzlequest.grading.slide.points import POINTS
from puzzlequest.grading.slide.screen import read_screen
from puzzlequest.grading.slide.starter import Starter
from puzzlequest.grading.slide.wording import shape

_NOT_LINE_BY_LINE = {"tkinter", "turtle", "pygame", "curses", "msvcrt", "termios", "keyboard"}


def explain_no_game(starter: Starter, ledger: Ledger, search: Search) -> None:
    """Account for every point of a program in which no game could be played."""
    run = search.furthest
    wreck = search.fatal or run
    error = wreck.ending.error if wreck.ending else ""
    if ledger.source.imports & _NOT_LINE_BY_LINE or error.startswith("ModuleNotFoundError"):
        title = "The program needs a window, a keyboard or a module that is not here"
        ledger.give_up(title, wreck, "", *(POINTS if run.ending else POINTS[1:]))
    elif run.ending:
        name = ledger.wreck(points.KEYS, run, "before it asks for anything") or "no-prompt"
        ledger.fault(points.KEYS, name, "The program ends without asking for anything", run)
        ledger.cite(name, *POINTS)
    elif name := ledger.wreck(points.VALIDATION, wreck, "before a game can start") or "":
        ledger.cite(name, *POINTS[1:])
    else:
        if search.way:
            _blame_keys(starter, ledger, answers(search.way.steps), search.way)
        elif search.stuck:
            _blame_keys(starter, ledger, answers(search.stuck[0]), None)
            run = search.stuck[1]
        title = "The grader could not follow this program"
        detail = "No answers led to a board that it could read and steer with four keys."
        ledger.give_up(title, run, detail, *POINTS[1:])


def _blame_keys(starter: Starter, ledger: Ledger, lines: list[str], way: Way | None) -> None:
    """Fail the update of the board if some key plainly does not bring one."""
    working = set(way.controls.values()) if way else set()
    path = way.to_centre if way else ()
    runs = [
        starter.start([*lines, *path, key])
        for key in (way.keys if way else KEYS)
        if key not in working
    ]
    if way and len(way.controls) == len(KEYS) - 1 and _is_central(starter, [*lines, *path]):
        if not ledger.wreck(points.BOARD, runs[0], "on a valid move"):
            ledger.fault(
                points.BOARD, "dead-key", "One of the keys does not slide its tile", runs[0]
            )
    elif not way and all(run.ending and run.ending.fault for run in runs):
        ledger.wreck(points.BOARD, runs[0], "on every move")
    elif not way and not any(read_screen(run.screen).has_grid for run in runs):
        # A key that works brings the prompt again and no complaint, and at least two must work.
        usual = {shape(line) for line in read_screen(starter.start(lines).screen).prose}
        quiet = [run for run in runs if {*map(shape, read_screen(run.screen).prose)} <= usual]
        if len(quiet) > 1 and not quiet[0].ending:
            ledger.fault(points.BOARD, "no-board", "No board is shown after a move", quiet[0])


def _is_central(starter: Starter, lines: list[str]) -> bool:
    """Tell whether the gap can go every way after some lines."""
    board = read_screen(starter.start(lines).screen).board
    return board is not None and len(board.legal_moves) == len(KEYS)
