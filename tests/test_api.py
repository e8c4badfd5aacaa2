"""What the library does with the slips that programmers make."""

import pytest

import puzzlequest as pq
from tests.support import MAZE1

MAZE = pq.Maze(MAZE1)


@pytest.mark.parametrize(
    ("function", "arguments", "advice"),
    [
        (pq.print_maze, (MAZE, (1, 1)), "as a string"),
        (pq.move, (MAZE, (1, 1), "s"), "as a string"),
        (pq.get_legal_directions, (MAZE, (1, 1)), "as a string"),
        (pq.check_maze, (MAZE1,), "not a maze's text"),
        (pq.parse_board, ([[1, 2], [3, 0]],), "takes a flat list"),
        (list, (MAZE,), "not iterable"),
    ],
)
def test_the_wrong_type_is_named(function, arguments, advice):
    with pytest.raises(TypeError, match=advice):
        function(*arguments)


def test_a_report_is_true_only_for_a_valid_maze():
    assert pq.check_maze(MAZE)
    assert not pq.check_maze(pq.Maze("#####\n# ZP#\n#####"))


def test_a_maze_is_checked_with_its_own_start():
    assert not pq.check_maze(pq.Maze(MAZE1, (2, 1))).valid


def test_one_side_makes_a_square():
    assert pq.generate_maze(11).size == pq.generate_maze(height=11).size == (11, 11)
    assert (pq.generate_board(3).size, pq.generate_board().size) == ((3, 3), (4, 4))
