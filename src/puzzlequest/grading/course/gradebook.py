"""Filling in one column of a teacher's own export, without losing a mark that is there."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import dropwhile

from puzzlequest.core.errors import PuzzleError
from puzzlequest.formats.plain import counted, quoted
from puzzlequest.grading.code_pages import NOT_UTF_8, has_unread_bytes
from puzzlequest.grading.course.columns import Table, marks_column, points_of, table_in
from puzzlequest.grading.course.download.hand_ins import ABSENT, MOODLE, HandIn
from puzzlequest.grading.course.roster import Roster, match
from puzzlequest.grading.course.sheets import UNKNOWN_CODE_PAGE, number_in, read_sheet
from puzzlequest.grading.reports.display import number
from puzzlequest.grading.results import Result, unique

_NO_MARK = ("", "-", "Needs Grading", "In Progress")
_KEPT = "Kept as in your export, unless you add --replace-marks"
_UNSETTLED = "Kept as in your export, until a person settles them"


@dataclass(frozen=True)
class Gradebook:
    """An export, matched to a class."""

    table: Table
    column: int
    points: str
    """Full marks as the gradebook writes them, or nothing if it does not say."""
    roster: Roster

    @property
    def heading(self) -> str:
        return self.table.headings[self.column]

    @property
    def hand_ins(self) -> list[HandIn]:
        return self.roster.hand_ins

    @property
    def file_name(self) -> str:
        """What to call the copy. Blackboard calls its tab-separated text .xls."""
        is_xls = self.table.sheet.name.lower().endswith(".xls")
        return "gradebook.xls" if is_xls else "gradebook.csv"

    def submission_time(self, id: str) -> str:
        """Return when Moodle's worksheet says that a student's work came in, or nothing."""
        return self.roster.rows[id].cell(self.table.find(r"Last modified \(submission\)"))

    def filled(
        self, results: Iterable[Result], entered: dict[str, list[str]], *, replace: bool = False
    ) -> tuple[bytes, list[str]]:
        """Return the export with each settled mark, and what to tell the teacher.

        ``entered`` has the marks that we put in the column for each id, oldest first, and gains
        the new ones. Any other mark stays, unless ``replace``. No cell is emptied.
        """
        students = {each.student.id: each for each in self.hand_ins}
        changes, lists = {}, defaultdict[str, list[str]](list)
        lists["Left as they are in the gradebook"] = [
            f"{each.student.label} ({each.excused})" for each in self.hand_ins if each.excused
        ]
        for result in results:
            id, name = result.student.id, result.student.label
            if id not in students or students[id].excused:
                continue
            if not (row := self.roster.rows.get(id)):
                lists["Handed in, but with no row of their own in the gradebook"].append(name)
                continue
            if students[id].layout == ABSENT:
                lists["In the gradebook, but with no hand-in"].append(name)
            old, ours = row.cell(self.column), entered.get(id, [])
            # Once a mark of ours is back in an export, an older one there would be the teacher's.
            ours_since = list(dropwhile(partial(self._differs, old), ours))
            is_teachers = old not in _NO_MARK and not ours_since
            if result.passed is None:
                lists[_UNSETTLED] += [] if old in _NO_MARK else [f"{name} has {old}"]
                continue
            new = self.as_cell(result.score, result.max_score)
            if replace or not is_teachers:
                entered[id] = list(unique(filter(None, [*(ours_since or ours), old, new])))
            if not self._differs(old, new):
                continue
            if is_teachers and not replace:
                lists[_KEPT].append(f"{name} has {old}, not {new}")
                continue
            changes[row.line] = new
            if is_teachers:
                lists["Replaced in the gradebook"].append(f"{name} had {old}, now {new}")
        lines = [f"{words}: {'; '.join(items)}" for words, items in lists.items() if items]
        return self.table.sheet.with_column(self.column, changes), [self._summary(), *lines]

    def as_cell(self, score: float, max_score: float) -> str:
        """Return a mark as the export would write it, scaled to its points."""
        points = number_in(self.points)
        mark = number(score * points / max_score if points else score)
        is_semicolons = self.table.sheet.delimiter == ";"
        has_comma = "." not in self.points and ("," in self.points or is_semicolons)
        return mark.replace(".", ",") if has_comma else mark

    def _differs(self, cell: str, ours: str) -> bool:
        """Tell whether a cell is another mark than ours. A system gives 20 back as 20.00."""
        has_thousands = re.fullmatch(r"[1-9]\d{,2}(,\d{3})+", cell) and "," not in self.points
        mark = number_in(cell.replace(",", "") if has_thousands else cell)
        return cell != ours and (mark is None or mark != number_in(ours))

    def _summary(self) -> str:
        matched = counted(self.roster.matched, "student")
        key = quoted(self.table.headings[self.roster.key])
        scale = f"out of {self.points}" if self.points else "not scaled: it gives no points"
        return f"Gradebook: {matched} matched by {key}, with marks in '{self.heading}', {scale}."


def read_gradebook(
    name: str, column: str | None, hand_ins: Sequence[HandIn], title: str = ""
) -> Gradebook:
    """Return an export with the class matched to its rows. Raises PuzzleError if none match."""
    has_moodle_class = any(each.layout == MOODLE for each in hand_ins)
    sheet = read_sheet(name, any_code_page=True)
    table = table_in(sheet, has_moodle_class=has_moodle_class)
    marks = marks_column(table, column, title)
    roster = match(table, marks, hand_ins)
    # An unknown code page does no harm if each student has a row, and an id that was read.
    is_doubtful = len(roster.rows) < len(roster.hand_ins) or any(map(has_unread_bytes, roster.rows))
    if sheet.encoding == UNKNOWN_CODE_PAGE and is_doubtful:
        raise PuzzleError(f"{sheet.name} {NOT_UTF_8}")
    if hand_ins and not roster.matched:
        student = hand_ins[0].student
        cause = f"no column has ids like {quoted(student.id)}"
        if has_moodle_class:
            cause = f"no row is for {quoted(student.name)}. For groups it needs the column Group"
        raise PuzzleError(f"{sheet.name} has none of these students: {cause}")
    return Gradebook(table, marks, points_of(table, marks), roster)
