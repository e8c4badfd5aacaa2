"""One run of ``grade``: find the students, then mark them once or bring a folder up to date."""

import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from puzzlequest.core.errors import PuzzleError
from puzzlequest.formats.plain import counted, printable
from puzzlequest.grading.course.checksums import repr_checksum
from puzzlequest.grading.course.download.hand_ins import PLAIN, HandIn
from puzzlequest.grading.course.download.listing import list_path
from puzzlequest.grading.course.download.students import find_students, one_student
from puzzlequest.grading.course.folder import changes, first_format, intake, reports
from puzzlequest.grading.course.folder.record import RECORD, RESULTS, Record, locked, read_record
from puzzlequest.grading.course.gradebook import read_gradebook
from puzzlequest.grading.course.marks import ClassResults, ProgressBar, grader_version, mark_class
from puzzlequest.grading.course.overrides import member, read_overrides
from puzzlequest.grading.reports.files import STDOUT
from puzzlequest.grading.runner.cleanup import scratch_folder, unwinding_on_signals
from puzzlequest.grading.settings import SELF_CHECK, Settings, assignment_of
from puzzlequest.grading.source import SUPPORT_NAME
from puzzlequest.grading.submissions import may_hold_code


@dataclass(frozen=True)
class Request:
    """The options of ``grade`` by their names, and how to speak to the user meanwhile."""

    settings: Settings
    tell: Callable[[str], None]
    progress_bar: ProgressBar
    paths: Sequence[str]
    jobs: int | None
    replay: str | None
    details: bool
    as_json: bool
    csv: str | None
    html: str | None
    gradescope: str | None
    out: str | None
    remove: Sequence[str]
    confirm: Sequence[str]
    forget: Sequence[str]
    replace_marks: bool
    upgrade: bool

    @property
    def report_names(self) -> list[str]:
        names = [self.csv, self.html, self.gradescope, STDOUT if self.as_json else None]
        return [name for name in names if name is not None]


@contextmanager
def graded(request: Request) -> Iterator[tuple[ClassResults, list[str]]]:
    """Yield the results, which can be read until the block ends, and what to tell the teacher."""
    with unwinding_on_signals(), scratch_folder() as scratch:
        if request.out is None:
            yield _mark_once(request, scratch), []
        else:
            folder = Path(request.out)
            reports.check_folder(folder, request.paths, request.settings.files)
            with locked(folder):
                yield _update(folder, request, scratch)


def _mark_once(request: Request, scratch: Path) -> ClassResults:
    settings, from_handout = request.settings, _self_check(request)
    assignment, hand_ins = assignment_of(from_handout or settings), _found(request, scratch)
    if from_handout:  # the teacher will not have the student's own a1_support.py
        files = {name: file for name, file in hand_ins[0].files.items() if name != SUPPORT_NAME}
        hand_ins = [replace(hand_ins[0], files=files, support="")]
    ids = [each.student.id for each in hand_ins]
    overrides = read_overrides(settings.overrides, ids, assignment.edition.scheme)
    members = [member(each, overrides[each.student.id], assignment.edition) for each in hand_ins]
    if len(hand_ins) == 1 and hand_ins[0].layout == PLAIN:  # a student's own check is never late
        members = [members[0]._replace(doubts=())]
    elif len(hand_ins) > 1 and request.replay:
        raise PuzzleError("--replay is for one student's program")
    store = scratch / "results"
    return mark_class(
        settings, assignment, members, scratch, store, request.jobs, request.progress_bar
    )


def _self_check(request: Request) -> Settings | None:
    """Return the settings of the handout in the current folder, if a student is checking a file."""
    settings, (path, *others) = request.settings, request.paths
    is_teacher = settings.assignment or settings.overrides or request.csv or request.gradescope
    if is_teacher or others:
        return None
    copy = Path(SELF_CHECK, f"{settings.game}.toml")
    if os.path.isfile(copy) and os.path.isfile(path) and not may_hold_code(path):
        request.tell(f"Marking with the handout's settings, {copy}.")
        teachers = tuple(map(str, sorted(copy.parent.glob("with/[!.]*"))))
        return replace(settings, assignment=str(copy), support=settings.support or teachers)
    if near := next(filter(os.path.isfile, [path / copy, Path(path).parent / copy]), None):
        request.tell(f"To mark with {near}, run this in the program's folder, and name its file.")
    return None


