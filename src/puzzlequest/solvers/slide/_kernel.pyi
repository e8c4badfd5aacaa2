from collections.abc import Callable
from typing import NewType

Index = NewType("Index", object)
Build = NewType("Build", object)
Search = NewType("Search", object)
Costs = NewType("Costs", object)
Lookup = tuple[Index, memoryview, int, bytes, int]  # then: table, tiles, image, views
_ShouldStop = Callable[[int], bool]  # is told the nodes so far

def new_index(width: int, height: int, tile_count: int, /) -> tuple[Index, int, int]:
    """Return the index of a pattern's table, its number of blocks, and the table's bytes."""

def new_build(index: Index, tiles: int, gap_home: int, /) -> Build:
    """Start to build the table of some tiles, given as a bit each."""

def grow(build: Build, table: memoryview, depth: int, first: int, end: int, /) -> int:
    """Fill in the entries at a depth in a range of blocks, and count them."""

def new_search(
    homes: bytes, width: int, gap_home: int, lookups: tuple[Lookup, ...], use_vectors: bool, /
) -> tuple[Search, int]:
    """Return a board made ready for one thread to search, and a lower bound on its distance."""

def ida_star(
    search: Search, bound: int, opening: str, should_stop: _ShouldStop, /
) -> tuple[str | None, int]:
    """Return the first solution of a length that starts with the opening, and the nodes generated.

    The solution is None if there is none, or if the search was stopped.
    """

def new_costs() -> Costs:
    """Return the tables by which every beam search judges a board."""

def beam(
    search: Search, costs: Costs, breadth: int, should_stop: _ShouldStop, /
) -> tuple[str, int]:
    """Return moves to the goal or towards it, and the nodes generated."""
