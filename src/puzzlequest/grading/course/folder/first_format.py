"""Opening a marks folder of format 1.

Such a folder has its reports, a checksum of each, and the grader's findings. It does not say
with which options it was marked, so the ones that are given now must lead to the same marks.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from puzzlequest.core.errors import PuzzleError
from puzzlequest.formats.outputs import write_files
from puzzlequest.formats.plain import printable
from puzzlequest.grading.course.download.entries import Entry, File
from puzzlequest.grading.course.download.hand_ins import ABSENT, CANVAS, HandIn
from puzzlequest.grading.course.download.names import OUR_FOLDER
from puzzlequest.grading.course.download.systems import recognise
from puzzlequest.grading.course.folder import reports
from puzzlequest.grading.course.folder.record import OLD_EXPORT, RECORD, Record, Reported, work_of
from puzzlequest.grading.course.gradebook import Gradebook
from puzzlequest.grading.course.marks import ClassResults
from puzzlequest.grading.course.sheets import number_in, read_sheet
from puzzlequest.grading.reports import display
from puzzlequest.grading.results import Student
from puzzlequest.grading.settings import SPECIFIED, Settings

_Row = dict[str, str]


def is_in(folder: Path) -> bool:
    return not (folder / RECORD).exists() and any(folder.glob(f"{OUR_FOLDER}/*.json"))


def read(folder: Path, game: str) -> Record:
    """Return a record of the folder's students, files and marks, for ``game`` if it names none."""
    rows = _rows(folder)
    parts = {part[0] for scheme in _schemes(folder) for part in scheme["parts"]}
    parts.update(*rows.values())
    games = (name for name, each in SPECIFIED.items() if parts & {*each.scheme.names})
    record = Record(folder, Settings(next(games, game)))
    for path in [*folder.glob(f"{OUR_FOLDER}/*.json"), *folder.glob(f"{OUR_FOLDER}/files/*.json")]:
        with suppress(ValueError, TypeError):  # its files then count as edited
            checksums = dict(json.loads(path.read_bytes()))
            record.written |= {name: [each] for name, each in checksums.items()}
    pages = [Path(name).stem for name in record.written if name.startswith("feedback/")]
    for page in dict.fromkeys([*rows, *pages]):
        row = rows.get(page, {})
        hand_in = _with_files(_hand_in(row, page), f"{reports.FILES}/{page}/", record)
        mark = f"{row['score']}/{row['max_score']}" if _is_settled(row) else display.NEEDS_A_PERSON
        causes = {"the overrides, or this version's rules": ""}
        record.hand_ins[hand_in.student.id] = hand_in
        record.reported[hand_in.student.id] = Reported(mark, work_of(hand_in), causes)
    if reports.GRADEBOOK in record.written and (folder / reports.GRADEBOOK).is_file():
        write_files([(folder / OLD_EXPORT, folder / reports.GRADEBOOK)])
        record.settings = replace(record.settings, gradebook=str(folder / OLD_EXPORT))
    return record


def _rows(folder: Path) -> dict[str, _Row]:
    """Return the rows of marks.csv, by the name of each student's page."""
    if not (folder / reports.MARKS).is_file():
        return {}
    headings, *body = [row.cells for row in read_sheet(str(folder / reports.MARKS)).rows] or [[]]
    plain = [[re.sub(r"^'(?= *[=+@-])", "", cell) for cell in cells] for cells in body]
    rows = [dict(zip(headings, cells, strict=False)) for cells in plain]
    rows = [row for row in rows if row.get("student_id")]
    return dict(zip(reports.page_names(row["student_id"] for row in rows), rows, strict=True))


def _schemes(folder: Path) -> Iterator[dict[str, list[list[str]]]]:
    for path in folder.glob(f"{OUR_FOLDER}/results/*.json"):
        with suppress(ValueError, LookupError, TypeError):
            yield json.loads(path.read_bytes())["scheme"]


def _is_settled(row: _Row) -> bool:
    return row.get("result") in ("passed", "failed") and {"score", "max_score"} <= row.keys()


def _hand_in(row: _Row, page: str) -> HandIn:
    """Return a hand-in without files, with the layout that the path of its program shows."""
    id, shown = row.get("student_id", page), row.get("submission", page)
    days = re.search(r"It was (\d+) days? late", row.get("notes", ""))
    student = Student(
        row.get("student", id), id, row.get("late") == "yes", int(days[1]) if days else 0
    )
    if row.get("problems", "").startswith("No hand-in was found"):
        return HandIn(student, shown, ABSENT, knows_lateness=True)
    hand_in = HandIn(student, shown, knows_lateness=True)
    entries = [Entry(name, Path(), shown) for name in re.split(r"[/\\]", shown)]
    for _, piece in (found for entry in entries for found in recognise([entry], "")):
        if piece.student.id == id:
            hand_in = replace(hand_in, layout=piece.layout, feedback_names=piece.feedback_names)
            if piece.layout == CANVAS:  # as it was before any extension
                return replace(hand_in, student=student._replace(late=piece.student.late))
    return hand_in


def _with_files(hand_in: HandIn, place: str, record: Record) -> HandIn:
    """Return a hand-in with the copies that were written under ``place``, unless they changed."""
    files = {}
    for path in (path for path in record.written if path.startswith(place)):
        name, copy = path.removeprefix(place), record.folder / path
        if copy.is_file() and not record.is_edited(path):
            files[name] = File(record.stored(copy.read_bytes()), hand_in.shown)
        else:
            files[name] = File("", hand_in.shown, "its copy was changed: give the download again")
    return replace(hand_in, files=files)


def check_same_marks(record: Record, results: ClassResults) -> None:
    """Raise PuzzleError if the folder seems to have been marked with other options than now."""
    differing, is_confirmed = [], False
    for each, result in zip(results.members, results, strict=True):
        old = record.reported.get(id := result.student.id)
        # Other work, or an override that was added since, would explain another mark.
        if old and old.work == work_of(each.hand_in) and id not in record.judged:
            if old.mark != display.mark(result):
                differing.append(id)
            is_confirmed |= result.passed is not None and result.score > 0
    if differing:
        sign = f"these options would change the marks of {', '.join(differing)}"
    elif not record.settings.assignment and _may_have_edition(record, results, is_confirmed):
        sign = "it may have been marked with an assignment file"
    else:
        return
    raise PuzzleError(
        printable(f"{record.folder} is from an older version, which kept no options, and {sign}. ")
        + "Give its --assignment, --with, --overrides and other options once more, or add "
        "--upgrade to go on without them"
    )


def _may_have_edition(record: Record, results: ClassResults, is_confirmed: bool) -> bool:
    """Tell whether the folder has a title or another scheme, or no mark confirms its wording."""
    page = record.folder / reports.CLASS_PAGE
    has_title = page.is_file() and b"<title>Marks: " in page.read_bytes()
    specified = json.loads(json.dumps(vars(results.assignment.edition.scheme)))
    return has_title or any(not is_confirmed or old != specified for old in _schemes(record.folder))


def entered_marks(record: Record, export: Gradebook) -> dict[str, list[str]]:
    """Return the mark that the folder's copy of the gradebook was given for each id."""
    rows = _rows(record.folder).values() if reports.GRADEBOOK in record.written else ()
    return {
        row["student_id"]: [export.as_cell(score, full)]
        for row in filter(_is_settled, rows)
        if (score := number_in(row["score"])) is not None and (full := number_in(row["max_score"]))
    }
