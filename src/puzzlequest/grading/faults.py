"""What a grader finds in a program."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from puzzlequest.grading.scheme import Severity


class Exchange(NamedTuple):
    """What a program printed, and the line typed next, if any."""

    output: str
    typed: str | None = None


class Difference(NamedTuple):
    """A line as it should be and as it was, each with its newline; None is no line at all."""

    expected: str | None
    actual: str | None


def first_difference(expected: str, actual: str) -> Difference | None:
    """Return the first line at which two outputs differ."""
    pairs = zip_longest(_lines(expected), _lines(actual))
    return next((Difference(*pair) for pair in pairs if pair[0] != pair[1]), None)


def _lines(text: str) -> list[str]:
    *whole, rest = text.split("\n")
    return [line + "\n" for line in whole] + ([rest] if rest else [])


@dataclass(frozen=True)
class Fault:
    """One cause of lost marks, or one thing that a person must judge."""

    id: str
    """Unique within a submission, the same on every run, and fit to type in a command."""
    title: str
    rule: str
    """What the assignment asks for."""
    parts: tuple[str, ...]
    """The part that pays for it. Several only if it keeps them all from being tried."""
    severity: Severity
    detail: str = ""
    transcript: tuple[Exchange, ...] = ()
    """A whole run from its start, exactly as the program printed it."""
    difference: Difference | None = None
    traceback: str = ""
    is_missing: bool = False
    """Whether the thing is not written yet, as against written wrongly."""
    files: tuple[tuple[str, str], ...] = ()
    """The name and the text of each file of the grader's that the run needs."""
    lines: tuple[int, ...] = ()
    """The lines of the student's file where it lies, as far as that is known."""

    @property
    def needs_person(self) -> bool:
        return self.severity is Severity.UNSETTLED

    @property
    def is_call(self) -> bool:
        """Whether the detail is Python to paste, and no prose."""
        return self.detail.startswith(">>>")

    @property
    def typed(self) -> list[str]:
        """The input that shows the fault."""
        return [step.typed for step in self.transcript if step.typed is not None]


class Refusal(NamedTuple):
    """An attempt that the guard refused, with the student's line that made it."""

    attempt: str
    """Words that follow "tried to"."""
    file: str
    line: int
    """Zero if no line of the student's was running."""
    code: str

    def __str__(self) -> str:
        if not self.line:
            return f"{self.file} tried to {self.attempt}"
        return f"Line {self.line} of {self.file} tried to {self.attempt}: {self.code}"


class Findings(NamedTuple):
    """All that a grader found in one program."""

    faults: Sequence[Fault]
    notes: Sequence[str] = ()
