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
from puzzlequest.solvers.slide.threads import defer_ctrl_c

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
    done = set[Future[Result]]()  # asking a future would take its lock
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
        while pending and (pending[0] in done or len(pending) > most_pending):
            if pending[0] in done:
                done.remove(pending[0])
                yield pending.popleft().result()
            else:
                with defer_ctrl_c():  # wake once for many results, but soon
                    wait(list(pending)[: len(pending) // 2 + 1], timeout=0.05)
                watch(running.copy())

    try:
        try:
            for entry in entries:
                with defer_ctrl_c():
                    pending.append(pool.submit(solve, *entry))
                    pending[-1].add_done_callback(done.add)
                yield from finished(_AHEAD * core_count())
            yield from finished(0)
        finally:
            with defer_ctrl_c() as waiting:
                stop.set()
                pool.shutdown(cancel_futures=True)
                waiting.clear()  # a second Ctrl-C must not cost the best solutions
    except KeyboardInterrupt:
        if optimal or time_limit is not None:
            begun = [future for future in pending if not future.cancelled()]
            yield from (future.result() for future in begun if not future.exception())
        raise
