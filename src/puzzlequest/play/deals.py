"""Making puzzles: from a seed, a board, a file or a code. Solvers are imported late, for speed."""

import base64
import os
import zlib
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from puzzlequest.core.dice import Dice
from puzzlequest.core.errors import InvalidMazeError, PuzzleError, UnsolvableError
from puzzlequest.core.grid import Size
from puzzlequest.core.maze.model import MAX_SIDE, Maze, Walk
from puzzlequest.core.maze.routes import shortest_route
from puzzlequest.core.maze.squares import PLAYER, with_player
from puzzlequest.core.slide.board import FIFTEEN, Board
from puzzlequest.core.slide.shuffle import shuffled
from puzzlequest.formats.maze.bundled import bundled_path
from puzzlequest.formats.plain import printable
from puzzlequest.generators.maze import generate_maze
from puzzlequest.generators.seeds import fresh_seed
from puzzlequest.play.puzzle import LONGEST_COMMAND, Origin, Puzzle, given, size_name


def deal_board(
    size: Size | None = None, seed: int | None = None, distance: int | None = None
) -> Puzzle:
    """Shuffle a board as the line game does, or find one at a distance from the goal."""
    size, seed = size or FIFTEEN, fresh_seed() if seed is None else seed
    options = given(size=size, distance=distance, seed=seed)
    if distance is None:
        return _named(shuffled(size, Dice(seed)), Origin(options))
    from puzzlequest.generators.boards import generate_board
    from puzzlequest.solvers.slide.ida_star import can_prove

    # What a seed gives on a small board depends on the solver at hand, so name the board itself.
    named = given_board(
        generate_board(*size, seed=seed, distance=distance, easy=not can_prove(size))
    )
    if len(named.command) <= LONGEST_COMMAND:
        options = dict(named.origin.options)
    return _named(named.start, Origin(options, recipe={"distance": distance}))


def given_board(board: Board) -> Puzzle:
    """Make a puzzle of a board, named in one word."""
    return _named(board, Origin({"board": f"{board.size}:{','.join(map(str, board.tiles))}"}))


def deal_maze(
    size: Size | None = None, seed: int | None = None, *, fog: bool = False, **recipe: Any
) -> Puzzle:
    """Generate a maze. The recipe holds any other arguments of ``generate_maze``."""
    seed = fresh_seed() if seed is None else seed
    recipe = {name: value for name, value in recipe.items() if value is not None}
    maze = generate_maze(*size or (), seed=seed, **recipe)
    return _named(maze, Origin(given(size=size, **recipe, seed=seed, fog=fog), recipe=recipe))


def coded_maze(maze: Maze, *, fog: bool = False) -> Puzzle:
    """Make a puzzle of a maze that is passed on as its code."""
    return _named(maze, Origin(given(code=maze_code(maze), fog=fog)))


def filed_maze(maze: Maze, file: str, *, fog: bool = False, **reading: object) -> Puzzle:
    """Make a puzzle of a maze file. A friend may lack the file, so a small maze goes as a code."""
    title = printable(os.path.basename(file))
    if not bundled_path(file) and len(maze.text) < 100 * LONGEST_COMMAND:
        coded = coded_maze(maze, fog=fog)
        if len(coded.command) <= LONGEST_COMMAND:
            return replace(coded, title=title)
    words = {
        name: ",".join(map(str, value)) if isinstance(value, tuple) else value
        for name, value in reading.items()
    }
    return replace(_named(maze, Origin(given(**words, fog=fog), file)), title=title)


def maze_code(maze: Maze) -> str:
    """Pack a maze into one word that any shell leaves alone."""
    packed = zlib.compress(with_player(maze.text, maze.start).encode("ascii"))
    return base64.urlsafe_b64encode(packed).decode("ascii").rstrip("=")


def parse_maze_code(code: str) -> Maze:
    """Read what ``maze_code`` wrote. Its checksum shows a slip in copying."""
    unpacker = zlib.decompressobj()
    try:
        packed = base64.urlsafe_b64decode("".join(code.split()) + "==")
        text = unpacker.decompress(packed, MAX_SIDE * (MAX_SIDE + 1)).decode("ascii")
    except (ValueError, zlib.error):
        text = ""
    if not (text and unpacker.eof):
        raise PuzzleError("this is not the whole code of a maze: copy it again")
    return parse_walk(text).maze


def _named(start: Board | Maze, origin: Origin) -> Puzzle:
    if isinstance(start, Board):
        return Puzzle(start, size_name("slide", start.size), origin)
    return Puzzle(Walk(start, start.start), size_name("maze", start.size), origin)


def parse_walk(description: str) -> Walk:
    """Return the start of a maze from its puzzle's description."""
    if PLAYER not in description:
        raise InvalidMazeError(f"the maze has no start ({PLAYER})")
    maze = Maze(description)
    return Walk(maze, maze.start)


def route_from(walk: Walk) -> Iterator[str]:
    """Yield a shortest route as a solution's only stage, or raise UnsolvableError."""
    if (route := shortest_route(walk.maze, walk.position)) is None:
        raise UnsolvableError("No safe way leads to Pikachu.")
    yield route
