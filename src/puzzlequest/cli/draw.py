"""``puzzlequest draw``."""

from pathlib import Path

import click

from puzzlequest.cli.maze_files import force_option, read_for_tool, refuse_existing
from puzzlequest.cli.maze_options import FILE, reading_options
from puzzlequest.core.grid import Position
from puzzlequest.formats.svg import draw_maze


@click.command(
    "draw",
    short_help="Draw a maze as a printable SVG.",
    epilog="""\b
Examples:
  puzzlequest draw maze3.txt -o sheet.svg
  puzzlequest draw maze3.txt -o answer.svg --solution
  puzzlequest generate maze --difficulty hard | puzzlequest draw - -o hard.svg""",
)
@click.argument("file", type=FILE)
@click.option(
    "-o",
    "--out",
    type=click.Path(dir_okay=False, readable=False, allow_dash=True),
    default="-",
    metavar="OUT.svg",
    help="The file to write.  [default: standard output]",
)
@click.option("--solution", is_flag=True, help="Draw a shortest route too.")
@force_option
@reading_options
def command(
    file: str,
    out: str,
    solution: bool,
    force: bool,
    start: Position | None,
    goal: Position | None,
    walls: str | None,
) -> None:
    """Draw a maze as an SVG that fits a sheet of A4 or Letter paper. Print it from a browser.

    FILE is a maze file, the name of a bundled maze, or - for standard input.
    """
    if Path(out).suffix.lower() not in ("", ".svg"):
        raise click.BadParameter("the drawing is an SVG, so end its name in .svg", param_hint="-o")
    if out != "-" and not force:
        refuse_existing([out])
    drawing = draw_maze(read_for_tool(file, start, goal, walls), solution=solution)
    if out == "-":
        print(drawing, end="")
    else:
        Path(out).write_text(drawing, encoding="utf-8", newline="\n")
