"""Finding the students in what a teacher gives: a system's download, or plain files and folders.

In each folder, the entries that a system named go to their students. A section is searched in
the same way. Every other folder, zip, program or document is one student's, and nothing is left
out without being named.
"""

import os
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from puzzlequest.core.errors import PuzzleError
from puzzlequest.formats.plain import printable
from puzzlequest.grading.code_pages import has_unread_bytes
from puzzlequest.grading.course.download import systems
from puzzlequest.grading.course.download.entries import Entry
from puzzlequest.grading.course.download.hand_ins import CANVAS, HandIn, one_each
from puzzlequest.grading.results import Student
from puzzlequest.grading.source import SUPPORT_NAME, read_source
from puzzlequest.grading.submissions import (
    is_document,
    is_game,
    is_old,
    is_python,
    is_unmarkable,
)

TEACHING_GROUP = (
    r"(section|(mon|tues|wednes|thurs|fri)day)([\W_].*)?"
    r"|(sec|section|lab|tut|tutorial|prac|practical)[ _-]?\d{1,2}[a-z]?|(?-i:[TL]\d\d?)"
    r"|(section|(lab|tutorial)[ _-])[a-z]"
)
"""The name, in any case, of a section whose students are in no other."""
_SECTION_NAME = rf"(?i){TEACHING_GROUP}|submissions([\W_].*)?|late|extensions?"
_COURSE_FOLDER = r"(?i)mazes?|examples?|data|handouts?"
_NOT_WORTH_NAMING = rf"{SUPPORT_NAME}|{systems.GRADESCOPE_METADATA}|maze\d*\.txt"


@dataclass
class Download:
    """The students that were found, and the paths that a teacher should know of."""

    hand_ins: list[HandIn] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    sections: list[str] = field(default_factory=list)

    def take_named(
        self, entries: Sequence[Entry], folder: str, support: str, is_class: Callable[[Entry], bool]
    ) -> list[Entry]:
        """Add the entries that a course system named, and return the others."""
        named = systems.recognise(entries, folder)
        # A whole download, such as gradebook_2030_12_Maze.zip, may have a name like Canvas's.
        if all(piece.layout == CANVAS and is_class(entry) for entry, piece in named):
            named = []
        self.hand_ins += [replace(piece, support=support) for _, piece in named]
        taken = {entry for entry, _ in named}
        return [entry for entry in entries if entry not in taken]

    def leave_out(self, entry: Entry) -> None:
        if not re.fullmatch(_NOT_WORTH_NAMING, entry.name):
            self.left_out.append(entry.shown)


def find_students(given: Sequence[Entry]) -> Download:
    """Return one hand-in for each student. Raises PuzzleError if there is no student at all."""
    download, first, is_alone = Download(), given[0], len(given) == 1
    if is_alone and first.error:
        raise PuzzleError(f"{printable(first.shown)} cannot be opened: {first.error}")
    is_class = _is_class if is_alone else _is_section
    for entry in download.take_named(given, _parent_name(first), "", is_class):
        is_one_of_many_zips = entry.is_zip and not is_alone  # as from *.zip: one student's
        if _is_section(entry) or (not is_one_of_many_zips and _is_class(entry)):
            _search(_unwrapped(entry), "", download)
        elif not is_alone and is_python(entry.name) and not entry.has_program:
            download.leave_out(entry)  # a support or test file that *.py brought along
        elif not is_alone and entry.name == "a1.py":  # as from */a1.py
            student = Student(_parent_name(entry), _parent_name(entry))
            download.hand_ins.append(replace(_whole(entry), student=student))
        elif not (is_alone and entry.children == ()):  # an empty folder alone is no student
            download.hand_ins.append(_whole(entry))
    if not download.hand_ins:
        if all(entry.children is None for entry in given):
            raise PuzzleError("these are all support or test files: there is nothing to mark")
        raise PuzzleError(f"{printable(first.shown)}: no Python submission in this folder")
    for hand_in in download.hand_ins:
        _check_name(hand_in)
    return replace(download, hand_ins=one_each(download.hand_ins))


def one_student(given: Sequence[Entry]) -> HandIn:
    """Return everything that was given as one student's hand-in, whatever it is, but a download."""
    first, *others = given
    if any(map(_holds_download, given)) and len(find_students(given).hand_ins) > 1:
        raise PuzzleError(f"{printable(first.shown)} is a whole class, and not one hand-in")
    if others:
        return _plain(first, given)
    hand_in = _whole(first)
    return hand_in if hand_in.program else systems.in_autograder(hand_in)


def _check_name(hand_in: HandIn) -> None:
    """Refuse a student whose name is in a zip, in a code page that we cannot tell."""
    if has_unread_bytes(hand_in.student.name) and not os.path.exists(hand_in.shown):
        cause = "the names in this zip are not in UTF-8: unpack it yourself, and name the folder"
        raise PuzzleError(f"{printable(hand_in.shown)}: {cause}")


def _is_class(given: Entry) -> bool:
    """Tell whether a folder or zip that the user named is to be searched for students."""
    inner = _unwrapped(given)
    if not inner.children or _has_only_a1(inner):
        return False
    if not given.is_zip or _is_section(inner) or systems.recognise(inner.inside, inner.stem):
        return True
    students = list(_students(inner.inside, ""))
    # A zip of one program and some documents is one student's.
    without_documents = [each for each in students if each.has_program or each.children]
    return len(without_documents or students) > 1 or any(map(_is_section, inner.inside))


