import zlib
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlequest import PuzzleError
from puzzlequest.core.dice import Dice
from puzzlequest.core.grid import Size
from puzzlequest.core.slide.shuffle import shuffled
from tests.oracles import distances


@given(st.integers(2, 8), st.integers(2, 8), st.integers(0, 2**70))
def test_shuffles_are_solvable_and_never_solved(width, height, seed):
    board = shuffled(Size(width, height), Dice(seed))
    assert board.size == (width, height)
    assert board.is_solvable
    assert not board.is_solved


# The bounds are the 99.9th percentiles of chi-squared with 10 and 358 degrees of freedom.
@pytest.mark.parametrize(
    ("size", "each", "bound"),
    [(Size(2, 2), 500, 29.6), (Size(2, 3), 30, 447), (Size(3, 2), 30, 447)],
)
def test_shuffles_are_uniform(size, each, bound):
    boards = {tiles for tiles, moves in distances(*size).items() if moves}
    dice = Dice(1)
    dealt = Counter(shuffled(size, dice).tiles for _ in range(each * len(boards)))
    assert dealt.keys() == boards
    assert sum((count - each) ** 2 / each for count in dealt.values()) < bound


@pytest.mark.parametrize(
    ("size", "seed", "board"),
    [
        (Size(3, 3), 0, "2 7 1/8 0 6/4 3 5"),
        (Size(4, 4), 1, "4 6 8 13/7 1 0 3/15 11 9 14/5 10 12 2"),
        (Size(5, 2), 2**64 + 5, "7 1 2 9 5/8 6 3 4 0"),
    ],
)
def test_a_seed_always_deals_the_same_board(size, seed, board):
    assert str(shuffled(size, Dice(seed))) == board


def test_a_seed_always_deals_the_same_later_boards():
    dice = Dice(0)
    dealt = [str(shuffled(Size(3, 3), dice)) for _ in range(3)]
    assert dealt[1:] == ["7 0 4/5 1 3/8 6 2", "6 8 2/7 4 0/3 5 1"]


def test_a_seed_always_deals_the_same_largest_board():
    assert zlib.crc32(str(shuffled(Size(100, 100), Dice(7))).encode()) == 601293711


def test_a_draw_that_would_be_biased_is_thrown_away():
    dice = Dice(0)
    dice.random = iter([(2**53 - 2) / 2**53, (2**53 - 3) / 2**53]).__next__
    assert dice.below(3) == (2**53 - 3) % 3


@pytest.mark.parametrize("seed", [-1, "7", 1.5])
def test_only_whole_numbers_are_seeds(seed):
    with pytest.raises(PuzzleError, match="whole number"):
        Dice(seed)
