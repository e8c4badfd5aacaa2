"""How a win compares: with the optimum, and with the player's earlier games."""

from threading import Event
from typing import NamedTuple

from puzzlequest.core.maze.routes import shortest_route
from puzzlequest.core.slide.board import Board
from puzzlequest.store.puzzles import Start
from puzzlequest.store.records import Tally
from puzzlequest.store.report import format_time
from puzzlequest.store.saves import Attempt

_SEARCH_SECONDS = 15.0
_PROVABLE = 16  # squares. Up to here the solver searches for a proof, which can take minutes


class Par(NamedTuple):
    """The fewest moves that the solver found."""

    length: int
    is_optimal: bool


def find_par(start: Start, stop: Event) -> Par:
    """Solve a puzzle that has been won."""
    if not isinstance(start, Board):
        return Par(len(shortest_route(start.maze) or ""), True)
    from puzzlequest.solvers.slide import solve_board

    limit = _SEARCH_SECONDS if len(start.tiles) <= _PROVABLE else None
    solution = solve_board(start, time_limit=limit, stop=stop)
    return Par(solution.length, solution.optimal)


def against_par(moves: int, par: Par) -> str:
    """Set a move count against the optimum, or the best known."""
    if not par.is_optimal:
        return (
            f"the best known is {par.length}" if par.length < moves else "the best known solution"
        )
    if moves == par.length:
        return "the optimum, a perfect game"
    return f"the optimum is {par.length} (+{moves - par.length})"


def against_records(attempt: Attempt, earlier: Tally) -> list[tuple[str, bool]]:
    """Set a win against the earlier ones of its size: sentences, and whether each is a record."""
    time, moves = earlier.best_time, earlier.fewest_moves
    if attempt.helped:
        return [("With help, so it sets no record.", False)]
    if time is None or moves is None:
        return [("Personal best: your first at this size!", True)]
    records = []
    if attempt.seconds < time:
        records.append((f"Personal best time! It was {format_time(time)}.", True))
    if len(attempt.game.moves) < moves:
        records.append((f"Personal best for moves! It was {moves}.", True))
    return records or [(f"Your best: {format_time(time)}, and {moves} moves.", False)]
