"""Marking one submission."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from puzzlequest.core.errors import PuzzleError
from puzzlequest.formats.plain import describe
from puzzlequest.grading.edition import Edition
from puzzlequest.grading.faults import Fault, Findings, Refusal
from puzzlequest.grading.hand_in_rules import violations
from puzzlequest.grading.results import Result, unique
from puzzlequest.grading.runner.process import proven_guard
from puzzlequest.grading.scheme import Severity
from puzzlequest.grading.source import Source, read_source
from puzzlequest.grading.submissions import Submission


class Assignment(Protocol):
    """A specification's checks, with the teacher's settings."""

    @property
    def edition(self) -> Edition: ...

    @property
    def seed(self) -> int:
        """What all chance follows from."""

    @property
    def is_advisory(self) -> bool:
        """Whether the marks are only advice to a human marker."""

    def check(self, submission: Submission, source: Source, refusals: list[Refusal]) -> Findings:
        """Check a file that Python can read. Parts outside the scheme may be skipped.

        ``refusals`` gains what the guard refuses, even if the check then fails.
        """


def mark(assignment: Assignment, submission: Submission) -> Result:
    """Mark one submission. Nothing that is in it can make this fail."""
    scheme, broken = assignment.edition.scheme, []
    source, guard, refusals = Source(submission.path.name), "", list[Refusal]()
    try:
        guard = str(proven_guard())
        source = read_source(submission.path)
        broken = violations(source, assignment.edition)
        if source.fault:
            found = Findings([replace(source.fault, parts=scheme.names)])
        else:
            found = assignment.check(submission, source, refusals)
            found = found._replace(faults=_left_to_a_person(found.faults, refusals))
    except Exception as error:  # the rest of the class must still be marked
        detail = f"{describe(error)}." if isinstance(error, PuzzleError | OSError) else repr(error)
        title, rule = "The grader could not finish", "Mark it again, or run it by hand."
        found = Findings([Fault("grader", title, rule, scheme.names, Severity.UNSETTLED, detail)])
    notes = [*(each.reason for each in broken if not scheme.penalty(each.rule)), *found.notes]
    return Result(
        str(submission.path),
        scheme,
        tuple(
            replace(fault, parts=parts, lines=fault.lines or _lines(fault, source))
            for fault in found.faults
            if (parts := tuple(part for part in scheme.checked if part in fault.parts))
        ),
        unique(notes),
        tuple(each for each in broken if scheme.penalty(each.rule)),
        assignment.seed,
        assignment.is_advisory,
        refusals=tuple(refusals),
        guard=guard,
        program=source.text,
    )


def trouble_in(result: Result) -> str:
    """Return what kept the grader from finishing, such as a full disk, or nothing."""
    return next((each.detail for each in result.faults if each.id in ("grader", "unreadable")), "")


def _lines(fault: Fault, source: Source) -> tuple[int, ...]:
    """Return the last line of the student's file in a fault's traceback, if there is one."""
    frames = re.findall(rf'(?m)^File "{re.escape(source.name)}", line (\d+)', fault.traceback)
    return tuple(map(int, frames[-1:]))


def _left_to_a_person(faults: Sequence[Fault], refusals: Sequence[Refusal]) -> Sequence[Fault]:
    """Return the faults, unsettled if anything was refused: it may have caused any of them."""
    if not (faults and refusals):
        return faults
    title = f"The program tried to {refusals[0].attempt}, which was refused"
    rule = "A program uses only its own folder, and not the network or other programs."
    parts = unique(part for fault in faults for part in fault.parts)
    detail = "The other faults may follow from that."
    cause = Fault("refused", title, rule, parts, Severity.UNSETTLED, detail)
    return [cause, *(replace(fault, severity=Severity.UNSETTLED) for fault in faults)]
