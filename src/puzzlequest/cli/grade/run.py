"""From the options of ``grade`` to a request, and from its results to output and a status."""

import math
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import fields
from typing import Any

import click

from puzzlequest.cli import status
from puzzlequest.cli.progress import progress_bar
from puzzlequest.core.errors import PuzzleError
from puzzlequest.formats.outputs import write_file
from puzzlequest.formats.plain import describe, printable, quoted
from puzzlequest.grading.course.folder.reports import IN_FOLDER
from puzzlequest.grading.course.marks import ClassResults
from puzzlequest.grading.course.workflow import Request, graded
from puzzlequest.grading.reports import data, gradescope, page, text
from puzzlequest.grading.reports.files import STDOUT, check_reports
from puzzlequest.grading.results import Result
from puzzlequest.grading.settings import Settings

_STYLES: dict[str, dict[str, Any]] = {
    "heading": {"bold": True},
    "typed": {"fg": "cyan", "bold": True},
    "passed": {"fg": "green"},
    "partly": {"fg": "cyan"},
    "failed": {"fg": "red"},
    "needs a person": {"fg": "yellow"},
}


def run(part: tuple[str, ...], **options: Any) -> None:
    """Mark the students, write each report that was asked for, and exit with the status."""
    names = options.keys() & {field.name for field in fields(Settings)}
    settings = Settings(parts=part, **{name: options.pop(name) for name in names})
    request = Request(settings, _tell, progress_bar, **options)
    inputs = [*request.paths, *settings.files]
    with ExitStack() as stack:
        try:
            _check(request)
            in_folder = [os.path.join(request.out, n) for n in IN_FOLDER] if request.out else []
            check_reports(request.report_names, inputs, in_folder)
            results, remarks = stack.enter_context(graded(request))
        except Exception as error:
            if request.gradescope:  # which must always get its file
                with suppress(OSError, PuzzleError):
                    check_reports([request.gradescope], inputs)
                    _write(request.gradescope, gradescope.failure_file(describe(error)))
            raise
        try:
            failures = _report(results, request)
        finally:  # a change is listed only once, so a closed pipe must not lose it
            for line in remarks:
                _tell(line)
        for failure in failures:
            _tell(f"Error: {describe(failure)}")
        has_passed = all(result.passed for result in results)
    sys.exit(status.BAD_INPUT if failures else status.YES if has_passed else status.NO)


def _check(request: Request) -> None:
    settings, given = request.settings, vars(request) | vars(request.settings)
    if not request.paths and not request.out:
        raise click.UsageError("give the PATH of a program or of a class's hand-ins")
    for flag in ("gradebook", "column", "confirm", "remove", "forget", "replace_marks", "upgrade"):
        if given[flag] and not request.out:
            raise click.UsageError(f"--{flag.replace('_', '-')} needs --out DIR")
    is_final = request.out or settings.overrides
    for is_wrong, message in (
        ("" in (request.out, settings.gradebook, *settings.overrides), "a file's name is empty"),
        (
            settings.parts and is_final,
            "--part gives no final mark: leave out --out and --overrides",
        ),
        (math.isnan(settings.timeout or 0), "--timeout is not a number"),  # no range keeps nan out
        (request.replay and (request.report_names or request.out), "--replay writes no report"),
        (request.gradescope and request.out, "--gradescope is for one student, --out for a class"),
    ):
        if is_wrong:
            raise click.UsageError(message)


def _report(results: ClassResults, request: Request) -> list[OSError]:
    """Write the reports and print the marks. Return the errors: one that fails loses no other."""
    edition, failures = results.assignment.edition, []
    reports: dict[str | None, Callable[[], str]] = {
        request.gradescope: lambda: gradescope.results_file(results.for_student(0), edition),
        request.csv: lambda: data.csv_table(results),
        request.html: lambda: page.all_reports(results, edition.title),
    }
    for name, report in reports.items():
        try:
            if name and name != STDOUT:
                _write(name, report())
        except OSError as error:
            failures.append(error)
    if STDOUT in reports:
        _write(STDOUT, reports[STDOUT]())
    elif request.as_json:
        for result in results:
            click.echo(data.json_line(result))
    elif request.replay:
        _show_replay(results[0], request.replay)
    else:
        has_pages = bool(request.html or request.out)
        _show(results, details=request.details, has_pages=has_pages)
    return failures


def _tell(message: str) -> None:
    """Say something to the teacher, beside the marks."""
    click.echo(printable(message), err=True)


def _write(name: str, report: str) -> None:
    if name == STDOUT:
        click.echo(report.encode(), nl=False)
    else:
        write_file(name, report)


def _show(results: Sequence[Result], *, details: bool, has_pages: bool) -> None:
    """Print one student's report, or a class's table."""
    paint = text.unpainted if os.environ.get("NO_COLOR") else _painted
    if len(results) == 1:
        click.echo(text.report(results[0], paint, details))
        if results[0].faults and not details:
            _tell("For all that the grader saw, add --details.")
        return
    for result in results if details else ():
        click.echo(text.report(result, paint, details=True) + "\n\n")
    click.echo(text.summary(results, paint))
    if not (details or has_pages or all(result.passed for result in results)):
        _tell("For the full reports, add --details or --out DIR.")


def _painted(words: str, role: str) -> str:
    return click.style(words, **_STYLES[role])  # click takes the colour out on a pipe


def _show_replay(result: Result, fault_id: str) -> None:
    """Print one fault's whole run, or that it is not there."""
    if fault := next((each for each in result.faults if each.id == fault_id), None):
        click.echo(text.replay(result, fault))
    else:
        others = ", ".join(each.id for each in result.faults)
        rest = f"Its faults are: {others}." if others else "It has no other either."
        click.echo(f"The program does not show the fault {quoted(fault_id)}. {rest}")