def _update(folder: Path, request: Request, scratch: Path) -> tuple[ClassResults, list[str]]:
    """Bring a marks folder up to date. Nothing in it changes before ``reports.publish``."""
    is_upgrade = first_format.is_in(folder)
    record = _opened(folder, request)
    earlier_file = record.settings.assignment
    settings = record.settings = _updated_settings(record, request)
    assignment = assignment_of(settings)
    edition, title = assignment.edition, assignment.edition.title

    found = _found(request, scratch)
    remarks = intake.take(record, found)
    intake.refuse_second_assignment(record, earlier_file)
    intake.remove(record, request.remove)
    export = None
    if settings.gradebook:
        export = read_gradebook(settings.gradebook, settings.column, record.handed_in, title)
        record.settings = replace(settings, column=export.heading)
        intake.refuse_own_work_in_group(record, export, found)
    hand_ins = intake.whole_class(record, export, found, request.remove)
    ids = [*(each.student.id for each in hand_ins), *record.removed]
    overrides = read_overrides(settings.overrides, ids, edition.scheme)
    members = changes.members(record, hand_ins, overrides, request.confirm, edition)

    store = folder / RESULTS / repr_checksum((assignment, grader_version()))[:16]
    results = mark_class(
        settings, assignment, members, scratch, store, request.jobs, request.progress_bar
    )
    if is_upgrade and not request.upgrade:
        first_format.check_same_marks(record, results)

    changed = changes.note_marks(record, results, overrides, request.confirm)
    gradebook = {}
    if export:
        earlier = first_format.entered_marks(record, export) if is_upgrade else {}
        entered = record.entered.setdefault(export.heading, earlier)
        gradebook[export.file_name], lines = export.filled(
            results, entered, replace=request.replace_marks
        )
        remarks += lines
    remarks += reports.publish(record, results, gradebook, scratch)
    record.remove_unused(results.files.values())
    return results, [*remarks, *changed, *changes.what_is_left(record, results)]


def _opened(folder: Path, request: Request) -> Record:
    """Return the folder's record, without the options that this run is to forget."""
    given, shown = request.settings, printable(str(folder))
    if (folder / RECORD).exists():
        record = read_record(folder)
    elif first_format.is_in(folder):
        record = first_format.read(folder, given.game)
    else:
        record = Record(folder, given)
    if (game := record.settings.game) != given.game:
        raise PuzzleError(f"{shown} holds the {game} assignment: name another folder")
    for what in request.forget:
        record.settings = record.settings.without(what)
    return record


def _updated_settings(record: Record, request: Request) -> Settings:
    """Return the remembered options with this run's in their place. Each file must be there."""
    given, folder, shown = request.settings, record.folder, printable(str(record.folder))
    settings = record.settings.updated(given)
    if record.is_edited(reports.OVERRIDES):
        settings = settings.updated(replace(given, overrides=(str(folder / reports.OVERRIDES),)))
    if (given.column or request.replace_marks) and not settings.gradebook:
        raise PuzzleError("--column and --replace-marks need --gradebook")
    for name in settings.files:
        if not os.path.isfile(name):
            advice = "put it back, or add --forget and its name, and give it again if it has moved"
            raise PuzzleError(f"{shown} is marked with {printable(name)}, which has gone: {advice}")
    return settings


def _found(request: Request, scratch: Path) -> list[HandIn]:
    """Return the hand-ins in the PATHs, and say what was found."""
    given = [list_path(name, scratch) for name in dict.fromkeys(request.paths)]
    if not given:
        return []
    if request.gradescope:
        return [one_student(given)]
    download = find_students(given)
    if any(entry.children is not None for entry in given) or len(given) > 1:
        layouts = Counter(each.layout for each in download.hand_ins)
        found = [f"{counted(count, 'student')} from {name}" for name, count in layouts.items()]
        request.tell(f"Found {' and '.join(found)}.")
    if download.sections:
        request.tell(f"Taken as sections: {', '.join(download.sections)}")
    if download.left_out:
        request.tell(f"Left out, as no student's work: {', '.join(download.left_out)}")
    return download.hand_ins
