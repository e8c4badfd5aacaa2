"""A gradebook's headings: which column takes the marks, and what they are out of."""

import re
from dataclasses import dataclass
from functools import cached_property
from unicodedata import normalize

from puzzlequest.core.errors import PuzzleError
from puzzlequest.formats.plain import printable, quoted
from puzzlequest.grading.code_pages import NOT_UTF_8, has_unread_bytes
from puzzlequest.grading.course.sheets import FIRST_ROWS, Row, Sheet, comparable, number_in

_CANVAS = r"(?P<title>.*) \(\d+\)"
_BLACKBOARD = r"(?P<title>.*?) ?\[(?P<word>[^\]\d:]*): (?P<points>\d[\d.,]*)[^\]]*\]( ?\|\d+)?"
_WITH_POINTS = (
    r"(?i)(?P<title>.*?) ?([(\[](out of |max\.? |/ ?)?|/ ?|out of )"
    r"(?P<points>\d[\d.,]*)( ?(pts|points|marks))?[)\]]?"
)
_OWN = r"(?i)marks?"
_MAXIMUM = r"max(imum)?[ _](grade|marks?|score|points)|points_available|out[ _]of|scale"
_PARTICIPANT = r"\D+(\d+)"
_WORKSHEET_WIDTH = 5


@dataclass(frozen=True)
class Table:
    """An export's headings, and the rows below them."""

    sheet: Sheet
    headings: list[str]
    body: list[Row]
    has_moodle_class: bool

    def find(self, pattern: str) -> int | None:
        """Return the first column with such a heading, in any case."""
        found = (at for at, each in enumerate(self.headings) if re.fullmatch(pattern, each, re.I))
        return next(found, None)

    @cached_property
    def points_row(self) -> Row | None:
        """Canvas's row of full marks, which is called so in every language."""
        return next((row for row in self.body if "points possible" in comparable(row.text)), None)

    @cached_property
    def is_canvas(self) -> bool:
        """Whether it has Canvas's points or ids, or else nothing but Canvas's columns."""
        has_sign = self.points_row is not None or self.find("SIS (User|Login) ID") is not None
        others = [each for each in self.headings if not re.fullmatch(_CANVAS, each)]
        return (has_sign and self.find("ID") is not None) or others == ["Student", "ID"]

    @cached_property
    def is_worksheet(self) -> bool:
        """Whether it is Moodle's. In another language, that is known by its participants."""
        if self.find("Identifier") is not None:
            return True
        ids = [row.cell(0) for row in self.body if row.cell(0)]
        return (
            self.has_moodle_class
            and len(self.headings) >= _WORKSHEET_WIDTH
            and not re.search("(?i)name|user|login", self.headings[0])
            and all(re.fullmatch(_PARTICIPANT, id) for id in ids)
        )

    @cached_property
    def participants(self) -> int:
        """The column of a worksheet's ids."""
        return self.find("Identifier") or 0

    def id_in(self, row: Row, column: int) -> str:
        """Return a cell, or only the number in a worksheet's ``Participant 501``."""
        match = re.fullmatch(_PARTICIPANT, row.cell(column))
        is_participant = self.is_worksheet and column == self.participants
        return match[1] if match and is_participant else row.cell(column)


def table_in(sheet: Sheet, *, has_moodle_class: bool) -> Table:
    """Return a sheet split at its headings. Raises PuzzleError if it is empty."""
    if not sheet.rows:
        raise PuzzleError(f"{sheet.name} is empty")
    header = max(sheet.rows[:FIRST_ROWS], key=_like_headings)
    headings = [" ".join(normalize("NFKC", cell).split()) for cell in header.cells] or [""]
    return Table(sheet, headings, sheet.rows[sheet.rows.index(header) + 1 :], has_moodle_class)


def _like_headings(row: Row) -> tuple[bool, int]:
    """Rank the headings above a title, and above a student's row that is as full."""
    cells = [cell.strip() for cell in row.cells if cell.strip()]
    patterns = _CANVAS, _BLACKBOARD, _OWN, "Grade"
    return any(re.fullmatch(each, cell) for each in patterns for cell in cells[1:]), len(cells)


