"""What marking a submission comes to."""

from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple


class Exchange(NamedTuple):
    """What a program printed, and the line typed next, if any."""

    output: str
    typed: str | None = None


class Difference(NamedTuple):
    """A line as it should be and as it was, each with its newline; None is no line at all."""

    expected: str | None
    actual: str | None


def first_difference(expected: str, actual: str) -> Difference | None:
    """Find the first line at which two outputs part."""
    pairs = zip_longest(lines_of(expected), lines_of(actual))
    return next((Difference(*pair) for pair in pairs if pair[0] != pair[1]), None)


def lines_of(text: str) -> list[str]:
    """Split at newlines only, keeping them."""
    *whole, rest = text.split("\n")
    return [line + "\n" for line in whole] + ([rest] if rest else [])


@dataclass(frozen=True)
class Problem:
    """One cause of lost marks, or one thing that a person must judge."""

    id: str
    title: str
    rule: str
    """What the assignment asks for."""
    detail: str = ""
    transcript: tuple[Exchange, ...] = ()
    difference: Difference | None = None
    traceback: str = ""
    needs_person: bool = False

    @property
    def is_call(self) -> bool:
        """Whether the detail is Python to paste, and no prose."""
        return self.detail.startswith(">>>")

    @property
    def typed(self) -> list[str]:
        """The input that shows the problem."""
        return [step.typed for step in self.transcript if step.typed is not None]


@dataclass(frozen=True)
class Case:
    """One check, and the problems that it met."""

    part: str
    name: str
    problems: tuple[str, ...] = ()


class Mark(NamedTuple):
    """The marks of a case or a part. ``passed`` is None where it needs a person."""

    name: str
    passed: bool | None
    score: float
    max_score: float
    problems: tuple[str, ...]


@dataclass(frozen=True)
class Result:
    """A marked submission."""

    submission: str
    scheme: tuple[tuple[str, int], ...]
    """Each part, and the marks that its cases share."""
    cases: tuple[Case, ...]
    problems: tuple[Problem, ...]
    notes: tuple[str, ...]
    seed: int
    is_advisory: bool

    def marks_of(self, part: str) -> list[Mark]:
        """Mark the cases of a part."""
        cases = [case for case in self.cases if case.part == part]
        share = dict(self.scheme)[part] / len(cases)
        return [
            Mark(case.name, self._verdict(ids), 0 if ids else share, share, ids)
            for case in cases
            for ids in [case.problems]
        ]

    @property
    def parts(self) -> list[Mark]:
        """The marks of each part, in proportion to its cases."""
        parts = []
        for part, worth in self.scheme:
            marks = self.marks_of(part)
            met = {name for mark in marks for name in mark.problems}
            ids = tuple(problem.id for problem in self.problems if problem.id in met)
            score = round(sum(mark.score for mark in marks), 2)
            parts.append(Mark(part, self._verdict(ids), score, worth, ids))
        return parts

    @property
    def score(self) -> float:
        """The marks that are certain."""
        return round(sum(part.score for part in self.parts), 2)

    @property
    def max_score(self) -> int:
        """Full marks."""
        return sum(worth for _, worth in self.scheme)

    @property
    def passed(self) -> bool | None:
        """Whether it has full marks, or None if a person must settle some part."""
        verdicts = [part.passed for part in self.parts]
        return None if None in verdicts else all(verdicts)

    def _verdict(self, ids: tuple[str, ...]) -> bool | None:
        """Judge by some problems: one sure fault fails, and a doubt alone needs a person."""
        doubts = [problem.needs_person for problem in self.problems if problem.id in ids]
        return None if doubts and all(doubts) else not doubts


def unique(names: list[str]) -> tuple[str, ...]:
    """Drop repeats, keeping the order."""
    return tuple(dict.fromkeys(names))
