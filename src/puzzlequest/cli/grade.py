"""``puzzlequest grade``."""

from puzzlequest.cli.group import LazyGroup

command = LazyGroup(
    "grade",
    help="Mark students' programs against either assignment.",
    modules={"maze": "grade_maze", "slide": "grade_slide"},
)
