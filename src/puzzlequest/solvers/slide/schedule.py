"""Which search runs when: an anytime search, for every board.

Beam search lowers an upper bound, the length of the best solution. IDA* raises a lower bound.
The solver takes turns at the two, with more effort each time, and a solution is optimal once the
bounds meet. By default the turns end after the second beam. Up to there every decision is made
from counts of nodes, so every run gives the same solution.
"""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from math import inf, sqrt
from threading import Event
from time import perf_counter
from typing import NamedTuple

from puzzlequest.core.errors import GaveUpError, PuzzleError
from puzzlequest.core.slide.board import Board
from puzzlequest.core.slide.goals import Goal, check_reachable
from puzzlequest.solvers.slide import native
from puzzlequest.solvers.slide.beam import QUICK, Effort, stages
from puzzlequest.solvers.slide.ida_star import Proof, can_prove
from puzzlequest.solvers.slide.pattern_db import Progress, Views, no_progress, open_views
from puzzlequest.solvers.slide.patterns import DEFAULT_AREA, LARGE_AREA, PROVED_BOTH_WAYS
from puzzlequest.solvers.slide.search import Arrangement, Found, joined, never, undone
from puzzlequest.solvers.slide.symmetry import upright
from puzzlequest.solvers.slide.threads import side_by_side

_NODES_A_SECOND = 30_000_000  # roughly, on one core: only for weighing a proof against the clock
_HOPELESS_NODES = 30 * 24 * 3600 * _NODES_A_SECOND


@dataclass(frozen=True, slots=True)
class Solution:
    """A way to solve a board."""

    moves: str
    """The gap's moves, as letters from U, D, L, R."""
    tiles: tuple[int, ...] = field(repr=False)
    """The numbers to slide, in order."""
    optimal: bool
    """Whether it is proved that no solution is shorter."""
    nodes: int = field(compare=False, repr=False)
    """How many boards the searches generated."""
    seconds: float = field(compare=False, repr=False)
    """How long it took, tables aside."""

    @property
    def length(self) -> int:
        """How many moves it takes."""
        return len(self.moves)


class Budget(NamedTuple):
    """The effort of each turn: for IDA* in the kernel's nodes, and for a beam in boards kept."""

    first_nodes: int = 100_000
    quick_nodes: int = 2_000_000
    default_nodes: int = 100_000_000
    long_nodes: int = 400_000_000
    """The default on sizes that have default tables. Only a longer proof gets the large tables."""
    default_beam: int = 6_000_000
    widest_beam: int = 200_000_000


