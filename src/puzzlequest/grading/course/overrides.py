"""The teacher's own marks and comments, and the template that asks for them."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from puzzlequest.core.errors import PuzzleError
from puzzlequest.formats.plain import printable, quoted
from puzzlequest.grading.course.download.hand_ins import HandIn, tidied
from puzzlequest.grading.course.sheets import comparable, number_in, read_sheet
from puzzlequest.grading.edition import Edition
from puzzlequest.grading.reports.data import text_cell
from puzzlequest.grading.reports.display import number
from puzzlequest.grading.results import ADJUST, FILE, TOTAL, Doubt, Override, Result
from puzzlequest.grading.scheme import Scheme

COLUMNS = ("student_id", "part", "mark", "comment")
DAYS_LATE = "days_late"
_MAX_DAYS = 1000


class Member(NamedTuple):
    """A student of the class: their work, what the teacher decided, and what is yet to decide."""

    hand_in: HandIn
    overrides: tuple[Override, ...]
    doubts: tuple[Doubt, ...]

    @property
    def chosen(self) -> str:
        """The name of the file that the teacher chose to mark, if any."""
        return next((each.mark for each in self.overrides if isinstance(each.mark, str)), "")


class OpenCase(NamedTuple):
    """An override that a student's mark waits for."""

    id: str
    part: str
    out_of: str
    name: str
    reason: str


def member(hand_in: HandIn, overrides: Iterable[Override], edition: Edition) -> Member:
    """Return a student with their lateness, which an override may set."""
    hand_in, others = hand_in.against(edition.due), []
    for override in overrides:
        if override.part != DAYS_LATE:
            others.append(override)
            continue
        if override.mark is not None:
            hand_in = hand_in.late_by(int(override.mark))
        if override.comment:
            others.append(Override(TOTAL, None, override.comment))
    doubts = tuple(Doubt(DAYS_LATE, reason) for reason in hand_in.doubts(edition.scheme))
    return Member(hand_in, tuple(others), doubts)


def read_overrides(
    names: Iterable[str], ids: Sequence[str], scheme: Scheme
) -> dict[str, list[Override]]:
    """Return what the files say of each id. Raises PuzzleError, naming the file and the line."""
    full = scheme.max_score
    limits = {part.name: (0.0, part.marks) for part in scheme.parts}
    limits |= {TOTAL: (0, full), ADJUST: (-full, full), DAYS_LATE: (0, _MAX_DAYS)}
    alike = defaultdict[str, list[str]](list)
    for id in ids:
        alike[comparable(printable(id))].append(id)
    places: dict[str, dict[Override, str]] = {id: {} for id in ids}
    for name in names:
        for place, (written_id, part, mark, comment) in _rows(name):
            try:
                id = written_id if written_id in places else _student(written_id, alike)
                override = _override(part, mark, comment, limits)
            except PuzzleError as error:
                raise PuzzleError(f"{place}: {error}") from None
            for other, other_place in places[id].items():
                if _contradict(other, override):
                    what = f"{quoted(id)} gets {_in_words(override)}, but {_in_words(other)}"
                    raise PuzzleError(f"{place}: {what} in {other_place}")
            places[id].setdefault(override, place)
    return {id: list(overrides) for id, overrides in places.items()}


def _contradict(one: Override, other: Override) -> bool:
    """Tell whether two rows cannot both hold. Adjustments for different reasons add up."""
    if one.mark is None or other.mark is None:
        return False
    if one.part != other.part:
        return {one.part, other.part} == {TOTAL, ADJUST}  # a total is final
    return one.mark != other.mark and (one.part != ADJUST or one.comment == other.comment)


def _in_words(override: Override) -> str:
    part, mark, _ = override
    return f"{number(mark) if isinstance(mark, float) else quoted(str(mark))} for {part}"


