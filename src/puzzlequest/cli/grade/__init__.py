"""The arguments of ``puzzlequest grade maze`` and ``grade slide``."""

from collections.abc import Callable
from typing import Any

import click

from puzzlequest.cli.options import json_option, seed_option
from puzzlequest.cli.options.slide import moves_option

PATH = click.Path(readable=False)
assignment_option = click.option(
    "--assignment",
    metavar="FILE",
    type=PATH,
    help="Your edition of the assignment: its marks, penalties and wording, in TOML.",
)
# Each option's name, what it takes, and its help.
_ONCE = (
    ("--replay", "FAULT", "Run the program again, and show all of this fault's run."),
    ("--csv", "FILE", "Write a row for each student."),
    ("--html", "FILE", "Write all reports as one page."),
    ("--gradescope", "FILE", "Mark PATH as one hand-in, and write Gradescope's results.json."),
    ("--out", "DIR", "Keep the class in this folder, which remembers work, marks and options."),
    ("--gradebook", "FILE", "Fill in a copy of your course system's export, as DIR/gradebook.csv."),
    ("--column", "NAME", "The gradebook's column for these marks."),
)
_REPEATABLE = (
    ("--part", "NAME", "Check only this part."),
    ("--overrides", "FILE", "Your own marks and comments as CSV, besides DIR/overrides.csv."),
    ("--confirm", "ID", "Keep this student's overrides, though the work has changed."),
    ("--remove", "ID", "Take this student out of DIR."),
    ("--forget", "NAME", "Stop using a file, or an option such as lenient, that DIR remembers."),
)
_FLAGS = (
    ("--replace-marks", "Replace marks in the gradebook that we did not put there."),
    ("--upgrade", "Accept the marks that change when an older version's DIR is opened."),
    ("--details", "Print every fault and report in full."),
)


def _grading_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the argument and options of both commands."""
    decorators: list[Callable[[Any], Any]] = [
        click.argument("paths", metavar="[PATH]...", nargs=-1, type=PATH),
        assignment_option,
        seed_option,
        click.option(
            "--timeout",
            type=click.FloatRange(0.1, 600),
            metavar="SECONDS",
            help="How long a program may work on one input before it is a hang.  [default: 2]",
        ),
        click.option(
            "--jobs",
            type=click.IntRange(min=1),
            metavar="N",
            help="How many submissions to mark at once.  [default: all cores]",
        ),
        json_option,
        *(_option(name, takes, text) for name, takes, text in _ONCE),
        *(_option(name, takes, text, multiple=True) for name, takes, text in _REPEATABLE),
        *(click.option(name, is_flag=True, help=text) for name, text in _FLAGS),
    ]
    for decorator in reversed(decorators):
        command = decorator(command)
    return command


def _option(name: str, takes: str, text: str, *, multiple: bool = False) -> Callable[[Any], Any]:
    kind = PATH if takes in ("FILE", "DIR") else click.STRING
    text += " Repeatable." if multiple else ""
    return click.option(name, metavar=takes, type=kind, multiple=multiple, help=text)


command = click.Group(
    "grade",
    help="Mark students' programs against either assignment.",
    epilog="""\b
Examples:
  puzzlequest grade maze a1.py
  puzzlequest grade slide submissions.zip --gradebook export.csv --out marks
""",
)


@command.command(
    "maze",
    short_help="Mark maze programs out of 10.",
    epilog="""\b
Examples:
  puzzlequest grade maze a1.py --part move --details
  puzzlequest grade maze submissions/ --with a1_support.py --csv marks.csv --html marks.html
  puzzlequest grade maze submissions.zip --gradebook export.csv --out marks
  puzzlequest grade maze --out marks
  puzzlequest grade maze a1.py --assignment assignment.toml --gradescope results.json

A program is kept to a scratch folder, with no network.""",
)
@click.option(
    "--with",
    "support",
    multiple=True,
    metavar="FILE",
    type=PATH,
    help="Your a1_support.py, whose messages are then the expected ones. Repeat it to lay other "
    "files beside each submission.",
)
@click.option("--lenient", is_flag=True, help="Forgive spaces and empty lines in the output.")
@_grading_options
def maze(lenient: bool, **options: Any) -> None:
    """Mark programs against the maze assignment, out of 10, and explain each lost mark.

    A PATH is a Python file, a folder, or a course system's download. It is optional once
    the folder of --out has been used.
    """
    from puzzlequest.cli.grade.run import run  # only now, so that --help is quick

    run(game="maze", lenient=lenient or None, **options)


@command.command(
    "slide",
    short_help="Play sliding puzzle programs, and advise marks out of 8.",
    epilog="""\b
Examples:
  puzzlequest grade slide A1_SME_119010001.py
  puzzlequest grade slide submissions/ --csv marks.csv --html marks.html
  puzzlequest grade slide submissions/ --assignment only-8.toml --moves gap --out marks

A program is kept to a scratch folder, with no network.""",
)
@moves_option(default=None)
@_grading_options
def slide(convention: str | None, **options: Any) -> None:
    """Play sliding puzzle programs as a person would, and advise a mark for each of 8 points.

    A PATH is a Python file, a folder, or a course system's download. It is optional once the
    folder of --out has been used. Without --moves, either meaning of "left" passes.
    """
    from puzzlequest.cli.grade.run import run  # only now, so that --help is quick

    run(game="slide", moves=convention, **options)
