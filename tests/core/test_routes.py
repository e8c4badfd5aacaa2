from itertools import combinations
from random import Random

import pytest

from puzzlequest import Maze, UnsolvableError, draw_maze, generate_maze, load_maze, solve_maze
from puzzlequest.core.maze.bits import count_dead_ends
from puzzlequest.core.maze.routes import blocking_hazards, shortest_route
from tests import maze_oracle as oracle


def scatter(seed, kinds, *, lattice=False):
    """Make a maze of random squares, with an open border and any start."""
    random = Random(seed)
    width, height = random.randint(2, 10), random.randint(2, 10)
    rows = [random.choices(kinds, k=width) for _ in range(height)]
    places = [(r, c) for r in range(height) for c in range(width)]
    for r, c in places:
        if lattice and r % 2 == c % 2 == 0:
            rows[r][c] = "#"
    cells = [(r, c) for r, c in places if r % 2 and c % 2]
    start, goal = random.sample(cells if len(cells) > 1 and seed % 3 else places, 2)
    rows[start[0]][start[1]], rows[goal[0]][goal[1]] = " ", "P"
    return Maze("\n".join(map("".join, rows)), start)


@pytest.mark.parametrize("lattice", [False, True])
@pytest.mark.parametrize("kinds", [" ", "      #Z", "   #"])
def test_routes_are_shortest_in_rooms_loops_and_lattices(kinds, lattice):
    for seed in range(300):
        maze = scatter(seed, kinds, lattice=lattice)
        if (length := oracle.shortest(maze.text, maze.start)) is None:
            with pytest.raises(UnsolvableError, match="cannot be won"):
                solve_maze(maze)
        else:
            assert len(oracle.walk(maze.text, solve_maze(maze), maze.start)) - 1 == length


@pytest.mark.parametrize(
    ("text", "route"),
    [("#####\n#  ##\n##  #\n###P#\n#####", "eses"), ("#####\n#  ##\n## ##\n## P#\n#####", "esse")],
)
def test_a_route_turns_where_a_lattice_lacks_one_post(text, route):
    assert solve_maze(Maze(text)) == route


@pytest.mark.parametrize("call", [solve_maze, draw_maze])
def test_the_plain_string_is_not_taken_for_a_maze(call):
    with pytest.raises(TypeError, match=r"Maze\(text\)"):
        call(load_maze("maze1.txt"))


def test_a_route_from_anywhere():
    maze = generate_maze(13, 11, seed=1, loops=4, hazards=5)
    away = oracle.distances(maze.text, maze.goal)
    for place in oracle.squares(maze.text):
        route = shortest_route(maze, place)
        if place in away:
            assert len(oracle.walk(maze.text, route, place)) - 1 == away[place]
        else:
            assert route is None
    assert shortest_route(maze, (-1, 99)) is None


def test_a_route_far_longer_than_any_recursion_could_go():
    maze = generate_maze(5, 4001, seed=1)
    assert len(oracle.walk(maze.text, solve_maze(maze))) - 1 == oracle.shortest(maze.text) > 4000


def test_the_blocking_hazards_are_enough_and_no_fewer_would_do():
    sizes = set()
    for seed in range(250):
        maze = scatter(seed, "   ##ZD")
        hazards = blocking_hazards(maze)
        if oracle.shortest(maze.text, maze.start, through=" PZD") is None:
            assert hazards is None
            continue

        def wins_without(places, maze=maze):
            text = maze.text
            for place in places:
                text = oracle.put(text, place, " ")
            return oracle.shortest(text, maze.start) is not None

        everywhere = oracle.where(maze.text, "ZD")
        assert set(hazards) <= set(everywhere)
        assert wins_without(hazards)
        if 0 < len(hazards) < 4:
            assert not any(map(wins_without, combinations(everywhere, len(hazards) - 1)))
        sizes.add(len(hazards))
    assert sizes >= {0, 1, 2, 3}


def test_dead_ends():
    for seed in range(100):
        maze = scatter(seed, "  ##Z")
        if maze[1, 1] == " ":
            assert count_dead_ends(Maze(maze.text)) == oracle.dead_ends(maze.text)