def _rows(name: str) -> Iterator[tuple[str, list[str]]]:
    """Yield the place in words, and the cells of our columns, of each row that says something."""
    sheet = read_sheet(name)
    header = next((row for row in sheet.rows if {*COLUMNS[:3]} <= {*map(_word, row.cells)}), None)
    if not header:
        raise PuzzleError(f"{sheet.name}: no row names the columns {', '.join(COLUMNS)}")
    words = list(map(_word, header.cells))
    columns = [words.index(word) if word in words else None for word in COLUMNS]
    for row in sheet.rows[sheet.rows.index(header) + 1 :]:
        _, _, mark, comment = cells = list(map(row.cell, columns))
        if not (mark or comment):
            continue
        place = f"{sheet.name}, line {row.line}"
        # A comma without quotes moves the rest of a row along.
        if any(map(str.strip, row.cells[len(header.cells) :])):
            advice = f"put quotes round a cell with {sheet.delimiter!r} in it"
            raise PuzzleError(f"{place}: it has too many cells: {advice}")
        if comment.isdigit() and sheet.delimiter == ",":
            advice = "write a mark with a point, as 7.5"
            raise PuzzleError(f"{place}: the comment is {quoted(comment)}: {advice}")
        yield place, cells


def _word(cell: str) -> str:
    word = "_".join(cell.lower().replace("-", " ").split())
    return {"marks": "mark", "comments": "comment"}.get(word, word)


def _student(written: str, alike: Mapping[str, list[str]]) -> str:
    """Return the only id that a spreadsheet may have changed into this."""
    forms = {comparable(written), comparable(written.removesuffix(".py"))}
    if len(found := [id for form in forms for id in alike.get(form, ())]) == 1:
        return found[0]
    who = "several students have an id like" if found else "no student has the id"
    raise PuzzleError(f"{who} {quoted(written)}")


def _override(
    part: str, mark: str, comment: str, limits: Mapping[str, tuple[float, float]]
) -> Override:
    name = _word(part) if part or mark else TOTAL
    comment = "\n".join(map(tidied, comment.splitlines()))
    if name == FILE:
        return Override(name, mark.replace("\\", "/") or None, comment)
    if name not in limits:
        parts = ", ".join([*limits, FILE])
        raise PuzzleError(f"no part is called {quoted(part)}. The parts are: {parts}")
    value, (least, most) = number_in(mark.replace("\N{MINUS SIGN}", "-")), limits[name]
    if mark and (value is None or not least <= value <= most):
        wanted = f"a number from {number(least)} to {number(most)}"
        raise PuzzleError(f"the mark for {name} must be {wanted}, and not {quoted(mark)}")
    if value and name == DAYS_LATE and value % 1:
        raise PuzzleError(f"{DAYS_LATE} must be a whole number")
    if value and name == ADJUST and not comment:
        raise PuzzleError(f"{ADJUST} needs a reason, for the student: put it in the comment")
    return Override(name, value, comment)


def open_cases(results: Iterable[Result]) -> Iterator[OpenCase]:
    """Yield each part and each doubt that needs a person. If every part does, the total."""
    for result in (result for result in results if result.needs_person):
        name, id, _, _ = result.student
        unsettled = [part for part in result.parts if part.passed is None]
        if result.other_programs and not result.program:  # none of them was marked
            yield OpenCase(id, FILE, "", name, result.faults[0].title)
            unsettled = [part for part in unsettled if not part.faults]
        elif sum(bool(part.faults) for part in unsettled) == len(result.scheme.checked) > 1:
            reason = " | ".join(fault.title for fault in result.faults)
            yield OpenCase(id, TOTAL, number(result.max_score), name, reason)
            continue
        for part in unsettled:
            reason = " | ".join(fault.title for fault in result.faults if fault.id in part.faults)
            yield OpenCase(id, part.name, number(part.max_score), name, reason)
        for doubt in result.doubts:
            out_of = number(result.max_score) if doubt.part == TOTAL else ""
            yield OpenCase(id, doubt.part, out_of, name, doubt.reason)


def template(results: Iterable[Result]) -> str:
    """Return an overrides file with a row, and no mark yet, for each open case."""
    writer = csv.writer(table := io.StringIO(), lineterminator="\n")
    writer.writerow([*COLUMNS, "out_of", "student", "reason"])
    for id, part, out_of, name, reason in open_cases(results):
        writer.writerow([text_cell(id), part, "", "", out_of, text_cell(name), text_cell(reason)])
    return table.getvalue()
