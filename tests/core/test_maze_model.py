from itertools import product
from math import atan2, cos, sin
from random import Random
from string import printable

import pytest

from puzzlequest import IllegalMoveError, InvalidMazeError, Maze
from puzzlequest.core.history import Game
from puzzlequest.core.maze.model import Walk
from puzzlequest.core.maze.sight import visible_from
from tests.maze_oracle import around
from tests.support import MAZE1


def test_a_maze_knows_its_parts():
    maze = Maze("######\n#  ZP#\n######")
    assert (maze.size, maze.start, maze.goal) == ((6, 3), (1, 1), (1, 4))
    assert (maze[1, 3], str(maze)) == ("Z", maze.text)


def test_the_repr_of_a_maze_leaves_out_its_text():
    assert repr(Maze(MAZE1)) == "<Maze 5x5 from (1, 1) to (3, 3)>"


def test_a_start_goes_into_text_and_back():
    maze = Maze("#####\n# AP#\n#####")
    assert (maze.text, maze.start) == ("#####\n#  P#\n#####", (1, 2))
    assert Maze(str(maze)) == Maze(str(maze), (1, 2)) == maze
    with pytest.raises(InvalidMazeError, match=r"is \(1, 3\), but A is at \(1, 2\)"):
        Maze(str(maze), (1, 3))


def test_games_and_walks_are_values():
    game = Game.begin(Walk(Maze(MAZE1), (1, 1)))
    assert {game.play("s").undo().redo()} == {game.play("s")}


@pytest.mark.parametrize("position", [(-1, 0), (-1, 1), (0, -1), (1, -1), (0, 2), (1, 2), (2, 0)])
def test_outside_is_wall(position):
    assert Maze("P \n  ")[position] == "#"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("####\n# P#\n###", "equally long"),
        ("####\n# P##\n###", "equally long"),
        ("####\n# P#\n####\n\n", "equally long"),
        ("####\n# P#\n#xy#", "'x' is no square"),
        ("####\n#  #\n####", "one goal .P., not 0"),
        ("####\n# PP\n####", "one goal .P., not 2"),
        ("####\nAAP#\n####", "one start .A., not 2"),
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


def test_no_other_character_is_a_square():
    assert Maze("P#ZDRW\n      ").size == (6, 2)
    for character in sorted(set(printable) - set("AP#ZDRW \n")):
        with pytest.raises(InvalidMazeError, match="is no square"):
            Maze(f"P{character}\n  ")


def test_a_maze_is_a_value():
    assert {Maze(MAZE1 + "\n", [1, 1])} == {Maze(MAZE1)}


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


def ray(maze, angle):
    """List the squares that a ray from the start's centre enters, up to the first wall."""
    (row, column), down, right = maze.start, sin(angle), cos(angle)
    crossings = [
        ((count + 0.5) / abs(speed), step)
        for count in range(max(maze.size) + 1)
        for speed, step in [
            (down, (1 if down > 0 else -1, 0)),
            (right, (0, 1 if right > 0 else -1)),
        ]
    ]
    entered = [(row, column)]
    for _, step in sorted(crossings):
        row, column = row + step[0], column + step[1]
        entered.append((row, column))
        if maze[row, column] == "#":
            break
    return entered


def test_sight_agrees_with_rays():
    """A wall shows if a ray hits it, and floor if a ray to its centre passes on either side."""
    random, places = Random(1), list(product(range(5), repeat=2))
    for _ in range(40):
        rows = [random.choices("    #", k=5) for _ in range(5)]
        start, goal = random.sample(places, 2)
        rows[start[0]][start[1]], rows[goal[0]][goal[1]] = " ", "P"
        maze = Maze("\n".join(map("".join, rows)), start)
        # A shadow can begin or end only at the corner of a square.
        corners = product(range(6), repeat=2)
        edges = {atan2(r - 0.5 - start[0], c - 0.5 - start[1]) for r, c in corners}
        expected = {ray(maze, edge + aside)[-1] for edge in edges for aside in (-1e-6, 1e-6)}
        for place in places:
            angle = atan2(place[0] - start[0], place[1] - start[1])
            if place in ray(maze, angle - 1e-6) + ray(maze, angle + 1e-6):
                expected.add(place)
        # The eight squares round the player always show.
        expected.update(product(*(range(at - 1, at + 2) for at in start)))
        seen = visible_from(maze, start)
        assert seen >= expected, maze.text
        # Besides, a wall may show beside one that is hit, which draws the corners of a room.
        for place in seen - expected:
            assert maze[place] == "#", maze.text
            assert any(maze[near] == "#" for near in expected & set(around(place))), maze.text


def test_sight_reaches_nine_squares():
    corridor = Maze(" " * 12 + "P", (0, 0))
    assert max(column for _, column in visible_from(corridor, (0, 0))) == 9


def test_the_corners_of_a_room_show():
    room = Maze("#####\n#P  #\n#   #\n#   #\n#####", (2, 2))
    assert visible_from(room, room.start) == set(product(range(5), repeat=2))


def test_a_wall_that_light_only_touches_stays_hidden():
    maze = Maze("#####\nP#  #\n     ", (2, 0))
    seen = visible_from(maze, maze.start)
    assert [(1, 4) in seen, (0, 4) in seen] == [True, False]


@pytest.mark.parametrize("ending", "ZDRWP")
def test_several_moves_at_once_stop_where_the_game_ends(ending):
    maze = Maze(f"######\n# {ending} {' ' if ending == 'P' else 'P'}#\n######")
    start = Walk(maze, maze.start)
    with pytest.raises(IllegalMoveError, match=r"the game ends at \(1, 2\)"):
        Game.begin(start, "ee")
    assert Game.begin(start, "e").undo().state == start


def test_the_neighbours_of_a_square_are_the_safe_ones():
    maze = Maze("  Z\n  P\n#  ", (0, 0))
    assert maze.neighbours((1, 1)) == [(0, 1), (2, 1), (1, 2), (1, 0)]
    assert maze.neighbours((0, 1)) == [(1, 1), (0, 0)]
    assert maze.neighbours((1, 0)) == [(0, 0), (1, 1)]
