from dataclasses import replace

import pytest

from puzzlequest.grading.faults import Fault
from puzzlequest.grading.results import Override, Result, Student, Violation
from puzzlequest.grading.scheme import Part, Scheme, Severity

SCHEME = Scheme.of(small=1, large=4, other=5)


def result(*faults, scheme=SCHEME):
    """Take each fault as its part and its severity."""
    found = (
        Fault(f"{at}", "", "", (part,), Severity(how)) for at, (part, how) in enumerate(faults)
    )
    return Result("a1.py", scheme, tuple(found))


@pytest.mark.parametrize(
    ("severity", "small", "large"),
    [
        ("fatal", 1, 4),
        ("critical", 1, 1.5),
        ("serious", 1, 1),
        ("moderate", 0.5, 0.5),
        ("minor", 0.2, 0.2),
    ],
)
def test_a_fault_costs_by_its_severity_and_at_most_its_part(severity, small, large):
    assert result(("small", severity)).score == 10 - small
    assert result(("large", severity)).score == 10 - large
    doubled = Scheme((Part("large", 8, 4),))
    assert result(("large", severity), scheme=doubled).score == 8 - 2 * large
    assert result(*[("large", severity)] * 20).score == 6


def test_a_doubt_leaves_a_part_open_unless_nothing_is_left_of_it():
    doubt = ("large", "unsettled")
    open_, lost = result(doubt, ("large", "minor")), result(doubt, ("large", "fatal"))
    assert (open_.score, open_.passed, lost.score, lost.passed) == (6, None, 6, False)
    settled = replace(open_, overrides=(Override("large", 4),))
    assert (settled.score, settled.passed) == (10, True)


def test_penalties_come_off_the_sum_but_not_off_the_teachers_total():
    penalties = {"exit": 1, "late": 0.5, "late_per_day": 2}
    marked = replace(
        result(scheme=replace(SCHEME, penalties=penalties)), violations=(Violation("exit", ""),)
    )
    scores = [replace(marked, student=Student(late=d > 0, days_late=d)).score for d in (0, 2, 9)]
    assert scores == [9, 4.5, 0]
    assert replace(marked, overrides=(Override("total", 9.7),)).score == 9.7


@pytest.mark.parametrize(
    ("step", "rounding", "total", "rounded"),
    [
        (0.5, "nearest", 8.25, 8.5),
        (0.5, "down", 8.4, 8),
        (1, "up", 8.01, 9),
        (0.1, "down", 0.3, 0.3),
        (3, "down", 10, 10),
        (3, "up", 9.5, 10),
    ],
)
def test_rounding(step, rounding, total, rounded):
    assert replace(SCHEME, step=step, rounding=rounding).rounded(total) == rounded
