"""What has changed since the last run: the work that an override judged, and the marks."""

import os
from collections.abc import Mapping, Sequence

from puzzlequest.core.errors import PuzzleError
from puzzlequest.formats.plain import quoted
from puzzlequest.formats.shell import shell_word
from puzzlequest.grading.course.checksums import repr_checksum
from puzzlequest.grading.course.download.hand_ins import ABSENT, HandIn
from puzzlequest.grading.course.folder.record import Record, Reported, work_of
from puzzlequest.grading.course.folder.reports import OVERRIDES
from puzzlequest.grading.course.marks import ClassResults, grader_version
from puzzlequest.grading.course.overrides import DAYS_LATE, Member, member, open_cases
from puzzlequest.grading.edition import Edition
from puzzlequest.grading.marking import trouble_in
from puzzlequest.grading.reports import display
from puzzlequest.grading.results import TOTAL, Doubt, Override

Overrides = Mapping[str, Sequence[Override]]
_NEW_WORK = Doubt(TOTAL, "The work has changed since the teacher judged it")


def members(
    record: Record,
    hand_ins: Sequence[HandIn],
    overrides: Overrides,
    confirmed: Sequence[str],
    edition: Edition,
) -> list[Member]:
    """Return the class, each with the overrides that judged their work. Update ``judged``."""
    for id in set(confirmed) - {each.student.id for each in hand_ins}:
        raise PuzzleError(f"--confirm: no student has the id {quoted(id)}")
    found = []
    for hand_in in hand_ins:
        id, work = hand_in.student.id, work_of(hand_in)
        # A new row is about what the teacher last saw, even if this run brings other work.
        seen = record.reported[id].work if id in record.reported else work
        before, judged, in_force = record.judged.pop(id, {}), {}, []
        for override in overrides[id]:
            key = f"{override.part} {override.comment if override.mark is None else override.mark}"
            is_extension = (override.part, override.mark) == (DAYS_LATE, 0)
            judged[key] = work if is_extension or id in confirmed else before.get(key, seen)
            if judged[key] == work:
                in_force.append(override)
        if judged:
            record.judged[id] = judged
        elif hand_in.excused and hand_in.layout == ABSENT:
            continue
        each = member(hand_in, in_force, edition)
        if len(in_force) < len(overrides[id]):
            each = each._replace(doubts=(_NEW_WORK, *each.doubts))
        found.append(each)
    return found


def note_marks(
    record: Record, results: ClassResults, overrides: Overrides, confirmed: Sequence[str]
) -> list[str]:
    """Put the marks in the record, and return a line for each that changed, with its causes.

    Raises PuzzleError if a mark would be lost only because the grader could not finish.
    """
    before, record.reported, lines = record.reported, {}, []
    settings = repr_checksum(results.assignment)
    for (hand_in, _, doubts), result in zip(results.members, results, strict=True):
        id, student = hand_in.student.id, hand_in.student
        is_unknown = any(each.part == DAYS_LATE for each in doubts)
        causes = {
            "the overrides": repr_checksum(overrides[id]),
            "the assignment's settings": settings,
            "the a1_support.py beside it": os.path.basename(hand_in.support),
            "lateness": repr_checksum((student.late, student.days_late, is_unknown)),
            "the gradebook's status": repr_checksum((hand_in.doubt, hand_in.excused)),
            "another version of PuzzleQuest, Python or its packages": grader_version(),
        }
        now = record.reported[id] = Reported(display.mark(result), work_of(hand_in), causes)
        old = before.get(id)
        if before and not old:
            lines.append(f"  {student.label}: {now.mark} (new student)")
        elif old and old.mark != now.mark:
            if old.work == now.work and result.passed is None and (trouble := trouble_in(result)):
                advice = "Nothing was changed. Run it again, or override this student's total."
                raise PuzzleError(f"{quoted(id)} could not be marked again: {trouble} {advice}")
            why = _why(old, now, is_confirmed=id in confirmed)
            lines.append(f"  {student.label}: {old.mark} -> {now.mark} ({why})")
    for id in before.keys() - record.reported.keys():
        why = "--remove" if id in record.removed else "the gradebook"
        lines.append(f"  {id}: {before[id].mark} -> in no report ({why})")
    if lines:
        return ["Changed since the last run:", *sorted(lines)]
    return ["No mark has changed since the last run."] if before else []


def _why(old: Reported, now: Reported, *, is_confirmed: bool) -> str:
    causes = [name for name, value in old.causes.items() if now.causes.get(name) != value]
    if old.work != now.work:
        causes.insert(0, "new work")
    if is_confirmed:
        causes.append("--confirm")
    return "; ".join(causes) or "it was marked afresh"


def what_is_left(record: Record, results: ClassResults) -> list[str]:
    """Return lines that say what a person has yet to settle, and how."""
    cases = list(open_cases(results))
    new_work = {each.hand_in.student.id for each in results.members if _NEW_WORK in each.doubts}
    lines = []
    if others := [f"{case.id} ({case.part})" for case in cases if case.id not in new_work]:
        lines.append(f"For a person to settle: {', '.join(others)}")
        lines.append(f"Put the marks in {record.folder / OVERRIDES}, and run this again.")
    if ids := list(dict.fromkeys(case.id for case in cases if case.id in new_work)):
        options = " ".join(f"--confirm {shell_word(id)}" for id in ids)
        lines.append(f"For a person to settle, since overrides judged other work: {', '.join(ids)}")
        lines.append(f"Change or delete those rows, or keep them with {options}")
    return lines
