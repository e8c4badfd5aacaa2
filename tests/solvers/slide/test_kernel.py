"""The C module refuses what is past its limits, and is given only lookups that fit them."""

from itertools import product

import pytest

from puzzlequest.core.grid import Size
from puzzlequest.solvers.slide.pattern_db import build_table, no_progress
from puzzlequest.solvers.slide.patterns import LARGE_AREA, Pattern, plan_lookups

BOARD = bytes([7, 5, 6, 1, 4, 3, 2, 8, 0])
IMAGE = bytes(range(9))


@pytest.fixture
def lookups(kernel):
    index = kernel.new_index(3, 3, 4)[0]
    patterns = (Pattern(Size(3, 3), bytes(range(first, first + 4)), 8) for first in (0, 4))
    return tuple((index, build_table(each, no_progress), each.mask, IMAGE, 1) for each in patterns)


def search_of(kernel, board, side, lookups=()):
    return kernel.new_search(board, side, side**2 - 1, lookups, True)


@pytest.mark.parametrize("args", [(4, 7, 1), (4, 4, 9), (3, 6, 8), (5, 5, 7)])
def test_patterns_that_are_too_large(kernel, args):
    with pytest.raises(ValueError, match="too large"):
        kernel.new_index(*args)


def test_searches_that_are_too_large(kernel, lookups):
    for board, given in [(bytes(16 * 17), ()), (BOARD, lookups * 9)]:
        with pytest.raises(ValueError, match="too large"):
            search_of(kernel, board, 3, given)


def test_lookups_of_another_size(kernel, lookups):
    first, (index, bits, tiles, _, _) = lookups
    for bad in [(index, bits[:-8], tiles, IMAGE, 1), (index, bits, tiles, IMAGE[:-1], 1)]:
        with pytest.raises(ValueError, match="no solution"):
            search_of(kernel, BOARD, 3, (first, bad))


@pytest.mark.parametrize("width", range(2, 6))
def test_every_view_counts_each_tile_once(width):
    sizes = [Size(width, height) for height in range(width, LARGE_AREA // width + 1)]
    for size, large in product(sizes, (False, True)):
        for gap_home in range(size.height // 2 * width, size.area):  # as on an upright board
            planned = plan_lookups(size, gap_home, large)
            counts = [
                sum(views for pattern, image, views in planned if image[tile] in pattern.tiles)
                for tile in range(size.area)
            ]
            assert counts.pop(gap_home) == 0
            assert set(counts) in ({0}, {0x01}, {0x0101}, {0x010101}, {0x01010101})
            assert len(planned) <= 16


def test_bad_efforts(kernel):
    search, estimate = search_of(kernel, BOARD, 3)
    with pytest.raises(ValueError, match="no such breadth"):
        kernel.beam(search, kernel.new_costs(), 0, bool)
    for bound in (-1, estimate + 200):
        with pytest.raises(ValueError, match="no such bound"):
            kernel.ida_star(search, bound, "", bool)


def test_a_table_of_zeros_is_an_error_not_a_solution(kernel, lookups):
    (index, bits, *rest), second = lookups
    with pytest.raises(ValueError, match="no solution"):
        search_of(kernel, BOARD, 3, ((index, bytearray(len(bits)), *rest), second))


def test_a_search_asks_whether_to_stop(kernel):
    def interrupted(nodes):
        raise KeyboardInterrupt

    search, estimate = search_of(kernel, bytes(range(36))[::-1], 6)
    for run in (
        lambda ask: kernel.ida_star(search, estimate + 40, "", ask),
        lambda ask: kernel.beam(search, kernel.new_costs(), 10_000, ask),
    ):
        assert run(lambda nodes: True)[1] < 200_000
        with pytest.raises(KeyboardInterrupt):
            run(interrupted)