def _unwrapped(given: Entry) -> Entry:
    """Return the folder that a zip was made of, or that unpacking it made within its namesake."""
    folder = given
    while len(folder.inside) == 1 and not _is_section(folder):
        (child,) = folder.inside
        if child.children is None or not (given.is_zip or child.name == folder.name):
            break
        folder = child
    return folder


def _is_section(folder: Entry) -> bool:
    is_so_named = re.fullmatch(_SECTION_NAME, folder.stem) and folder.children is not None
    return bool(is_so_named and not _has_only_a1(folder)) or _holds_download(folder)


def _holds_download(folder: Entry) -> bool:
    """Tell whether a system named all the programs in a folder, or in a folder within it."""
    named = systems.recognise(folder.inside, folder.stem) if folder.inside else []
    taken = {entry for entry, _ in named}
    others = [entry for entry in folder.inside if entry not in taken]
    if any(is_python(entry.name) and entry.has_program for entry in others):
        return False
    # One name like Canvas's may be chance.
    is_sure = len({piece.student.id for _, piece in named}) > 1
    is_sure |= any(piece.layout != CANVAS for _, piece in named)
    return is_sure or any(map(_holds_download, folder.inside))


def _has_only_a1(folder: Entry) -> bool:
    """Tell whether a1.py is a folder's only program, but for helpers and old versions."""
    if not any(entry.name == "a1.py" for entry in folder.inside):
        return False
    programs = [each for each in folder.inside if not is_old(each.stem) and each.has_program]
    imported = {name for each in programs if is_python(each.name) for name in each.imports}
    return sum(each.stem not in imported for each in programs) <= 1


def _search(folder: Entry, support: str, download: Download) -> None:
    """Add the students of a class or a section."""
    entries = [entry for entry in folder.inside if entry.name not in ("test", "tests")]
    support = next((str(entry.path) for entry in entries if entry.name == SUPPORT_NAME), support)
    rest = download.take_named(entries, folder.stem, support, _is_section)
    unpacked = {entry.name for entry in rest if entry.children}
    candidates = [entry for entry in rest if not (entry.is_zip and entry.stem in unpacked)]
    sections = set(filter(_is_section, candidates))
    students = _students([entry for entry in candidates if entry not in sections], support)
    used = {file.path for hand_in in students.values() for file in hand_in.files.values()}
    for entry in rest:
        if entry in sections:
            if not _holds_download(entry):
                download.sections.append(entry.shown)
            _search(entry, support, download)
        elif entry in students:
            download.hand_ins.append(students[entry])
        elif str(entry.path) not in used:
            download.leave_out(entry)


def _students(entries: Sequence[Entry], support: str) -> dict[Entry, HandIn]:
    """Return the hand-in that each of these entries is, if it is one."""
    programs, contents = set(), dict[Entry, list[Entry]]()
    for entry in entries:
        if entry.children is not None or entry.error:
            if entry.has_program or not re.fullmatch(_COURSE_FOLDER, entry.name):
                contents[entry] = list(entry.contents)
        elif entry.has_program:
            contents[entry] = [entry, *_helpers(entry)]
            programs.add(entry)
    # A game stays a student's even if another student's file imports it.
    helpers = {helper.path for program in programs for helper in contents[program][1:]}
    contents = {e: contents[e] for e in contents if e.path not in helpers or is_game(e.path)}
    for file in sorted(entries, key=lambda entry: len(entry.stem)):
        if file not in contents and is_document(file.name):
            owners = [entry for entry in contents if _begins_with(file.name, entry.stem)]
            owner = max(owners, key=lambda entry: len(entry.stem), default=file)
            contents.setdefault(owner, []).append(file)
    return {
        entry: _plain(entry, files, support, is_program=entry in programs)
        for entry, files in contents.items()
    }


def _begins_with(name: str, stem: str) -> bool:
    """Tell whether a name is like s1_report.pdf beside s1.py or s1_Source.py."""
    start = stem.casefold().removesuffix("_source")
    return name.casefold().startswith(start) and not name[len(start) :][:1].isalnum()


def _whole(given: Entry) -> HandIn:
    """Return a path as one hand-in. A file that may be Python is marked whatever it is called."""
    if given.children is not None or given.error or is_unmarkable(given.name):
        return _plain(given, given.contents)
    beside = given.path.with_name(SUPPORT_NAME)
    support = str(beside) if os.path.isfile(beside) else ""
    return _plain(given, [given, *_helpers(given)], support, is_program=True)


def _helpers(file: Entry) -> list[Entry]:
    """Return the modules beside a program that it imports."""
    modules = [file.path.with_name(f"{name}.py") for name in file.imports]
    has_helpers = any(path.name != SUPPORT_NAME and os.path.isfile(path) for path in modules)
    names = read_source(file.path).helpers if has_helpers else ()  # which parses it again
    return [Entry(name, file.path.with_name(name), name) for name in names]


def _plain(
    entry: Entry, files: Sequence[Entry], support: str = "", *, is_program: bool = False
) -> HandIn:
    student, program = Student(entry.stem, entry.stem), entry.name if is_program else ""
    return HandIn(student, entry.shown, program=program, support=support).holding(files)


def _parent_name(entry: Entry) -> str:
    return Path(os.path.abspath(entry.path)).parent.name
