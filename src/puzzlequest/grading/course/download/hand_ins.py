"""What one student handed in, and how several attempts and files become one hand-in."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from math import ceil
from pathlib import Path

from puzzlequest.formats.plain import counted
from puzzlequest.grading.course.download.entries import Entry, File
from puzzlequest.grading.course.download.names import unused_name
from puzzlequest.grading.results import Student
from puzzlequest.grading.scheme import Scheme

BLACKBOARD, CANVAS, MOODLE, PLAIN = "Blackboard", "Canvas", "Moodle", "plain files and folders"
ABSENT = "the gradebook"
"""In place of a layout, for a student who is in no download."""


@dataclass(frozen=True)
class HandIn:
    """A student and their files, as values that JSON can hold."""

    student: Student
    shown: str
    """The path of the file or folder, as the user knows it."""
    layout: str = PLAIN
    files: dict[str, File] = field(default_factory=dict)
    """By the name that the student gave each, such as ``Work.zip/A1/a1.py``."""
    program: str = ""
    """The file to mark, where that is not to be chosen."""
    support: str = ""
    """Where the a1_support.py of the class's folder lies."""
    time: str = ""
    """When it was handed in, in ISO format."""
    knows_lateness: bool = False
    order: int = 0
    """Of two files with one name, that of the higher order is the newer."""
    email: str = ""
    feedback_names: dict[str, str] = field(default_factory=dict)
    """How the name of feedback must begin: on Canvas for each attachment, on Moodle under ""."""
    notes: tuple[str, ...] = ()
    doubt: str = ""
    """Why it may not count as handed in."""
    excused: str = ""
    """Why no mark is due."""

    @property
    def readable(self) -> dict[str, Path]:
        """Where each file lies that has no error."""
        return {name: Path(file.path) for name, file in self.files.items() if not file.error}

    def holding(self, entries: Iterable[Entry]) -> "HandIn":
        """Return it with the files that these are or hold."""
        return replace(self, files={name: file for each in entries for name, file in each.files()})

    def with_id(self, id: str) -> "HandIn":
        return replace(self, student=self.student._replace(id=id))

    def named(self, name: str) -> "HandIn":
        return replace(self, student=self.student._replace(name=tidied(name) or self.student.id))

    def against(self, due: datetime | None) -> "HandIn":
        """Return it with its lateness, if both times are known. A day begun counts as a day."""
        if self.knows_lateness or due is None or not self.time:
            return self
        time = datetime.fromisoformat(self.time)
        # A time with no zone is on the course's clock, and a due time with none on this computer's.
        due = due.astimezone() if time.tzinfo else due.replace(tzinfo=None)
        days = max(ceil((time - due) / timedelta(days=1)), 0)
        return replace(self.late_by(days), doubt=self.doubt)

    def late_by(self, days: int) -> "HandIn":
        """Return it as work that counts as handed in, so many days late."""
        student = self.student._replace(late=days > 0, days_late=days)
        return replace(self, student=student, knows_lateness=True, doubt="")

    def doubts(self, scheme: Scheme) -> list[str]:
        """Return why its mark needs a person whatever the code does. ``late_by`` settles that."""
        per_day = scheme.penalty("late_per_day")
        if self.doubt:
            return [self.doubt]
        if not self.knows_lateness and (per_day or scheme.penalty("late")):
            return ["It is not known whether it was late"]
        if per_day and self.student.late and not self.student.days_late:
            return ["It was late, but it is not known by how many days"]
        return []


def tidied(text: str) -> str:
    """Return a line without the wide spaces and unseen joiners that reports would escape."""
    return " ".join(re.sub("[\u200b-\u200f]", "", text).split())


def one_each(found: Iterable[HandIn]) -> list[HandIn]:
    """Return one hand-in for each student, in the order found, and each with an id of its own."""
    students: dict[tuple[str, str], list[HandIn]] = {}
    for each in found:
        key = os.path.abspath(each.shown) if each.layout == PLAIN else each.student.id
        students.setdefault((each.layout, key), []).append(each)
    return list(_told_apart([_latest(pieces) for pieces in students.values()]))


def _latest(pieces: list[HandIn]) -> HandIn:
    """Join the pieces of a student's latest attempt. A file sent twice keeps its older copy."""
    pieces = sorted({piece.shown: piece for piece in pieces}.values(), key=lambda p: p.order)
    times = sorted({piece.time for piece in pieces if piece.time}, key=datetime.fromisoformat)
    if len(times) > 1:
        note = f"Of {counted(len(times), 'attempt')}, the latest was taken."
        pieces = [replace(piece, notes=(note,)) for piece in pieces if piece.time == times[-1]]
    files, feedback_names = dict[str, File](), dict[str, str]()
    for number, piece in reversed(list(enumerate(pieces, 1))):
        folder = f"older {number}/" if piece.files.keys() & files.keys() else ""
        files |= {folder + name: file for name, file in piece.files.items()}
        feedback_names = piece.feedback_names | feedback_names
    return replace(pieces[-1], files=files, feedback_names=feedback_names)


def _told_apart(hand_ins: list[HandIn]) -> Iterator[HandIn]:
    """Give namesakes their folder's name in front, and a number if that is not enough."""
    counts = Counter(each.student.id.casefold() for each in hand_ins)
    taken: set[str] = set()
    for each in hand_ins:
        id = each.student.id
        if counts[id.casefold()] > 1 and each.layout == PLAIN:
            id = f"{Path(os.path.abspath(each.shown)).parent.name}/{id}"
        yield each.with_id(unused_name(id, taken)).named(each.student.name)
