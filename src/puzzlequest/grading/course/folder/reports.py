"""The reports in a marks folder. They change together with its record, or nothing does."""

import errno
import os
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from zipfile import ZipFile

from puzzlequest.core.errors import PuzzleError
from puzzlequest.formats.outputs import refuse_replacing_inputs, write_files
from puzzlequest.formats.plain import printable
from puzzlequest.grading.course.checksums import checksum, update_of
from puzzlequest.grading.course.download.hand_ins import CANVAS, MOODLE
from puzzlequest.grading.course.download.names import OUR_FOLDER, safe_name, safe_paths, unused_name
from puzzlequest.grading.course.download.work import Work
from puzzlequest.grading.course.feedback import add_to_zip, feedback_file
from puzzlequest.grading.course.folder.record import RECORD, Record
from puzzlequest.grading.course.marks import ClassResults
from puzzlequest.grading.course.overrides import template
from puzzlequest.grading.reports import data, page, text

MARKS, CLASS_PAGE, GRADEBOOK = "marks.csv", "class.html", "gradebook.csv"
FEEDBACK, FEEDBACK_ZIP, FILES, OVERRIDES = "feedback", "feedback.zip", "files", "overrides.csv"
REPORTS = (MARKS, CLASS_PAGE, FEEDBACK_ZIP, GRADEBOOK, "gradebook.xls")
IN_FOLDER = (*REPORTS, OVERRIDES)
_FOR_EXCEL = "utf-8-sig"  # without the mark, Excel reads a file in the local code page


def check_folder(folder: Path, paths: Sequence[str], inputs: Sequence[str]) -> None:
    """Refuse a folder that lies among the hand-ins, or whose reports would replace an input."""
    place, shown = folder.resolve(), printable(str(folder))
    is_ours = (place / OUR_FOLDER).is_dir()
    if place.exists() and not place.is_dir():
        raise NotADirectoryError(errno.ENOTDIR, "this is a file: name a folder for --out", folder)
    if not paths and not any(place.glob(f"{OUR_FOLDER}/*.json")):
        raise PuzzleError(f"{shown} holds no marks yet: give the PATH of the hand-ins")
    for path in (Path(name).resolve() for name in paths):
        is_among = place.is_relative_to(path) and not is_ours and any(place.glob("*"))
        is_inside = any(path.is_relative_to(place / each) for each in (FILES, FEEDBACK))
        if place == path or is_among or is_inside:
            raise PuzzleError(f"{shown} holds hand-ins: name another folder for --out")
    for name in inputs:
        if not os.path.isfile(name):  # a pipe could not be read again in the next run
            raise FileNotFoundError(errno.ENOENT, "there is no such file", name)
    refuse_replacing_inputs([folder / name for name in REPORTS], [*paths, *inputs])
    for path in (folder / name for name in (MARKS, CLASS_PAGE, FEEDBACK_ZIP)):
        if not is_ours and path.is_file():
            raise PuzzleError(f"{printable(str(path))} is no report of this folder: move it")


def publish(
    record: Record, results: ClassResults, gradebook: Mapping[str, bytes], scratch: Path
) -> list[str]:
    """Write the record and every report, and return what to tell the teacher.

    Raises OSError or PuzzleError, and then nothing has changed.
    """
    folder = record.folder
    files, left_out = _reports(results, scratch)
    files |= gradebook
    changes, checksums, edited = update_of(folder, files, record.written)
    if outdated := [name for name in edited if _is_outdated(name, files[name], record)]:
        names = printable(", ".join(str(folder / name) for name in outdated))
        advice = f"Rename or delete what you edited, and give marks in {OVERRIDES}"
        raise PuzzleError(f"your edits would be lost in {names}. Nothing was changed. {advice}")
    record.written = checksums
    write_files([*changes.items(), (folder / RECORD, record.as_json())])

    lines = []
    if ids := ", ".join(left_out):
        lines.append(f"Not in {FEEDBACK_ZIP}, so hand out their pages yourself: {ids}")
    if kept := [str(folder / name) for name in edited if name != OVERRIDES]:
        lines.append(f"Left as you edited them, which changes no mark: {', '.join(kept)}")
    return lines


def _is_outdated(name: str, content: bytes | Path, record: Record) -> bool:
    """Tell whether a file is a report that would now differ from the one that we last wrote."""
    is_report = name != OVERRIDES and not name.startswith(f"{FILES}/")
    return is_report and checksum(content) not in record.written.get(name, [])[:1]


def page_names(ids: Iterable[str]) -> list[str]:
    """Return a name for each student's page and folder."""
    taken: set[str] = set()
    return [unused_name(safe_name(id), taken) for id in ids]


def _reports(results: ClassResults, scratch: Path) -> tuple[dict[str, bytes | Path], list[str]]:
    """Return each report by its path in the folder, and the ids that the feedback's zip lacks.

    Each student's page goes into ``scratch``, so that memory does not grow.
    """
    title = results.assignment.edition.title
    hand_ins = [each.hand_in for each in results.members]
    names = page_names(each.student.id for each in hand_ins)
    pages = [f"{FEEDBACK}/{name}.html" for name in names]
    files: dict[str, bytes | Path] = {
        MARKS: data.csv_table(results).encode(_FOR_EXCEL),
        OVERRIDES: template(results).encode(_FOR_EXCEL),
        CLASS_PAGE: page.class_page(results, title, pages).encode(),
        FEEDBACK_ZIP: scratch / FEEDBACK_ZIP,
    }
    has_system = any(each.layout in (CANVAS, MOODLE) for each in hand_ins)
    unequal, left_out = _unequal_groups(results), []
    with ZipFile(scratch / FEEDBACK_ZIP, "w") as archive:
        for index, (hand_in, work) in enumerate(zip(hand_ins, results.works, strict=True)):
            result = results.for_student(index)
            own_page = page.student_page(result, title).encode()
            files[pages[index]] = draft = scratch / f"{index}.html"
            draft.write_bytes(own_page)
            for name, path in safe_paths(hand_in.readable).items():
                files[f"{FILES}/{names[index]}/{path}"] = Path(hand_in.files[name].path)
            if not has_system:
                add_to_zip(archive, f"{names[index]}.html", own_page)
            elif hand_in.layout in (CANVAS, MOODLE):
                program = work.program if result.program and isinstance(work, Work) else ""
                file = feedback_file(hand_in, program, own_page, text.report(result, details=True))
                if not file or hand_in.shown in unequal:
                    left_out.append(hand_in.student.id)
                elif file[0] not in archive.namelist():  # a group gets one page
                    add_to_zip(archive, *file)
    return files, left_out


def _unequal_groups(results: ClassResults) -> set[str]:
    """Return the paths of groups whose members' pages differ. Moodle shows a group one page."""
    kinds = defaultdict(set)
    for hand_in, overrides, doubts in results.members:
        kinds[hand_in.shown].add((overrides, doubts, hand_in.student.days_late, hand_in.excused))
    return {shown for shown in kinds if len(kinds[shown]) > 1}
