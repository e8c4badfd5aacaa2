"""``puzzlequest generate``."""

from puzzlequest.cli.group import LazyGroup

command = LazyGroup(
    "generate",
    help="Make fresh mazes or boards.",
    modules={"maze": "generate_maze", "slide": "generate_slide"},
)
