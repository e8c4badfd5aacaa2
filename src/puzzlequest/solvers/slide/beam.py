"""Short solutions of any board, with no proof.

A beam search is breadth-first, but keeps only the most promising boards of each layer. Where it
stalls, or the board is too large for it, the problem is made smaller: to the rectangles that
hold the misplaced tiles if there are such, and else by putting one row or column in order.
"""

from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from puzzlequest.solvers.slide import native
from puzzlequest.solvers.slide.ida_star import PYTHON_AREA, Proof
from puzzlequest.solvers.slide.pattern_db import new_search
from puzzlequest.solvers.slide.rectangles import Rectangle, cut_out, find_rectangles
from puzzlequest.solvers.slide.row_by_row import order_top_row, without_top_row
from puzzlequest.solvers.slide.search import (
    MOVES,
    Arrangement,
    Found,
    ShouldStop,
    exits,
    joined,
    never,
    undone,
)
from puzzlequest.solvers.slide.symmetry import upright

QUICK = 100_000
_NEAR_NODES = 20_000
_LAYER_TILES = 30_000_000  # at most; such a beam takes about 250 MB
_STALL_DEPTH = 40
_costs = cache(lambda: native.kernel.new_costs())  # there may be no kernel


class Effort(NamedTuple):
    boards: int = QUICK
    """About how many the beams keep. Counting these, not seconds, makes every run the same."""
    hurry: ShouldStop = never
    """Once this is true, the beam stops, and the rest is done with the quick effort."""
    give_up: ShouldStop = never
    """Once this is true, putting a row in order raises GaveUpError."""


def stages(arrangement: Arrangement, effort: Effort) -> Iterator[Found]:
    """Yield a solution: in parts if the board is too large for a beam, and else whole."""
    if arrangement.manhattan < _NEAR_NODES // 10:
        near = Proof(arrangement)
        if (moves := near.search(_NEAR_NODES)) is not None:
            yield Found(moves, near.nodes)
            return
    if len(arrangement.homes) > native.KERNEL_AREA:
        yield from _ever_smaller(arrangement, effort)
        return
    ways = [joined(_ever_smaller(arrangement, effort))]
    if rectangles := find_rectangles(arrangement):
        ways.append(joined(_one_by_one(arrangement, rectangles, effort)))
    yield Found(min((way.moves for way in ways), key=len), sum(way.nodes for way in ways))


def _ever_smaller(arrangement: Arrangement, effort: Effort) -> Iterator[Found]:
    """Yield the moves of beams and of rows put in order, in turn, until the board is solved."""
    letters = MOVES  # what each move is on the board as it was given
    while len(arrangement.homes) > PYTHON_AREA:
        if len(arrangement.homes) <= native.KERNEL_AREA:
            moves, nodes = _beam(arrangement, effort)
            yield Found(_spelt(moves, letters), nodes)
            arrangement = arrangement.apply(moves)
            if arrangement.is_solved:
                return
            if effort.hurry():
                effort = Effort(give_up=effort.give_up)
                continue
            boards_left = effort.boards - nodes // 2  # a board has about two children
            effort = effort._replace(boards=max(boards_left, min(effort.boards, QUICK)))
        if rectangles := find_rectangles(arrangement):
            for moves, nodes in _one_by_one(arrangement, rectangles, effort):
                yield Found(_spelt(moves, letters), nodes)
            return
        arrangement, symmetry = upright(arrangement)
        letters = _spelt(symmetry.undo(MOVES), letters)
        moves = order_top_row(arrangement, effort.give_up)
        yield Found(_spelt(moves, letters))
        arrangement = without_top_row(arrangement.apply(moves))
    proof = Proof(arrangement)
    yield Found(_spelt(proof.search() or "", letters), proof.nodes)


def _spelt(moves: str, letters: str) -> str:
    return moves.translate(str.maketrans(MOVES, letters))


def _one_by_one(
    arrangement: Arrangement, rectangles: list[Rectangle], effort: Effort
) -> Iterator[Found]:
    """Yield the stages of going to each rectangle and solving it, and of going home."""
    share, way_here = effort._replace(boards=effort.boards // (2 * len(rectangles))), ""
    for rectangle in rectangles:
        way, small = cut_out(arrangement, rectangle)
        shared = sum(takewhile(bool, map(str.__eq__, way_here, way)))
        yield Found(undone(way_here[shared:]) + way[shared:])
        yield from stages(small, share)
        way_here = way
    yield Found(undone(way_here))


def _beam(arrangement: Arrangement, effort: Effort) -> Found:
    """Go as near to the goal as a beam search can."""
    side = min(arrangement.size)
    depth = len(arrangement.homes) + arrangement.manhattan * (side + 2) // side  # roughly
    breadth = min(effort.boards // depth + 1, _LAYER_TILES // len(arrangement.homes))
    if not native.HAS_KERNEL:
        return _beam_in_python(arrangement, breadth // native.PYTHON_SLOWNESS, effort.hurry)
    search, _ = new_search(arrangement)
    return Found(*native.kernel.beam(search, _costs(), breadth, lambda nodes: effort.hurry()))


def _beam_in_python(arrangement: Arrangement, breadth: int, should_stop: ShouldStop) -> Found:
    """Do what the kernel's beam does, with only the tiles' distances for a cost."""
    if breadth < 8:  # it would stall at once
        return Found("")
    cells, ways = range(len(arrangement.homes)), exits(arrangement.size)
    places, gap_home = [divmod(cell, arrangement.width) for cell in cells], arrangement.gap_home
    costs = [
        [(abs(r - y) + 1) ** 2 + (abs(c - x) + 1) ** 2 - 2 for r, c in places] for y, x in places
    ]
    swaps = [bytes.maketrans(bytes([gap_home, tile]), bytes([tile, gap_home])) for tile in cells]
    cost = sum(costs[tile][cell] for cell, tile in enumerate(arrangement.homes) if tile != gap_home)
    best = (cost, "", bytes(arrangement.homes), arrangement.gap)
    layer, seen, nodes = [best], {best[2]}, 0
    while best[0] and layer and len(layer[0][1]) < len(best[1]) + _STALL_DEPTH:
        children = {}
        for cost, moves, homes, gap in layer:
            if should_stop():
                return Found(best[1], nodes)
            for move, source in ways[gap]:
                tile = homes[source]
                if (child := homes.translate(swaps[tile])) not in seen:
                    after = cost + costs[tile][gap] - costs[tile][source]
                    children[child] = after, moves + move, child, source
        layer = sorted(children.values(), key=lambda node: node[0])[:breadth]
        seen.update(node[2] for node in layer)
        nodes += len(children)
        best = min([best, *layer[:1]], key=lambda node: node[0])
    return Found(best[1], nodes)
