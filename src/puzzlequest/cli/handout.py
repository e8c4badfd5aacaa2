"""``puzzlequest handout``."""

from pathlib import Path

import click

from puzzlequest.cli.grade import assignment_option
from puzzlequest.formats.plain import printable
from puzzlequest.formats.shell import shell_command


@click.command(
    "handout",
    short_help="Write an assignment's files for students, and its autograder.",
    epilog="""\b
Examples:
  puzzlequest handout maze --out a1
  puzzlequest handout maze --out a1 --with a1_support.py
  puzzlequest handout slide --out a1 --assignment last-year.toml""",
)
@click.argument("game", type=click.Choice(["maze", "slide"]))
@click.option(
    "--out",
    "folder",
    required=True,
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to write to.",
)
@assignment_option
@click.option(
    "--with",
    "own_files",
    multiple=True,
    metavar="FILE",
    type=click.Path(exists=True, dir_okay=False),
    help="For the maze, your a1_support.py. Repeat it for other files that programs need.",
)
@click.option("--force", is_flag=True, help="Replace files that you have edited, too.")
def command(
    game: str, folder: Path, assignment: str | None, own_files: tuple[str, ...], force: bool
) -> None:
    """Write student/ for the class, assignment.toml for you, and autograder.zip for Gradescope.

    To change the marks or the wording, edit DIR/assignment.toml and run the command again.
    """
    from puzzlequest.grading.course.handout import folder as handout

    if own_files and game != "maze":
        raise click.UsageError("--with is for the maze: a sliding puzzle is one file")
    edition, support = handout.write_handout(game, folder, assignment, own_files, force=force)

    settings, scheme = folder / handout.ASSIGNMENT, edition.scheme
    marking = ["puzzlequest", "grade", game, "DOWNLOAD", "--assignment", settings]
    for path in support:
        marking += ["--with", path]
    manual = sum(part.marks for part in scheme.parts if part.is_manual)
    points = f"{scheme.max_score - manual:g} autograder points"
    points += f", and {manual:g} for manual grading" if manual else ""
    lines = [
        f"Give the students {folder / handout.STUDENT}.",
        f"To change the marks or the wording, edit {settings} and run this again.",
        f"For Gradescope, upload {folder / handout.AUTOGRADER}, with {points}.",
        f"To mark it yourself: {shell_command(*marking, '--out', 'marks')}",
    ]
    for line in lines:
        click.echo(printable(line))
