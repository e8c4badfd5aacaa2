"""``puzzlequest solve``."""

from puzzlequest.cli.group import LazyGroup

command = LazyGroup(
    "solve",
    help="Find a shortest route through a maze, or solve a board.",
    modules={"maze": "solve_maze", "slide": "solve_slide"},
)
