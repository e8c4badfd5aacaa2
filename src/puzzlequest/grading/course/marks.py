"""A result for every student of a class."""

import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass, replace
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from typing import Any

from cattrs.preconf.json import make_converter

from puzzlequest.formats.outputs import write_files
from puzzlequest.grading.course.download.hand_ins import PLAIN, HandIn
from puzzlequest.grading.course.download.work import Work, find_work
from puzzlequest.grading.course.overrides import DAYS_LATE, Member
from puzzlequest.grading.faults import Fault
from puzzlequest.grading.marking import Assignment, mark, trouble_in
from puzzlequest.grading.results import Result
from puzzlequest.grading.runner.process import proven_guard
from puzzlequest.grading.runner.workers import in_workers
from puzzlequest.grading.scheme import Severity
from puzzlequest.grading.settings import Settings
from puzzlequest.grading.source import SUPPORT_NAME
from puzzlequest.grading.submissions import is_program, is_python

ProgressBar = Callable[[str], AbstractContextManager[Callable[[float], None]]]
"""Given a label, it yields a function that takes the fraction done."""
CONVERTER = make_converter(detailed_validation=False)
"""It turns the results and the record into JSON, and back."""

_PACKAGE = Path(__file__).parents[2]
_RULE = "A hand-in is a Python file, alone or in a zip."


@dataclass(frozen=True)
class ClassResults(Sequence[Result]):
    """Results that are read from the disk one at a time, so that memory does not grow."""

    settings: Settings
    assignment: Assignment
    members: Sequence[Member]
    works: Sequence[Work | str]
    """Each member's program, or why there is none."""
    files: Mapping[str, Path]
    """Where the grader's findings lie, by the digest of the work."""

    def __len__(self) -> int:
        return len(self.members)

    def __getitem__(self, index: Any) -> Any:
        (hand_in, overrides, doubts), work = self.members[index], self.works[index]
        if isinstance(work, str):
            result = _unmarked(self.assignment, hand_in, work)
        else:
            result = _read(self.files[work.digest])
            notes = (*result.notes, *work.notes)
            result = replace(result, submission=work.shown, notes=notes, other_programs=work.others)
            # A file in a zip, or one that a system renamed, cannot be named alone in a command.
            if hand_in.layout == PLAIN and Path(work.shown).is_file():
                result = replace(result, replay=self.settings.replay(work.shown))
        result = replace(
            result,
            scheme=self.assignment.edition.scheme,  # as stored, its 10 marks are 10.0
            student=hand_in.student,
            is_excused=bool(hand_in.excused),
            overrides=overrides,
            notes=(*result.notes, *hand_in.notes),
        )
        if doubts and result.passed is False and not result.score and not hand_in.doubt:
            # No penalty can lower a 0, so its lateness does not matter.
            doubts = tuple(each for each in doubts if each.part != DAYS_LATE)
        return replace(result, doubts=doubts)

    def for_student(self, index: int) -> Result:
        """Return a result that has none of the teacher's paths in it."""
        work = self.works[index]
        name = "" if isinstance(work, str) else work.submission.path.name
        # In a handout's folder, the teacher's edition and files apply by themselves.
        has_support = not self.settings.assignment and any(map(is_python, self.settings.support))
        support = (SUPPORT_NAME,) if has_support else ()
        own = replace(self.settings, assignment=None, support=support)
        replay = own.replay(name) if self.assignment.edition.self_check else ()
        result: Result = self[index]
        return replace(result, submission=name, replay=replay)


def mark_class(
    settings: Settings,
    assignment: Assignment,
    members: Sequence[Member],
    scratch: Path,
    store: Path,
    jobs: int | None,
    progress_bar: ProgressBar,
) -> ClassResults:
    """Mark each program that has no result in the folder ``store``, and put its result there."""
    required = assignment.edition.file_name
    works = [find_work(each.hand_in, required, scratch, each.chosen) for each in members]
    programs = {work.digest: work.submission for work in works if isinstance(work, Work)}
    files = {digest: store / f"{digest[:32]}.json" for digest in programs}
    waiting = [digest for digest in programs if not _is_final(files[digest])]
    with progress_bar("Marking") as advance:
        marked = in_workers(partial(mark, assignment), [programs[each] for each in waiting], jobs)
        for done, (at, result) in enumerate(marked, 1):
            write_files([(files[waiting[at]], CONVERTER.dumps(result))])
            advance(done / len(waiting))
    return ClassResults(settings, assignment, members, works, files)


@cache
def grader_version() -> str:
    """Return a checksum of our own code, Python, the installed packages' names and the guard."""
    installed = {path.name for folder in sys.path for path in Path(folder).glob("*-info")}
    digest = sha256(ascii((sys.version, sys.platform, sorted(installed), proven_guard())).encode())
    for path in sorted([*_PACKAGE.rglob("*.py"), *_PACKAGE.rglob("*.txt")]):
        digest.update(path.read_bytes())
    return digest.hexdigest()


def _read(path: Path) -> Result:
    return CONVERTER.loads(path.read_bytes(), Result)


def _is_final(path: Path) -> bool:
    """Tell whether a file holds a whole result, which tells of no trouble that may pass."""
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        return not trouble_in(_read(path))
    return False


def _unmarked(assignment: Assignment, hand_in: HandIn, reason: str) -> Result:
    scheme, seed = assignment.edition.scheme, assignment.seed
    fault = Fault("nothing-to-mark", reason, _RULE, scheme.checked, Severity.UNSETTLED)
    result = Result(hand_in.shown, scheme, (fault,), seed=seed, is_advisory=assignment.is_advisory)
    programs = [
        name for name, path in hand_in.readable.items() if is_program(Path(name).name, path)
    ]
    return replace(result, other_programs=tuple(programs))
