"""Fresh mazes that are certain to be valid."""

from array import array
from collections.abc import Sized

from puzzlequest.core.dice import Dice
from puzzlequest.core.maze.model import Maze
from puzzlequest.core.maze.routes import shortest_route
from puzzlequest.generators.maze.goal import distant_goal
from puzzlequest.generators.maze.hazards import place_hazards
from puzzlequest.generators.maze.lattice import FLOOR, Lattice
from puzzlequest.generators.maze.recipe import ALGORITHMS, Recipe, make_recipe
from puzzlequest.generators.seeds import fresh_seed


def generate_maze(
    width: int | None = None,
    height: int | None = None,
    *,
    seed: int | None = None,
    algorithm: str | None = None,
    loops: int | None = None,
    hazards: int | None = None,
    difficulty: str | None = None,
) -> Maze:
    """Make a valid maze of exactly this many squares, border included. One side makes a square.

    ``algorithm`` is backtracker, wilson or prim; ``loops`` and ``hazards`` are counts. What is
    not given comes from ``difficulty`` (easy, medium or hard), else it is a 21x21 backtracker
    maze with no loop or hazard. The goal is in the far corner, unless a difficulty is given.
    Raises PuzzleError for what cannot fit.
    """
    for number in (width, height, seed, loops, hazards):
        if isinstance(number, Sized) and not isinstance(number, str):
            raise TypeError("give each number by itself, as in generate_maze(21, 9, seed=1)")
    recipe = make_recipe(
        width, height, algorithm=algorithm, loops=loops, hazards=hazards, difficulty=difficulty
    )
    return build_maze(recipe, fresh_seed() if seed is None else seed)


def build_maze(recipe: Recipe, seed: int) -> Maze:
    dice = Dice(seed)
    lattice = Lattice(recipe.size)
    _carve(lattice, [_root(lattice, recipe.algorithm, dice)], recipe, dice)
    if recipe.moves_goal:
        lattice.goal = distant_goal(lattice, dice)
    if recipe.hazards:
        route = shortest_route(lattice.to_maze())
        assert route is not None  # every cell is joined to every other
        if lattice.squares.count(FLOOR) - len(route) - 1 < recipe.hazards:
            # This route takes too much of the floor: grow a maze round the shortest kind.
            lattice = Lattice(recipe.size)
            route = _direct_route(lattice, dice)
            _carve(lattice, _lay(lattice, route), recipe, dice)
        place_hazards(lattice, route, recipe.hazards, dice)
    return lattice.to_maze()


def _root(lattice: Lattice, algorithm: str, dice: Dice) -> int:
    """Choose the cell that the maze grows from."""
    if algorithm == "wilson":  # any root gives the same odds, and walks find the middle soonest
        return lattice.cell(lattice.cells.height // 2, lattice.cells.width // 2)
    return lattice.cell(*divmod(dice.below(lattice.cells.area), lattice.cells.width))


def _carve(lattice: Lattice, grown: list[int], recipe: Recipe, dice: Dice) -> None:
    """Grow a perfect maze from some cells, then open one more wall for each loop."""
    for cell in grown:
        lattice.squares[cell] = FLOOR
    ALGORITHMS[recipe.algorithm](lattice, grown, dice)
    walls = array("l", lattice.inner_walls() if recipe.loops else ())
    for _ in range(recipe.loops):
        chosen = dice.below(len(walls))
        lattice.squares[walls[chosen]] = FLOOR
        walls[chosen] = walls[-1]
        walls.pop()


def _direct_route(lattice: Lattice, dice: Dice) -> str:
    """Choose a route to the goal that goes only south and east."""
    moves = ["ss"] * (lattice.cells.height - 1) + ["ee"] * (lattice.cells.width - 1)
    dice.shuffle(moves)
    return "".join(moves)


def _lay(lattice: Lattice, route: str) -> list[int]:
    """Make a route floor, and return its cells."""
    trail = lattice.trail(route)
    for square in trail:
        lattice.squares[square] = FLOOR
    return list(trail[::2])
