"""What there is to mark in a hand-in, or why there is nothing."""

import os
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from puzzlequest.grading.course.checksums import checksum, repr_checksum
from puzzlequest.grading.course.download.hand_ins import ABSENT, PLAIN, HandIn
from puzzlequest.grading.course.download.names import safe_name
from puzzlequest.grading.source import SUPPORT_NAME, read_alone
from puzzlequest.grading.submissions import (
    Submission,
    has_required_name,
    head,
    is_game,
    is_old,
    is_program,
    is_python,
    is_unmarkable,
    may_hold_code,
    reads_input,
)

_Files = Mapping[PurePosixPath, Path]
_MAX_NAMED = 5
_IF_SECTION = '. If these are different students, put "section " before the name of their folder'


class Work(NamedTuple):
    """A program that is ready to mark."""

    submission: Submission
    shown: str
    digest: str
    """It changes with anything of the student's that could change the mark."""
    notes: tuple[str, ...]
    program: str
    """Its name among the hand-in's files."""
    others: tuple[str, ...]
    """The student's other programs, where they differ from it."""


def find_work(hand_in: HandIn, required: str, scratch: Path, chosen: str = "") -> Work | str:
    """Return the program in a hand-in, or why there is none.

    ``required`` is the teacher's pattern for its name, and ``chosen`` names the file to mark.
    """
    if hand_in.layout == ABSENT:
        return "No hand-in was found for this student of the gradebook"
    files = {PurePosixPath(name): path for name, path in sorted(hand_in.readable.items())}
    chosen = chosen or hand_in.program
    if chosen and chosen == hand_in.program:  # what lies beside it is only what it imports
        return _work(hand_in, PurePosixPath(chosen), [], files, scratch)
    programs = _programs(files, required)
    if chosen:
        named = [name for name in files if str(name) == chosen]
        named = named or [name for name in files if str(name).endswith(f"/{chosen}")]
        if len(named) != 1:
            return f"The file to mark, {chosen}, is not one of {_listed(named or list(files))}"
        return _work(hand_in, named[0], programs, files, scratch)
    if meant := _meant(hand_in, programs, files, required):
        return _work(hand_in, meant, programs, files, scratch)
    if unreadable := _unreadable(hand_in):
        return f"What was handed in cannot be opened: {unreadable}"
    if len(programs) > 1:
        advice = _IF_SECTION if hand_in.layout == PLAIN else ""
        return f"It is not plain which program to mark: {_listed(programs)}{advice}"
    if programs:
        return f"It is not plain which file holds the program: {_listed(list(files))}"
    if files:
        return f"No Python program was handed in, only {_listed(list(files))}"
    return "No file was handed in"


def _programs(files: _Files, required: str) -> list[PurePosixPath]:
    """Return the programs among one student's files, without the modules that they import."""
    names = [
        name
        for name, path in files.items()
        if is_program(name.name, path) and not {"test", "tests"} & {*name.parent.parts}
    ]
    if len(names) < 2:
        return names
    imported = {module for name in names for module in read_alone(files[name]).imports}
    mains = [n for n in names if n.stem not in imported or has_required_name(n.name, required)]
    return mains or names


def _meant(
    hand_in: HandIn, programs: list[PurePosixPath], files: _Files, required: str
) -> PurePosixPath | None:
    """Return the game with the required name, else the only game, or None if a person must say."""
    named = [name for name in programs if has_required_name(name.name, required)]
    games = [name for name in programs if name in named or is_game(files[name])]
    if not games:
        is_alone = len(programs) == 1 and not any(map(is_unmarkable, hand_in.files))
        return programs[0] if is_alone and not _unreadable(hand_in) else None
    meant = min(named or games, key=lambda name: (is_old(str(name)), len(name.parts)))
    others = [name for name in games if head(files[name]) != head(files[meant])]
    has_unopened = any(map(may_hold_code, hand_in.files)) or _unreadable(hand_in)
    may_be_starter = (others or has_unopened) and not reads_input(files[meant])
    if may_be_starter or (is_old(str(meant)) and len(programs) > 1):
        return None
    rivals = [name for name in others if not is_old(str(name))]
    if named:  # it wins in its own folder. A game in another may be another student's
        rivals = [name for name in rivals if name in named or name.parent != meant.parent]
        return None if rivals else meant
    return None if rivals or has_unopened else meant


def _unreadable(hand_in: HandIn) -> str:
    return _listed([f"{name} ({file.error})" for name, file in hand_in.files.items() if file.error])


def _listed(names: Sequence[object]) -> str:
    more = f" and {len(names) - _MAX_NAMED} more" if len(names) > _MAX_NAMED else ""
    return ", ".join(map(str, names[:_MAX_NAMED])) + more


def _work(
    hand_in: HandIn,
    program: PurePosixPath,
    programs: list[PurePosixPath],
    files: _Files,
    scratch: Path,
) -> Work:
    supports = (files.get(folder / SUPPORT_NAME) for folder in program.parents)
    support = next(filter(None, supports), Path(hand_in.support) if hand_in.support else None)
    used = {name: path for name, path in files.items() if name == program or is_python(name.name)}
    path = _under_own_name(program, used, scratch)
    others = tuple(str(name) for name in programs if head(files[name]) != head(files[program]))
    notes = [f"{program} was marked, and these were not: {', '.join(others)}."] if others else []
    if unreadable := _unreadable(hand_in):
        notes.append(f"This could not be opened: {unreadable}.")
    contents = [(str(name), _digest(path)) for name, path in used.items()]
    facts = str(program), contents, support and _digest(support)
    return Work(
        Submission(path, support),
        shown=hand_in.files[str(program)].shown,
        digest=repr_checksum(facts),
        notes=tuple(notes),
        program=str(program),
        others=others,
    )


def _under_own_name(program: PurePosixPath, files: _Files, scratch: Path) -> Path:
    """Return where a program lies among its modules, after a copy if they have other names."""
    beside = [name for name in files if name.parent == program.parent]
    place = files[program].parent
    if all(files[name] == place / name.name for name in beside):
        return files[program]
    place = Path(tempfile.mkdtemp(dir=scratch))
    for name in sorted(beside, key=lambda name: name == program):
        if os.access(files[name], os.R_OK):  # or marking reports that it cannot be read
            shutil.copyfile(files[name], place / safe_name(name.name))
    return place / safe_name(program.name)


def _digest(path: Path) -> tuple[str, bool]:
    """A file that cannot be read must not get the result of an empty one."""
    return checksum(head(path)), os.access(path, os.R_OK)
