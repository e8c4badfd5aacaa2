import pytest

from puzzlequest import IllegalMoveError, InvalidMazeError, Maze
from puzzlequest.core.maze.model import Walk
from tests.support import MAZE1


def test_a_maze_knows_its_parts():
    maze = Maze("######\n#  ZP#\n######")
    assert (maze.size, maze.start, maze.goal) == ((6, 3), (1, 1), (1, 4))
    assert (maze[1, 3], str(maze)) == ("Z", maze.text)


@pytest.mark.parametrize("position", [(-1, 0), (-1, 1), (0, -1), (1, -1), (0, 2), (1, 2), (2, 0)])
def test_outside_is_wall(position):
    assert Maze("P \n  ")[position] == "#"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("####\n# P#\n###", "equally long"),
        ("####\n# P##\n###", "equally long"),
        ("####\n# P#\n####\n", "equally long"),
        ("####\n# P#\n##x#", "'x' is no square"),
        ("####\n#  #\n####", "one goal .P., not 0"),
        ("####\n# PP\n####", "one goal .P., not 2"),
        ("####\n##P#\n####", "must be an open square"),
        ("####\n#ZP#\n####", "must be an open square"),
        ("P" + " " * 4001, "at most 4001x4001, not 4002x1"),
        ("", "one goal"),
    ],
    ids=lambda value: value[:20],
)
def test_what_is_no_maze(text, reason):
    with pytest.raises(InvalidMazeError, match=reason):
        Maze(text)


def test_the_widest_maze_is_one():
    assert Maze("P" + " " * 4000, (0, 1)).size == (4001, 1)


def test_a_walk_ends_at_a_pokemon():
    walk = Walk(Maze(MAZE1), (1, 1))
    ends = [walk.apply(moves) for moves in ("e", "ee", "ssee")]
    assert [(end.is_over, end.is_won) for end in ends] == [(0, 0), (1, 0), (1, 1)]


@pytest.mark.parametrize(("moves", "reason"), [("sn" + "n", "a wall blocks"), ("D", "none of")])
def test_what_a_walk_refuses(moves, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        Walk(Maze(MAZE1), (1, 1)).apply(moves)
