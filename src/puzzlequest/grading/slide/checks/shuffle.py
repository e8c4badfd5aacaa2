"""Point 3: the choice of puzzle, and a random, solvable board."""

from collections.abc import Iterable, Iterator

from puzzlequest.core.slide.board import Board
from puzzlequest.formats.board.words import parity_argument
from puzzlequest.grading.faults import Fault
from puzzlequest.grading.scheme import Severity
from puzzlequest.grading.slide.checks.point import HALF, WHOLE, Point
from puzzlequest.grading.slide.grid import Grid, puzzle_name
from puzzlequest.grading.slide.observations import Deal, Effect, MovePrompt, Observations
from puzzlequest.grading.slide.recording import Recording
from puzzlequest.grading.slide.screen import SIDES
from puzzlequest.solvers.slide import quick_solution

POINT = Point("shuffle")

_MIN_DIFFERENT = 12  # boards among the deals of a size
_MAX_SOLVED = 2  # a short random walk comes home now and then
_SHALLOW = 12  # moves from solved; a random 8-puzzle is 22 on average, and a 15-puzzle 53


def faults(seen: Observations) -> Iterator[Fault]:
    for deal in seen.sizes:
        if not deal.grid:
            yield _missing_size(deal)
    for deal in seen.deals:
        if deal.run.has_crashed:
            yield POINT.crash(deal.run, f"dealing the {puzzle_name(deal.side)}")
    for deals, when in ((seen.deals, ""), (seen.later_deals, " in a later game")):
        for grid, run in _boards(deals):
            if grid.missing:
                yield corrupt(POINT, f"A corrupt board is dealt{when}", grid, run)
            elif not grid.is_solvable:
                title = f"An unsolvable board is dealt{when}"
                why = parity_argument(grid.board, Board.solved(grid.board.size)).replace("\n", " ")
                yield POINT.fault("unsolvable", title, WHOLE, run, f"It is {grid}. {why}")
    yield from _lost_by_first_moves(seen)
    for side in SIDES:
        yield from _weak_shuffle(seen, side)


def is_left_out(size: Deal) -> bool:
    """Tell whether choosing a size brings no board of it, no crash, and no unread numbers."""
    is_unread = size.run.shown.has_numbers and not size.run.shown.grids
    return not (size.grid or size.run.has_crashed or is_unread)


def _missing_size(deal: Deal) -> Fault:
    name = puzzle_name(deal.side)
    if deal.run.has_crashed:
        return POINT.crash(deal.run, f"when the {name} is chosen")
    if is_left_out(deal):
        return POINT.fault("one-size", f"No answer gives a board of the {name}", HALF, deal.run)
    title = f"No board of the {name} could be read"
    return POINT.fault("size-unread", title, Severity.UNSETTLED, deal.run)


def corrupt(point: Point, title: str, grid: Grid, run: Recording) -> Fault:
    """Return the fault of a board that lacks a tile: the one on the screen, or else ``grid``."""
    grid = run.shown.grid or grid
    detail = f"It has no tile {' and no '.join(map(str, grid.missing))}: {grid}."
    return point.fault("corrupt", title, WHOLE, run, detail)


def _lost_by_first_moves(seen: Observations) -> Iterator[Fault]:
    """If every first move loses a tile, and not just the tile that slid, the deal is to blame."""
    if any(turn.effect is Effect.MOVED and not turn.before.missing for turn in seen.turns):
        return
    dealt = {deal.grid for deal in seen.deals}
    for before, move, effect, run in seen.turns:
        slid = before.after(move).cells[before.gap]
        if effect is Effect.TILE_LOST and before in dealt and run.grid and slid in run.grid.tiles:
            yield corrupt(POINT, "A new board is corrupt by its first move", before, run)


def _weak_shuffle(seen: Observations, side: int) -> Iterator[Fault]:
    """Deals differ from run to run and from game to game, and are not all but solved."""
    boards, later = _boards(seen.deals, side), _boards(seen.later_deals, side)
    if len(boards) < _MIN_DIFFERENT:
        return
    deals, run = f"{len(boards)} deals of the {puzzle_name(side)}", boards[0].run
    different = len({grid for grid, _ in boards})
    solved = [run for grid, run in boards if grid.is_solved]
    if different == 1:
        title = "The board is not random"
        yield POINT.fault("not-random", title, WHOLE, run, f"All {deals} are this one.")
        return
    if all(_is_shallow(grid) for grid, _ in boards):
        detail = f"None of {deals} is more than {_SHALLOW} moves from solved."
    elif different < _MIN_DIFFERENT:
        detail = f"There are only {different} different boards in {deals}."
    elif len(solved) > _MAX_SOLVED:
        run, detail = solved[0], f"{len(solved)} of {deals} are already solved."
    elif len(later) > 3 and len({grid for grid, _ in later}) == 1:
        run, detail = later[1].run, "Each later game of a run has the same board."
    else:
        return
    severity = HALF
    if seen.has_levels:
        severity = Severity.UNSETTLED
        detail += " Another answer gives other deals, so this may be only an easy level."
    yield POINT.fault("weak-shuffle", "The shuffle is too weak", severity, run, detail)


def _boards(deals: Iterable[Deal], side: int = 0) -> list[MovePrompt]:
    return [
        MovePrompt(deal.grid, deal.run) for deal in deals if deal.grid and side in (0, deal.side)
    ]


def _is_shallow(grid: Grid) -> bool:
    may_be = grid.manhattan <= _SHALLOW and grid.is_solvable
    return may_be and len(quick_solution(grid.board)) <= _SHALLOW
