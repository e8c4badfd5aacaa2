"""A marked submission: plain data, from which every mark is worked out."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from puzzlequest.formats.plain import counted
from puzzlequest.grading.faults import Fault, Refusal
from puzzlequest.grading.scheme import Part, Scheme

TOTAL, ADJUST, FILE = "total", "adjust", "file"


class Student(NamedTuple):
    name: str = ""
    id: str = ""
    late: bool = False
    days_late: int = 0
    """Days begun since the due date, where that is known."""

    @property
    def label(self) -> str:
        """The id, and the name if that differs."""
        return self.id if self.name == self.id else f"{self.id} {self.name}"


class Override(NamedTuple):
    """A mark for a part or ``TOTAL``, an amount to ``ADJUST`` by, or the ``FILE`` to mark.

    With no mark it is only a comment.
    """

    part: str
    mark: float | str | None
    comment: str = ""


class Doubt(NamedTuple):
    """Why a mark needs a person whatever the code does, and the override that would settle it."""

    part: str
    reason: str


class Violation(NamedTuple):
    """A hand-in rule that was broken, by the name of its penalty."""

    rule: str
    reason: str


class Penalty(NamedTuple):
    rule: str
    reason: str
    marks: float


class Mark(NamedTuple):
    """The marks of a part. ``passed`` is None where it needs a person."""

    name: str
    passed: bool | None
    score: float
    max_score: float
    faults: tuple[str, ...]


@dataclass(frozen=True)
class Result:
    """A marked submission. Change its student or overrides, and its marks follow."""

    submission: str
    scheme: Scheme
    faults: tuple[Fault, ...] = ()
    notes: tuple[str, ...] = ()
    violations: tuple[Violation, ...] = ()
    """Those for which the scheme has a penalty. The others are among the notes."""
    seed: int = 0
    is_advisory: bool = False
    student: Student = Student()  # noqa: RUF009
    overrides: tuple[Override, ...] = ()
    replay: tuple[str, ...] = ()
    """The words of a command that, with a fault's id after them, reproduces that fault."""
    refusals: tuple[Refusal, ...] = ()
    guard: str = ""
    """The guard that held while it was marked, in words. Empty if there was nothing to mark."""
    doubts: tuple[Doubt, ...] = ()
    """While there are any, no mark is certain. An override of the total settles them all."""
    is_excused: bool = False
    program: str = ""
    """The text of the file that was marked."""
    other_programs: tuple[str, ...] = ()
    """The names of the student's different programs that were not marked."""

    @cached_property
    def parts(self) -> list[Mark]:
        """Each part's marks less the cost of its faults. An unsettled part scores nothing."""
        return [self._mark(part) for part in self.scheme.parts]

    def _mark(self, part: Part) -> Mark:
        faults = [fault for fault in self.faults if part.name in fault.parts]
        ids = tuple(fault.id for fault in faults)
        score = self.overridden(part.name)
        if score is None:
            score = max(round(part.marks - sum(part.cost(f.severity) for f in faults), 4), 0)
            if part.is_manual or (score and any(fault.needs_person for fault in faults)):
                return Mark(part.name, None, 0, part.marks, ids)
        return Mark(part.name, score >= part.marks, score, part.marks, ids)

    def overridden(self, part: str) -> float | None:
        """Return the mark that the teacher gave a part or ``TOTAL``, if any."""
        return next(reversed(self._given(part)), None)

    @property
    def adjustment(self) -> float:
        """What the teacher adds to the total, which is negative if they take from it."""
        return round(sum(self._given(ADJUST)), 4)

    def _given(self, name: str) -> list[float]:
        marks = [each.mark for each in self.overrides if each.part == name]
        return [mark for mark in marks if isinstance(mark, int | float)]

    def cost(self, fault: Fault) -> float:
        """Return what a fault would cost if it were the only one."""
        return self.scheme.cost(fault.severity, fault.parts)

    @property
    def penalties(self) -> list[Penalty]:
        """What is taken from the sum of the parts. Nothing is, from an overridden total."""
        if self.overridden(TOTAL) is not None:
            return []
        price, days = self.scheme.penalty, self.student.days_late
        found = [Penalty(rule, reason, price(rule)) for rule, reason in self.violations]
        if self.student.late:
            reason = f"It was {counted(days, 'day')} late." if days else "It was late."
            marks = price("late") + price("late_per_day") * days
            found.append(Penalty("late", reason, round(marks, 4)))
        return [penalty for penalty in found if penalty.marks]

    @cached_property
    def score(self) -> float:
        """The marks that are certain, after penalties and rounding."""
        if (total := self.overridden(TOTAL)) is not None:
            return total
        return 0 if self.doubts else self.scheme.rounded(self.exact)

    @property
    def exact(self) -> float:
        """The sum of the parts, the penalties and the adjustment, before rounding."""
        earned = sum(part.score for part in self.parts)
        return earned - sum(penalty.marks for penalty in self.penalties) + self.adjustment

    @property
    def max_score(self) -> float:
        return self.scheme.max_score

    @cached_property
    def passed(self) -> bool | None:
        """Whether it has full marks, or None if its mark is not settled."""
        is_open = self.doubts or any(part.passed is None for part in self.parts)
        if is_open and self.overridden(TOTAL) is None:
            return None
        return self.score >= self.max_score

    @property
    def needs_person(self) -> bool:
        return self.passed is None and not self.is_excused


def unique(names: Iterable[str]) -> tuple[str, ...]:
    """Drop repeats, keeping the order."""
    return tuple(dict.fromkeys(names))
