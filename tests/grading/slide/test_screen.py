import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlequest.core.slide.board import Board
from puzzlequest.grading.slide.grid import Grid
from puzzlequest.grading.slide.screen import read_screen

BOARDS = st.sampled_from([3, 4]).flatmap(
    lambda side: st.permutations(range(side * side)).map(lambda tiles: Board(tuple(tiles), side))
)


@given(
    BOARDS,
    st.sampled_from(["", ">2", "<3", "^4", "0>2"]),
    st.sampled_from(["", " ", "_", "0", "X"]),
    st.sampled_from([" ", "\t", " \t ", " | ", "│"]),
    st.sampled_from(["\n", "\n\n", "\n+---+---+\n"]),
)
def test_a_board_is_read_in_any_layout(board, form, gap, separator, between):
    rows = (separator.join(format(str(t or gap), form) for t in row).rstrip() for row in board.rows)
    assert read_screen(f"Moves: 3\n{between.join(rows)}\nYour move > ").grids == (
        Grid.of([*board.tiles]),
    )


@given(BOARDS, st.sampled_from([0, "", " ", None, "_"]), st.booleans())
def test_a_board_is_read_from_a_nested_list(board, gap, is_one_line):
    rows = [[tile or gap for tile in row] for row in board.rows]
    text = f"Board: {rows}" if is_one_line else "\n".join(map(str, rows))
    assert read_screen(text).grids == (Grid.of([*board.tiles]),)


@pytest.mark.parametrize(
    "text",
    ["1 1 1\n2 2 2\n3 3 0", "1 2 3\nand\n4 5 6\n7 8 0", "1  2 3\n4 5   6\n7  8", "9" * 9000],
    ids=range(4),
)
def test_what_is_not_surely_a_board_is_not_read(text):
    assert read_screen(text).grids == ()


@pytest.mark.parametrize(
    "text",
    [
        "1 2 3\n4 -1 5\n7 8 6",
        "[[1. 2. 3.]\n [4. 0. 5.]\n [7. 8. 6.]]",
        "[1.0, 2.0, 3.0]\n[4.0, 0.0, 5.0]\n[7.0, 8.0, 6.0]",
        "1\t2\t3\n4\tblank\t5\n7\t8\t6",
        "1 2 3\n4   5\n7 8 6 Enter your move > ",
        "[1, 2, 3, 4, ' ', 5, 7, 8, 6]",
        "123\n4 5\n786",
    ],
)
def test_rarer_layouts_are_read(text):
    assert read_screen(text).grids == (Grid.of([1, 2, 3, 4, 0, 5, 7, 8, 6]),)


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("1 2 3\n4 5 5\n7 8 0", (1, 2, 3, 4, 5, 5, 7, 8, 0)),
        ("1   3\n4 5  \n7 8 2", (1, 0, 3, 4, 5, 0, 7, 8, 2)),
        ("1 2 3\n  5  \n7 8 4", (1, 2, 3, 0, 5, 0, 7, 8, 4)),
    ],
)
def test_a_board_with_a_lost_tile_is_read_as_corrupt(text, cells):
    grid = read_screen(text).grid
    assert (grid.cells, grid.missing) == (cells, [6])


def test_a_blank_is_not_placed_by_a_spacing_that_fits_by_chance():
    text = "10 \t 5 \t 8 \t 12\n14 \t 1 \t 4 \t 11\n2 \t 6 \t 3 \t  \n13 \t 9 \t 7 \t 15"
    assert read_screen(text).grid.gap == 11


def test_only_the_end_of_an_endless_line_is_read():
    (line,) = read_screen("left " * 50_000 + "right-d").prose
    assert len(line) <= 2000
    assert line.endswith("right-d")
