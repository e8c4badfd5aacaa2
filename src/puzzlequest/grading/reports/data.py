"""Reports for programs: JSON lines and CSV."""

import csv
import io
import json
from collections.abc import Sequence

from puzzlequest.formats.plain import printable
from puzzlequest.grading.faults import Fault
from puzzlequest.grading.reports import display
from puzzlequest.grading.results import Mark, Result

_MAX_OUTPUT = 4000


def json_line(result: Result) -> str:
    return json.dumps(
        {
            "submission": result.submission,
            "passed": result.passed,
            "score": result.score,
            "max_score": result.max_score,
            "advisory": result.is_advisory,
            "seed": result.seed,
            "parts": [_mark(part) for part in result.parts],
            "cases": [{"part": part.name, **_mark(part)} for part in result.parts],
            "problems": [_problem(result, fault) for fault in result.faults],
            "notes": result.notes,
            "penalties": [penalty._asdict() for penalty in result.penalties],
            "student": result.student.name,
            "student_id": result.student.id,
            "late": result.student.late,
            "overrides": [override._asdict() for override in result.overrides],
            "refused": [refusal._asdict() for refusal in result.refusals],
            "guard": result.guard or None,
            "doubts": display.open_doubts(result),
            "excused": result.is_excused,
            "adjustment": result.adjustment,
            "other_programs": result.other_programs,
        }
    )


def _mark(mark: Mark) -> dict[str, object]:
    return {
        "name": mark.name,
        "passed": mark.passed,
        "score": round(mark.score, 4),
        "max_score": round(mark.max_score, 4),
        "problems": mark.faults,
    }


def _problem(result: Result, fault: Fault) -> dict[str, object]:
    turns = [{"output": out[:_MAX_OUTPUT], "input": typed} for out, typed in fault.transcript]
    return {
        "id": fault.id,
        "title": fault.title,
        "rule": fault.rule,
        "detail": fault.detail or None,
        "needs_person": fault.needs_person,
        "input": fault.typed if turns else None,
        "transcript": turns or None,
        "difference": fault.difference and fault.difference._asdict(),
        "traceback": fault.traceback or None,
        "severity": fault.severity,
        "cost": result.cost(fault),
        "lines": fault.lines,
    }


def csv_table(results: Sequence[Result]) -> str:
    """Return a row for each student, with a column for each part."""
    writer = csv.writer(table := io.StringIO(), lineterminator="\n")
    marks = ["submission", "result", "score", "max_score", *results[0].scheme.names]
    students = ["student", "student_id", "late", "penalty", "comments"]
    writer.writerow([*marks, "problems", "notes", *students, "refused", "adjustment"])
    for result in results:
        problems = [*display.open_doubts(result), *(fault.title for fault in result.faults)]
        parts = ["" if part.passed is None else display.number(part.score) for part in result.parts]
        writer.writerow(
            [
                text_cell(result.submission),
                display.outcome(result),
                "" if result.passed is None else display.number(result.score),
                result.max_score,
                *parts,
                text_cell(" | ".join(problems)),
                text_cell(" | ".join([*result.notes, *(p.reason for p in result.penalties)])),
                text_cell(result.student.name),
                text_cell(result.student.id),
                "yes" if result.student.late else "no",
                display.number(sum(penalty.marks for penalty in result.penalties)),
                text_cell(" | ".join(" ".join(c.split()) for _, _, c in result.overrides if c)),
                text_cell(" | ".join(map(str, result.refusals))),
                display.number(result.adjustment),
            ]
        )
    return table.getvalue()


def text_cell(text: str) -> str:
    """Keep a spreadsheet from taking text for a formula."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
