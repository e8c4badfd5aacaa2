"""All that a marks folder remembers. This is format 2.

    .puzzlequest/record.json   the fields of ``Record``, with paths relative to the marks folder
    .puzzlequest/work/         each file that was handed in, named by its SHA-256
    .puzzlequest/results/      the grader's findings, named by the work and the settings

The two folders only gain files until record.json has been replaced, so a run that fails leaves
the record as it was. It is replaced before the reports, so the run after one that was killed
finds both the old and the new reports to be ours.
"""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from puzzlequest.core.errors import PuzzleError
from puzzlequest.formats.outputs import DRAFTS, write_files
from puzzlequest.formats.plain import printable
from puzzlequest.grading.course.checksums import Checksums, checksum, repr_checksum
from puzzlequest.grading.course.download.hand_ins import ABSENT, HandIn
from puzzlequest.grading.course.download.names import OUR_FOLDER, safe_name
from puzzlequest.grading.course.marks import CONVERTER
from puzzlequest.grading.settings import Settings

FORMAT = 2
RECORD, WORK, RESULTS = (f"{OUR_FOLDER}/{name}" for name in ("record.json", "work", "results"))
OLD_EXPORT = f"{OUR_FOLDER}/export.csv"
"""Stands in for an export of which format 1 kept only the filled copy."""
_LOCK = f"{OUR_FOLDER}/lock"


class Reported(NamedTuple):
    """A student's mark as the reports show it, and what it followed from."""

    mark: str
    work: str
    causes: dict[str, str]
    """A checksum of each other thing that bears on the mark, by its name in words."""


@dataclass
class Record:
    """One assignment. Students are known by their ids."""

    folder: Path
    settings: Settings
    hand_ins: dict[str, HandIn] = field(default_factory=dict)
    """Each student's latest, with its files in the folder of work."""
    superseded: dict[str, list[str]] = field(default_factory=dict)
    """The checksum of each earlier hand-in, by which it is known if it comes again."""
    removed: list[str] = field(default_factory=list)
    judged: dict[str, dict[str, str]] = field(default_factory=dict)
    """For each override, the checksum of the work that it judged."""
    reported: dict[str, Reported] = field(default_factory=dict)
    entered: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    """The marks that we put in the gradebook, and so may replace, under each column's heading."""
    submitted: dict[str, dict[str, str]] = field(default_factory=dict)
    """For each time of submission in Moodle's worksheets, the checksum of the work it dates."""
    written: Checksums = field(default_factory=dict)

    @property
    def handed_in(self) -> list[HandIn]:
        return [each for each in self.hand_ins.values() if each.layout != ABSENT]

    def is_edited(self, name: str) -> bool:
        """Tell whether the folder has this file, and not as we wrote it."""
        return checksum(self.folder / name) not in ("", *self.written.get(name, ()))

    def stored(self, data: bytes) -> str:
        """Keep a file's content in the folder of work, and return its path there."""
        path = self.folder / WORK / checksum(data)
        if not path.exists():
            write_files([(path, data)])
        return str(path)

    def as_json(self) -> str:
        data = vars(self) | {
            "format": FORMAT,
            "settings": self.settings.with_files(self._relative),
            "hand_ins": {id: _in(Path(), each) for id, each in self.hand_ins.items()},
        }
        del data["folder"]
        return CONVERTER.dumps(data, indent=1)

    def _relative(self, name: str) -> str:
        parent, own = os.path.split(name)
        path = Path(os.path.realpath(parent), own)
        with suppress(ValueError):  # on Windows, it may be on another drive
            path = Path(os.path.relpath(path, self.folder.resolve()))
        return path.as_posix()

    def remove_unused(self, results: Iterable[Path]) -> None:
        """Remove each file of ours that is neither the record, its work, nor among the results."""
        used = {*results, *(self.folder / name for name in (RECORD, _LOCK, OLD_EXPORT))}
        for each in self.hand_ins.values():
            used.update([*each.readable.values(), Path(each.support)])
        places = {(self.folder / name).parent for name in self.written}
        drafts = [path for place in places for path in place.glob(DRAFTS)]  # of a killed run
        unused = {*(self.folder / OUR_FOLDER).rglob("*"), *drafts} - used
        for path in sorted(unused, reverse=True):  # a folder's files come before it
            remove = os.rmdir if path.is_dir() else os.remove
            with suppress(OSError):  # a folder that is in use, or a file for the next run to remove
                remove(path)


def read_record(folder: Path) -> Record:
    """Return a folder's record. Raises PuzzleError if it is damaged or from a later version."""
    shown = printable(str(folder / RECORD))
    try:
        data = json.loads((folder / RECORD).read_bytes())
        is_known = data["format"] == FORMAT
        record = CONVERTER.structure(data | {"folder": folder}, Record) if is_known else None
    except (ValueError, LookupError, TypeError, AttributeError):
        raise PuzzleError(f"{shown} is damaged: restore it, or mark into a new folder") from None
    if not record:
        raise PuzzleError(f"{shown} is from a later PuzzleQuest: upgrade this one")
    record.settings = record.settings.with_files(lambda name: _from_here(folder.resolve() / name))
    record.hand_ins = {id: _in(folder / WORK, each) for id, each in record.hand_ins.items()}
    return record


def _from_here(path: Path) -> str:
    """Return a path as a user in the current folder would type it."""
    path = Path(os.path.normpath(path))
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def _in(folder: Path, hand_in: HandIn) -> HandIn:
    """Return a stored hand-in whose files have the same names in another folder."""

    def moved(path: str) -> str:
        return path and str(folder / os.path.basename(path))

    files = {name: file._replace(path=moved(file.path)) for name, file in hand_in.files.items()}
    return replace(hand_in, files=files, support=moved(hand_in.support))


def work_of(hand_in: HandIn) -> str:
    """Return a checksum of a stored hand-in's files and their names, however they were packed."""
    files = [
        (safe_name(PurePosixPath(name).name), path.name) for name, path in hand_in.readable.items()
    ]
    return repr_checksum(sorted(files))


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Make the folder, and keep other runs out of it. Raises PuzzleError if one is in it."""
    from filelock import FileLock, Timeout  # slow to import, and a student's run needs none

    (folder / OUR_FOLDER).mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(folder / _LOCK).acquire(blocking=False)
    except Timeout:
        raise PuzzleError(f"another run is using {printable(str(folder))}: wait for it") from None
    with lock:
        yield
