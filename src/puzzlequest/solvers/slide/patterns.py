"""Which pattern databases a board uses.

A split shares out the tiles among patterns. A view reads the board through a split, or through
its mirror image where the goal has one, and the highest estimate of any view counts. Patterns
of the same shape share one table, which each reads through its own symmetry.
"""

from collections import Counter
from functools import cache
from typing import NamedTuple

from puzzlequest.core.grid import Size
from puzzlequest.core.slide.board import Board
from puzzlequest.solvers.slide.search import Arrangement, exits
from puzzlequest.solvers.slide.symmetry import symmetries, upright

SMALL_AREA = 12  # these tables are built sooner than a user would notice, and are never stored
DEFAULT_AREA = 18
LARGE_AREA = 25
# A proof from the goal needs tables for wherever the board's gap is. Here six serve every cell.
PROVED_BOTH_WAYS = Size(5, 5)
_HALVED_AREA = 15  # two patterns cover these
_MAX_VIEWS = 4

# A letter for each cell's pattern. The cell * joins the pattern that loses a cell to the gap.
_DEFAULT_SPLITS = {
    # Of the 7-7-1 splits tried, the first needs the fewest nodes. The second has the same tables.
    Size(4, 4): ["AAAC AAAA BBBB BBBB", "CAAA AAAA BBBB BBBB"],
    Size(3, 6): ["AAA AAA BBB BBB CCC CCC", "AAB AAB AAB CBB CCB CCC", "ABB ABB ABB AAC ACC CCC"],
}
_LARGE_SPLITS = {
    Size(4, 4): ["AAAA AAAA BBBB BBBB"],
    Size(5, 5): ["AAABB AAABB CC*BB CCDDD CCDDD"],  # Korf and Felner, 2002
}


class Pattern(NamedTuple):
    """What a table is about: some tiles, named by their homes, and where the gap must end."""

    size: Size
    tiles: bytes
    gap_home: int

    @property
    def is_stored(self) -> bool:
        return self.size.area > SMALL_AREA and len(self.tiles) > 4

    @property
    def mask(self) -> int:
        return sum(1 << tile for tile in self.tiles)


class Lookup(NamedTuple):
    """One way to read a table."""

    pattern: Pattern
    image: bytes
    """Where each cell of the board lies in the pattern's table."""
    views: int
    """A byte for each view, which is 1 if that view adds this lookup's estimate to its own."""


@cache
def plan_lookups(size: Size, gap_home: int, large: bool) -> tuple[Lookup, ...]:
    """Return the lookups for an upright board, or none if its size has no such tables."""
    if size.area > (LARGE_AREA if large else DEFAULT_AREA):
        return ()
    mirrors = [each.image(size) for each in symmetries(size)]
    splits = dict.fromkeys(
        tuple(sorted(bytes(sorted(mirror[cell] for cell in tiles)) for tiles in split))
        for split in _splits(size, gap_home, large)
        for mirror in mirrors
        if mirror[gap_home] == gap_home
    )
    views = Counter[bytes]()
    for number, split in enumerate(list(splits)[:_MAX_VIEWS]):
        views.update(dict.fromkeys(split, 1 << 8 * number))
    return tuple(Lookup(*_stored_form(size, tiles, gap_home), views[tiles]) for tiles in views)


@cache
def stored_patterns(size: Size, gap_home: int) -> tuple[tuple[Pattern, ...], tuple[Pattern, ...]]:
    """Return the tables on disk that the default views need, and those that the large ones add."""
    default, large = (
        dict.fromkeys(each.pattern for each in lookups if each.pattern.is_stored)
        for lookups in (plan_lookups(size, gap_home, False), plan_lookups(size, gap_home, True))
    )
    return tuple(default), tuple(pattern for pattern in large if pattern not in default)


def patterns_to_build(goal: Board, large: bool) -> list[Pattern]:
    """List the tables that proofs for a goal need. A size with no default ones gets the large."""
    solved = Arrangement.of(goal, goal)
    gaps = range(goal.size.area) if goal.size == PROVED_BOTH_WAYS else [solved.gap]
    patterns: list[Pattern] = []
    for turned, _ in (upright(solved._replace(gap=gap)) for gap in gaps):
        default, added = stored_patterns(turned.size, turned.gap_home)
        patterns += default + added if large or not default else default
    return list(dict.fromkeys(patterns))


def _splits(size: Size, gap_home: int, large: bool) -> list[list[list[int]]]:
    tiles = [cell for cell in range(size.area) if cell != gap_home]
    drawn = (_LARGE_SPLITS if large else _DEFAULT_SPLITS).get(size)
    if not drawn:  # runs of tiles in reading order, counted from each end
        if size.area <= _HALVED_AREA:
            return [[tiles[: size.area // 2], tiles[size.area // 2 :]]]
        step = 7 if large and size.area <= DEFAULT_AREA else 6
        starts = range(0, len(tiles), step)
        return [[order[first : first + step] for first in starts] for order in (tiles, tiles[::-1])]
    splits = []
    for drawing in drawn:
        letters = drawing.replace(" ", "")
        letters = letters.replace("*", letters[gap_home])
        names = sorted({letters[tile] for tile in tiles})
        splits.append([[tile for tile in tiles if letters[tile] == name] for name in names])
    return splits


def _stored_form(size: Size, tiles: bytes, gap_home: int) -> tuple[Pattern, bytes]:
    """Choose among a pattern's symmetric forms, in a way that gives all of them the same table."""
    # Other tiles move for nothing, so any cell that the gap can reach from home does as its home.
    region = [gap_home]
    for cell in region:
        region += [to for _, to in exits(size)[cell] if to not in tiles and to not in region]

    def form(image: tuple[int, ...]) -> tuple[Pattern, bytes]:
        moved = bytes(sorted(image[tile] for tile in tiles))
        return Pattern(size, moved, max(image[cell] for cell in region)), bytes(image)

    def preference(candidate: tuple[Pattern, bytes]) -> tuple[int, int, bytes]:
        pattern = candidate[0]
        rows = {tile // size.width for tile in pattern.tiles}
        return -pattern.gap_home, len(rows), pattern.tiles

    return min((form(each.image(size)) for each in symmetries(size)), key=preference)