def marks_column(table: Table, named: str | None, title: str) -> int:
    """Return the column that is named, has the title, is ``Mark``, or is the only assignment."""
    headings, name = table.headings, table.sheet.name
    assignments = [
        at
        for at, each in enumerate(headings)
        if re.fullmatch(_BLACKBOARD, each) or (table.is_canvas and re.fullmatch(_CANVAS, each))
    ]
    documented = "(?i)grade" if table.is_worksheet else _OWN
    if named is not None:
        found = _called(named, headings)
    else:
        found = _called(title, headings) if title else []
        if not (found or title.isascii()) and any(map(has_unread_bytes, headings)):
            raise PuzzleError(f"{name} {NOT_UTF_8}")  # one of those may be the title
        found = found or [
            at for at, each in enumerate(headings) if re.fullmatch(documented, _title(each))
        ]
        found = found or assignments
    likely = found or assignments or range(len(headings))
    if any(has_unread_bytes(headings[at]) for at in likely):
        raise PuzzleError(f"{name} {NOT_UTF_8}")
    if len(found) == 1:
        return found[0]
    choices = ", ".join(f'"{printable(headings[at])}"' for at in likely)
    if named is not None and not found:
        raise PuzzleError(f"{name} has no column {quoted(named)}: give --column one of {choices}")
    raise PuzzleError(f"{name}: the marks could go in any of {choices}. Name one with --column.")


def _called(name: str, headings: list[str]) -> list[int]:
    wanted = comparable(name)
    exact = [at for at, each in enumerate(headings) if comparable(each) == wanted]
    return exact or [at for at, each in enumerate(headings) if comparable(_title(each)) == wanted]


def _title(heading: str) -> str:
    match = re.fullmatch(_BLACKBOARD, heading) or re.fullmatch(_WITH_POINTS, heading)
    return match["title"] if match else heading


def points_of(table: Table, column: int) -> str:
    """Return a column's full marks as the export writes them, or nothing if it does not say."""
    heading = table.headings[column]
    points = _stated_points(table, column)
    if points and not (number_in(points) or 0) > 0:
        raise _unfit(table, heading, f"its points are {quoted(points)}")
    if not points and not table.is_canvas and re.search(r"%|[(\[].*\d", heading):
        advice = 'if it gives the points, write them as in "Mark (out of 20)"'
        raise _unfit(table, heading, advice)
    return points


def _stated_points(table: Table, column: int) -> str:
    heading = table.headings[column]
    if table.points_row:
        return table.points_row.cell(column)
    key = table.find("ID")
    if key and any(number_in(row.cell(column)) for row in table.body[:2] if not row.cell(key)):
        advice = 'a row at the top has no ID: give it one, or call it "Points Possible"'
        raise _unfit(table, heading, advice)
    if match := re.fullmatch(_BLACKBOARD, heading):
        if re.search(r" (Letter|Percentage|Text|Complete/Incomplete)\]", heading):
            raise _unfit(table, heading, "have Blackboard show it as a score, and export it again")
        return match["points"].replace(",", "") if match["word"] == "Total Pts" else match["points"]
    if match := re.fullmatch(_WITH_POINTS, heading):
        # Beside a column ID, the 7 in "Maze (7)" may be Canvas's number for the assignment.
        may_be_id = table.find("ID") is not None and re.fullmatch(_CANVAS, heading)
        if not may_be_id or re.fullmatch(_OWN, match["title"]):
            return match["points"]
    beside = column + 1 if table.is_worksheet else None
    return next(filter(None, (row.cell(table.find(_MAXIMUM) or beside) for row in table.body)), "")


def _unfit(table: Table, heading: str, reason: str) -> PuzzleError:
    return PuzzleError(f"{table.sheet.name}: no mark fits {quoted(heading)}: {reason}")
