"""Solving many boards, on all cores."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from threading import Event
from typing import NamedTuple

from puzzlequest.core.errors import InvalidBoardError
from puzzlequest.core.slide.board import Board
from puzzlequest.core.slide.goals import Goal, can_reach
from puzzlequest.solvers.board_checks import nearer_goals
from puzzlequest.solvers.slide.native import core_count
from puzzlequest.solvers.slide.pattern_db import Progress
from puzzlequest.solvers.slide.schedule import Solution, Solver

_AHEAD = 32  # boards a core: enough that one hard board does not idle the other cores

Entry = tuple[int | None, Board | InvalidBoardError]
"""A line's number, if there is a file, and the board that starts there."""


class Result(NamedTuple):
    line: int | None
    board: Board | InvalidBoardError
    solution: Solution | None
    """None if the board is invalid or cannot reach the goal."""
    nearer_goals: dict[str, int]


def solve_all(
    entries: Iterable[Entry],
    goal: Goal,
    time_limit: float | None,
    optimal: bool,
    progress: Progress,
    watch: Callable[[dict[Solver, int | None]], None],
) -> Generator[Result, None, None]:
    """Yield the results in the entries' order. Closing this stops the searches.

    While it waits, ``watch`` is shown the running solvers and their lines, the oldest first.
    With a time limit or ``optimal``, Ctrl-C yields the best solutions so far before it is raised.
    """
    pool, stop = ThreadPoolExecutor(core_count()), Event()
    pending = deque[Future[Result]]()
    running: dict[Solver, int | None] = {}

    def solve(line: int | None, board: Board | InvalidBoardError) -> Result:
        if not (isinstance(board, Board) and can_reach(board, goal)):
            return Result(line, board, None, {})
        solver = Solver(board, goal, time_limit, optimal, stop, progress)
        running[solver] = line
        solution = solver.solve()
        del running[solver]
        return Result(line, board, solution, nearer_goals(board, goal, solution))

    def finished(most_pending: int) -> Iterator[Result]:
        while pending and (pending[0].done() or len(pending) > most_pending):
            if pending[0].done():
                yield pending.popleft().result()
            else:  # wake once for many results, but soon: Windows does not interrupt a wait
                wait(list(pending)[: len(pending) // 2 + 1], timeout=0.05)
                watch(running.copy())

    try:
        try:
            for entry in entries:
                pending.append(pool.submit(solve, *entry))
                yield from finished(_AHEAD * core_count())
            yield from finished(0)
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)
    except KeyboardInterrupt:
        if optimal or time_limit is not None:
            begun = [future for future in pending if not future.cancelled()]
            yield from (future.result() for future in begun if not future.exception())
        raise
