"""``puzzlequest check maze``."""

import json

import click
from rich.cells import cell_len

from puzzlequest.cli import status
from puzzlequest.cli.options import json_option
from puzzlequest.cli.options.maze import FILE, lines_option
from puzzlequest.core.errors import PuzzleError
from puzzlequest.formats.files import display_name, read_text
from puzzlequest.formats.maze.check import MAX_PROBLEMS, MazeReport, check_text
from puzzlequest.formats.maze.grid import Problem
from puzzlequest.formats.maze.text import MAX_BYTES
from puzzlequest.formats.plain import counted, describe, printable

_REACH = 36  # characters shown each side of the caret, so that a long row fits a terminal


@click.command(
    "maze",
    short_help="Hold maze files to the specification.",
    epilog="""\b
Examples:
  puzzlequest check maze mine.txt
  puzzlequest check maze class/*.txt --json
  puzzlequest generate maze --hazards 3 | puzzlequest check maze -""",
)
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=FILE)
@lines_option
@json_option
def command(files: tuple[str, ...], lines: tuple[int, int] | None, as_json: bool) -> None:
    """Hold maze files to the specification, and list every problem.

    A valid maze is a rectangle with a border of #, a space at row 1, column 1, one P, and a way
    from there to P that meets no hazard. How the file was saved does not matter. The status is 1
    if a maze is invalid, and 2 if a file cannot be read.
    """
    raise click.exceptions.Exit(max([_check(file, lines, as_json) for file in files]))


def _check(file: str, lines: tuple[int, int] | None, as_json: bool) -> int:
    """Report on one file, and return its status."""
    try:
        report = check_text(read_text(file, MAX_BYTES), display_name(file), lines=lines)
    except (PuzzleError, OSError) as error:
        click.echo(f"Error: {describe(error)}", err=True)
        if as_json:
            unread = {"valid": None, "error": describe(error)}
            print(json.dumps(_as_record(file, MazeReport()) | unread))
        return status.BAD_INPUT
    print(json.dumps(_as_record(file, report)) if as_json else _as_text(file, report), flush=True)
    return status.YES if report.valid else status.NO


def _as_record(file: str, report: MazeReport) -> dict[str, object]:
    return {
        "file": file,
        "valid": report.valid,
        "problems": [
            {"line": problem.line, "column": problem.column, "message": problem.message}
            for problem in report.problems
        ],
        "width": report.size and report.size.width,
        "height": report.size and report.size.height,
        "length": report.length,
        "dead_ends": report.dead_ends,
        "hazards": report.hazards,
    }


def _as_text(file: str, report: MazeReport) -> str:
    name = display_name(file)
    if report.problems:
        listed = counted(min(len(report.problems), MAX_PROBLEMS), "problem")
        listed += ", and more" if len(report.problems) > MAX_PROBLEMS else ""
        lines = [problem.describe(name) + _excerpt(problem) for problem in report.problems]
        return "\n".join([*lines, f"{name}: not valid: {listed}"])
    return (
        f"{name}: valid: {report.size}, shortest win {counted(report.length or 0, 'move')}, "
        f"{counted(report.dead_ends or 0, 'dead end')}, {counted(report.hazards or 0, 'hazard')}"
    )


def _excerpt(problem: Problem) -> str:
    """Return the lines that show a problem's row, with a caret under its place."""
    text = problem.text
    if problem.column is None or not text.strip(" "):
        return ""
    at = problem.column - 1
    first = max(0, min(at - _REACH, len(text) - 2 * _REACH))
    last = first + 2 * _REACH
    before = ("..." if first else "") + printable(text[first:at])
    after = printable(text[at:last]) + ("..." if last < len(text) else "")
    return f"\n    {before}{after}\n    {' ' * cell_len(before)}^"
