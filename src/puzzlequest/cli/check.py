"""``puzzlequest check``."""

from puzzlequest.cli.group import LazyGroup

command = LazyGroup(
    "check",
    help="Say whether a maze is valid or a board solvable, and why.",
    modules={"maze": "check_maze", "slide": "check_slide"},
)