class Solver:
    """The solving of one board. Other threads may watch its properties."""

    def __init__(
        self,
        board: Board,
        goal: Goal = "last",
        time_limit: float | None = None,
        optimal: bool = False,
        stop: Event | None = None,
        progress: Progress = no_progress,
        budget: Budget | None = None,
    ) -> None:
        if time_limit is not None and not time_limit >= 0:
            raise PuzzleError(f"a time limit is a number of seconds from 0 up, not {time_limit}")
        check_reachable(board, goal)
        self._given = board
        self._board, self._symmetry = upright(Arrangement.of(board, goal))
        self._time_limit = inf if time_limit is None else time_limit
        self._wants_proof, self._budget = optimal, budget or Budget()
        self._should_stop, self._progress = stop.is_set if stop else never, progress
        self._size, self._began = self._board.size, perf_counter()
        self._slowness = 1 if native.runs(self._size) else native.PYTHON_SLOWNESS
        self._is_always_proved = can_prove(self._size)
        self._best: str | None = None
        self._beam_nodes = 0
        self._views = self._open_views(self._board, large=False)
        self._proof = Proof(self._board, self._views)
        self._proofs = [self._proof]  # with those that it has replaced
        self._for_the_board: Callable[[str], str] = str  # converts the proof's moves

    @property
    def seconds(self) -> float:
        """The time so far, less that spent on tables."""
        return perf_counter() - self._began

    @property
    def nodes(self) -> int:
        return self._beam_nodes + sum(proof.nodes for proof in self._proofs)

    @property
    def length(self) -> int | None:
        """That of the best solution so far."""
        return None if self._best is None else len(self._best)

    @property
    def bound(self) -> int:
        """No solution is shorter."""
        return max(proof.bound for proof in self._proofs)

    def solve(self) -> Solution:
        """Return the best solution that the effort allows."""
        budget = self._budget
        self._deepen(budget.quick_nodes if self._is_always_proved else budget.first_nodes)
        if self._best is None:
            self._take_turns(budget)
        moves = self._symmetry.undo(self._best or "")
        tiles, is_optimal = self._given.tiles_slid(moves), len(moves) == self.bound
        return Solution(moves, tiles, is_optimal, self.nodes, self.seconds)

    def _take_turns(self, budget: Budget) -> None:
        if self._size.area <= native.KERNEL_AREA:  # else nearly all the work would be done twice
            self._beam(QUICK)
        if self._size.area > LARGE_AREA:  # no tables will help, but this forecast is rough
            self._warn_beyond(1e6 * _HOPELESS_NODES)
        is_sure = self._is_always_proved and self._time_limit == inf
        self._deepen(inf if is_sure else budget.quick_nodes)
        seconds = self._beam(budget.default_beam)
        if not self._wants_proof and self._time_limit == inf:
            has_tables = self._size.area <= DEFAULT_AREA
            self._deepen(budget.long_nodes if has_tables else budget.default_nodes)
            return
        if self._wants_proof and self._size.area <= LARGE_AREA:
            self._prepare_long_proof(budget)
        self._widen(budget.default_beam, seconds)
        self._deepen(inf if self._wants_proof else self._nodes_in(10 * self._seconds_left))

    def _widen(self, boards: float, seconds: float) -> None:
        """Go on from a beam that took so long to wider ones, until a proof is the better buy."""
        while not self._is_finished and boards < self._budget.widest_beam:
            self._deepen(self._nodes_in(min(80 * seconds, 3 * self._seconds_left)))
            factor = 0.8 * self._seconds_left / seconds  # for a beam that fills the time
            if factor < 1.5:
                return
            if factor > 32 or self._wants_proof:
                factor = min(factor, 4)
            boards = min(boards * factor, self._budget.widest_beam)
            seconds = self._beam(int(boards))

    def _prepare_long_proof(self, budget: Budget) -> None:
        """Finish a short proof. For a long one, take the large tables and the cheaper end."""
        self._deepen(budget.long_nodes)
        if self._is_finished:
            return
        if (views := self._open_views(self._board, large=True)) not in ((), self._views):
            self._views, self._proof = views, Proof(self._board, views)
            self._proofs.append(self._proof)
            self._deepen(budget.long_nodes)
        if self._size == PROVED_BOTH_WAYS and not self._is_finished:
            self._prove_from_the_goal_if_cheaper()
        self._warn_beyond(_HOPELESS_NODES)

    def _prove_from_the_goal_if_cheaper(self) -> None:
        """The distance is the same from either end, but the tables see other patterns.

        One end often takes a tenth of the other's nodes, and that changes little between rounds.
        """
        self._deepen(min(self._nodes_to_prove / 10, self._nodes_in(10)))
        inverse, symmetry = upright(self._board.inverse())
        other = Proof(inverse, self._open_views(inverse, large=True))
        self._proofs.append(other)

        def is_dearer() -> bool:
            return other.nodes > self._proof.nodes or self._is_late()

        while other.bound < self._proof.bound and not is_dearer():
            other.next_round(is_dearer, is_shared=True)
        if not is_dearer():
            self._proof = other
            self._for_the_board = lambda moves: undone(symmetry.undo(moves))

    def _deepen(self, nodes: float) -> None:
        """Do rounds of IDA*: all, if the proof seems to fit in so many nodes.

        If not, do those that take a small share, which shrinks as the proof looks farther off.
        Early forecasts are too high, and those rounds correct them.
        """
        proof = self._proof
        while not self._is_finished and not self._is_late():
            ratio = nodes / self._nodes_to_prove
            share = 1 if ratio >= 1 else min(sqrt(ratio), 0.04)
            allowed = share * nodes / self._slowness
            if proof.forecast(proof.bound + 2) > allowed:
                return
            bound, most = proof.bound, proof.nodes + 3 * allowed
            proof.next_round(
                partial(self._is_past, most), is_shared=nodes > self._budget.quick_nodes
            )
            if proof.moves is not None:
                self._best = self._for_the_board(proof.moves)
            elif proof.bound == bound:
                return

    def _beam(self, boards: int) -> float:
        """Run a beam from each end, and keep the shortest solution. Return the seconds taken."""

        def search(is_backwards: bool, abandoned: Event) -> Found:
            effort = Effort(
                boards, lambda: self._is_late() or abandoned.is_set(), self._should_stop
            )
            if boards == QUICK:  # the first solution is always finished
                effort = Effort()
            if not is_backwards:
                return joined(stages(self._board, effort))
            moves, nodes = joined(stages(self._board.inverse(), effort))
            return Found(undone(moves), nodes)

        if self._is_finished:
            return inf
        began = perf_counter()
        ends = [False, True] if native.runs(self._size) else [False]
        try:
            for moves, nodes in side_by_side(search, ends):
                self._beam_nodes += nodes
                if self._best is None or len(moves) < len(self._best):
                    self._best = moves
        except GaveUpError:
            if self._best is None:
                raise
        return perf_counter() - began + 1e-6

    def _open_views(self, arrangement: Arrangement, large: bool) -> Views:
        """Return the best tables allowed, or none if stopped. Their time is not in ``seconds``."""
        spent = self.seconds
        try:
            return open_views(arrangement, self._progress, self._should_stop, large)
        except GaveUpError:
            return ()
        finally:
            self._began = perf_counter() - spent

    def _warn_beyond(self, nodes: float) -> None:
        if self._wants_proof and not self._is_finished and self._nodes_to_prove > nodes:
            logging.getLogger("puzzlequest").warning(
                "Warning: a proof is hopeless for this board: it would take months at the least. "
                "The search goes on until it is stopped, and then gives its best solution."
            )

    @property
    def _nodes_to_prove(self) -> float:
        """A forecast, in the kernel's nodes, that allows for the best being two moves too long."""
        length = max((self.length or 0) - 2, self._proof.bound + 2)
        return self._proof.forecast(length) * self._slowness

    def _nodes_in(self, seconds: float) -> float:
        return seconds * _NODES_A_SECOND * native.core_count()

    @property
    def _seconds_left(self) -> float:
        return self._time_limit - self.seconds

    def _is_late(self) -> bool:
        return self._should_stop() or self._seconds_left <= 0

    def _is_past(self, nodes: float) -> bool:
        return self._proof.nodes > nodes or self._is_late()

    @property
    def _is_finished(self) -> bool:
        if self._best is None:
            return False
        if self._is_always_proved:  # these wait for IDA*'s own solution, which never changes
            return self._is_late() or self._proof.moves is not None
        return self._is_late() or len(self._best) == self.bound
