"""IDA*: solutions that are proved shortest.

A round searches depth-first for a solution of one length, the bound, and cuts off each board
whose heuristic needs more moves than are left. The heuristic never overestimates, so a round
that fails proves that every solution is longer. It is pattern databases where the board has
them, and else Manhattan distances, to which the kernel adds linear conflicts.

Threads share a long round by taking its openings (its first few moves) in order. The earliest
opening that has a solution wins, so the result is the one that a single thread finds.
"""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from itertools import pairwise
from math import inf
from threading import Event, Lock

from puzzlequest.core.grid import Size
from puzzlequest.core.slide.board import FIFTEEN, Board
from puzzlequest.core.slide.goals import Goal
from puzzlequest.solvers.slide import native
from puzzlequest.solvers.slide.pattern_db import Views, new_search, open_views
from puzzlequest.solvers.slide.patterns import SMALL_AREA
from puzzlequest.solvers.slide.search import Arrangement, ShouldStop, distance, exits
from puzzlequest.solvers.slide.symmetry import upright
from puzzlequest.solvers.slide.threads import side_by_side

PYTHON_AREA = 9  # the largest boards that a search without tables always finishes
_SHARED_NODES = 1_000_000  # a shorter round is not worth sharing
_OPENINGS_A_CORE = 500
_PYTHON_POLL = 4096

_Round = Callable[[int, str, Callable[[int], bool]], tuple[str | None, int]]
"""Takes a bound, an opening and a test for stopping. Returns a solution or None, and the nodes."""


def can_prove(size: Size) -> bool:
    """Tell whether this install finds a shortest solution for every board of a size."""
    if native.HAS_KERNEL:
        return size == FIFTEEN or size.area <= SMALL_AREA
    return size.area <= PYTHON_AREA


def shortest(board: Board, goal: Goal = "last") -> str:
    """Return the gap's moves in a shortest solution, on a size that ``can_prove`` accepts."""
    arrangement, symmetry = upright(Arrangement.of(board, goal))
    return symmetry.undo(Proof(arrangement, open_views(arrangement)).search() or "")


class Proof:
    """An IDA* search that goes on a round at a time. Other threads may watch its attributes."""

    def __init__(self, arrangement: Arrangement, views: Views = ()) -> None:
        self._arrangement, self._views = arrangement, views
        searcher, estimate = self._new_searcher()
        self._searchers = [searcher]
        self._rounds: list[int] = []  # the nodes of each finished round
        self._growth = self._next_round = 8.0  # forecasts: a factor a round, and nodes
        self._lock = Lock()
        self.bound = estimate
        """No solution is shorter."""
        self.nodes = 0
        self.moves: str | None = None
        """A shortest solution, once it is found."""

    def search(self, max_nodes: float = inf) -> str | None:
        """Return a shortest solution, or None once one thread has spent about so many nodes."""
        while self.moves is None and self.nodes + self.forecast(self.bound + 2) < max_nodes:
            self.next_round(lambda: self.nodes >= max_nodes, is_shared=max_nodes == inf)
        return self.moves

    def forecast(self, length: int) -> float:
        """Estimate the nodes still needed to show that no solution is shorter than a length."""
        rounds, growth = min((length - self.bound) // 2, 150), self._growth  # more would overflow
        return float(self._next_round * (growth**rounds - 1) / (growth - 1))

    def next_round(self, should_stop: ShouldStop, is_shared: bool) -> None:
        """Find a solution as long as the bound, or raise the bound, unless stopped first.

        The nodes that a shared round takes differ a little from run to run.
        """
        before, is_long = self.nodes, is_shared and self.forecast(self.bound + 2) > _SHARED_NODES
        if is_long and native.core_count() > 1 and native.runs(self._arrangement.size):
            self.moves = self._share_round(should_stop)
        else:
            self.moves = self._search_below("", self._searchers[0], should_stop)
        if should_stop():
            self._next_round = max(self._next_round, 4 * (self.nodes - before))
        elif self.moves is None:
            self._rounds.append(max(self.nodes - before, 1))
            # Growth slows from round to round, so the lowest of late is the best guess.
            growth = min((late / early for early, late in pairwise(self._rounds[-3:])), default=8)
            self._growth = min(max(growth, 1.5), 30)
            self._next_round = self._rounds[-1] * self._growth
            self.bound += 2  # every solution has the parity of the estimate

    def _share_round(self, should_stop: ShouldStop) -> str | None:
        while len(self._searchers) < native.core_count():
            self._searchers.append(self._new_searcher()[0])
        openings = enumerate(self._openings)
        found: list[tuple[int, str]] = []

        def take() -> tuple[int, str] | None:
            with self._lock:
                return next(openings, None)

        def is_needless(number: int, abandoned: Event) -> bool:
            return should_stop() or abandoned.is_set() or any(won < number for won, _ in found)

        def work(searcher: _Round, abandoned: Event) -> None:
            for number, opening in iter(take, None):
                if (stop := partial(is_needless, number, abandoned))():
                    return
                if (moves := self._search_below(opening, searcher, stop)) is not None:
                    found.append((number, moves))

        side_by_side(work, self._searchers)
        return min(found)[1] if found else None

    def _search_below(self, opening: str, searcher: _Round, should_stop: ShouldStop) -> str | None:
        counted = 0

        def poll(nodes: int) -> bool:
            nonlocal counted
            with self._lock:
                self.nodes, counted = self.nodes + nodes - counted, nodes
            return should_stop()

        moves, nodes = searcher(self.bound, opening, poll)
        poll(nodes)
        return moves

    def _new_searcher(self) -> tuple[_Round, int]:
        arrangement = self._arrangement
        if not native.runs(arrangement.size):
            estimate = arrangement.manhattan
            return partial(_round_in_python, arrangement, estimate), estimate
        state, estimate = new_search(arrangement, self._views)
        return partial(native.kernel.ida_star, state), estimate

    @cached_property
    def _openings(self) -> list[str]:
        """List the first way to each board that is a certain number of moves away."""
        layer = {self._arrangement: ""}
        seen, ways = set(layer), exits(self._arrangement.size)
        while len(layer) < _OPENINGS_A_CORE * native.core_count():
            parents, layer = layer, {}
            for parent, moves in parents.items():
                for move, _ in ways[parent.gap]:
                    if (child := parent.apply(move)) not in seen:
                        seen.add(child)
                        layer[child] = moves + move
        return list(layer.values())


def _round_in_python(
    arrangement: Arrangement,
    estimate: int,
    bound: int,
    _opening: str,  # Python shares no round
    should_stop: Callable[[int], bool],
) -> tuple[str | None, int]:
    """Do what the kernel's round does, for installs without it and for the largest boards."""
    homes, ways, width = list(arrangement.homes), exits(arrangement.size), arrangement.width
    gap, came_from, nodes = arrangement.gap, -1, 0
    untried = iter(ways[gap])
    path: list[tuple[str, int, int, Iterator[tuple[str, int]]]] = []  # for going back
    while estimate:
        for move, source in untried:
            if source == came_from:
                continue
            nodes += 1
            if not nodes % _PYTHON_POLL and should_stop(nodes):
                return None, nodes
            tile = homes[source]
            after = estimate + distance(tile, gap, width) - distance(tile, source, width)
            if after < bound - len(path):
                path.append((move, came_from, estimate, untried))
                homes[gap], came_from, gap = tile, gap, source
                estimate, untried = after, iter(ways[source])
                break
        else:
            if not path:
                return None, nodes
            homes[gap], gap = homes[came_from], came_from
            _, came_from, estimate, untried = path.pop()
    return "".join(step[0] for step in path), nodes
