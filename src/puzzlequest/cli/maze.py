"""``puzzlequest maze``."""

import click

from puzzlequest.formats.bundled import bundled_names
from puzzlequest.interaction.console import StandardConsole
from puzzlequest.interaction.maze_game import run_maze


@click.command(
    "maze",
    short_help="Help Ash find Pikachu, line by line.",
    epilog=f"""\b
Bundled mazes: {", ".join(bundled_names())}

\b
Examples:
  puzzlequest maze maze1.txt
  puzzlequest maze            asks for the file""",
)
@click.argument("file", required=False, type=click.Path(readable=False))
def command(file: str | None) -> None:
    """Help Ash (A) find Pikachu (P) and avoid the other pokemon. Type ? for the commands.

    FILE is a maze file, or the name of a bundled maze.
    """
    run_maze(StandardConsole(), file)
