"""Checking the choice of puzzle, and the shuffles of each size."""

from collections.abc import Sequence
from typing import NamedTuple

from puzzlequest.core.grid import Size
from puzzlequest.core.slide.board import Board
from puzzlequest.grading.slide import points
from puzzlequest.grading.slide.driver import Driver
from puzzlequest.grading.slide.opening import Steps, Way, answers, dealt, other_sizes
from puzzlequest.grading.slide.screen import SIDES, read_screen
from puzzlequest.grading.slide.wording import tells_of_win

SHUFFLES = 64  # misses a fault that shows one time in eight once in 5,000 tries
_MIN_DIFFERENT = 16
_MAX_SOLVED = 2  # a short random walk comes home now and then


class Deal(NamedTuple):
    """A board, and how to be dealt it again."""

    steps: Steps
    number: int
    board: Board


def puzzle_name(side: int) -> str:
    """Name a puzzle by its tiles."""
    return f"{side * side - 1}-puzzle"


def find_sizes(driver: Driver, way: Way) -> dict[int, Steps]:
    """Find the answers that give each size, and fail the point if one is not on offer."""
    found = {way.board.width: way.steps}
    (other,) = set(SIDES) - set(found)
    name, ledger = puzzle_name(other), driver.ledger
    wrecks, unread = [], []
    for steps in other_sizes(way.steps):
        run = driver.starter.start(answers(steps))
        if not run.ending and (board := dealt(run, len(steps))) and board.width == other:
            return dict(sorted((found | {other: steps}).items()))
        if any(
            step.role == "size" and step.answer.isdigit() for step in set(steps) - set(way.steps)
        ):
            wrecks += [run] if run.ending and run.ending.fault else []
            reading = read_screen(run.screen)
            unread += [run] if reading.has_grid and not reading.boards else []
    run = driver.starter.start(answers(way.steps))
    has_menu = any(step.role == "size" for step in way.steps)
    if wrecks and has_menu:
        likeliest = max(wrecks, key=lambda each: bool({"2", "15"} & set(each.typed)))
        ledger.wreck(points.SHUFFLE, likeliest, f"when the {name} is chosen")
    elif unread or (has_menu and not _always_deals(driver, way)):
        title = f"No answer was found that gives a readable {name}"
        ledger.doubt(points.SHUFFLE, "size-unread", title, unread[0] if unread else run)
    else:
        detail = f"Only the {puzzle_name(way.board.width)} could be played."
        ledger.fault(points.SHUFFLE, "one-size", f"The {name} cannot be chosen", run, detail)
    return found


def _always_deals(driver: Driver, way: Way) -> bool:
    """Tell whether the menu takes a second choice, and deals the same size for it."""
    runs = (driver.starter.start(answers(steps)) for steps in other_sizes(way.steps, ("2", "15")))
    return any(driver.asks_for_move(run) for run in runs)


def check_shuffles(driver: Driver, side: int, steps: Steps) -> list[Deal]:
    """Look at many shuffles of one size, and return those that are not solved."""
    ledger, name = driver.ledger, puzzle_name(side)
    deals = []
    for number in range(SHUFFLES):
        run = driver.starter.start(answers(steps), number)
        if ledger.wreck(points.SHUFFLE, run, f"while dealing the {name}"):
            break
        if (board := dealt(run, len(steps))) and board.width == side:
            deals.append(Deal(steps, number, board))
        elif tells_of_win(driver.remarks([run.screen])):  # a win may omit the last board
            deals.append(Deal(steps, number, Board.solved(Size(side, side))))
        else:
            title = f"A deal of the {name} could not be read as a board"
            ledger.doubt(points.SHUFFLE, "deal-unread", title, run)
    _judge(driver, name, deals)
    return [deal for deal in deals if not deal.board.is_solved]


def _judge(driver: Driver, name: str, deals: Sequence[Deal]) -> None:
    """Check that the boards are solvable and random."""

    def fail(problem: str, title: str, deal: Deal, instance: str) -> None:
        """Fail the point, with a deal as evidence."""
        run = driver.starter.start(answers(deal.steps), deal.number)
        driver.ledger.fault(points.SHUFFLE, problem, title, run)
        driver.ledger.add_instance(problem, f"{instance} {len(deals)} shuffles of the {name}")

    if bad := [deal for deal in deals if not deal.board.is_solvable]:
        fail("unsolvable", "An unsolvable board is dealt", bad[0], f"{len(bad)} of")
    solved = [deal for deal in deals if deal.board.is_solved]
    different = len({deal.board for deal in deals})
    if len(deals) == SHUFFLES and different < _MIN_DIFFERENT:
        boards = "the same board" if different == 1 else f"only {different} different boards"
        fail("not-random", "The board is not random", deals[0], f"{boards} in")
    elif len(solved) > _MAX_SOLVED:
        fail("dealt-solved", "A solved board is dealt", solved[0], f"{len(solved)} of")
    elif solved:
        driver.ledger.notes.append(
            f"{len(solved)} of {len(deals)} shuffles of the {name} came out solved."
        )
