"""The handout's folder. The autograder's zip holds the checksums of the files beside it."""

import json
import zipfile
from codecs import BOM_UTF8
from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from puzzlequest.core.errors import PuzzleError
from puzzlequest.formats.outputs import refuse_replacing_inputs, write_files
from puzzlequest.formats.plain import printable
from puzzlequest.grading.course.checksums import Checksums, checksum, update_of
from puzzlequest.grading.course.handout.packages import autograder, render
from puzzlequest.grading.course.handout.student import README, student_files
from puzzlequest.grading.edition import PENALTIES, Edition, read_edition
from puzzlequest.grading.maze.expected.support import teachers_files
from puzzlequest.grading.settings import SPECIFIED

ASSIGNMENT, AUTOGRADER, STUDENT = "assignment.toml", "autograder.zip", "student"
_README, _CHECKSUMS = f"{STUDENT}/{README}", "handout.json"


def write_handout(
    game: str, folder: Path, assignment: str | None, support: Sequence[str], *, force: bool
) -> tuple[Edition, list[Path]]:
    """Write the folder, and return its edition and where the files of ``support`` lie in it."""
    edition, path = SPECIFIED[game], Path(assignment or folder / ASSIGNMENT)
    if assignment is None and not path.exists():
        settings = render(ASSIGNMENT, edition=edition, PENALTIES=PENALTIES)
    elif path.is_file():
        edition, settings = read_edition(str(path), edition), path.read_bytes()
    else:
        raise PuzzleError(f"{printable(str(path))}: there is no such assignment file")
    teachers, wording = teachers_files(support, edition.wording)
    edition = replace(edition, wording=wording)

    files = {f"{STUDENT}/{name}": data for name, data in student_files(edition, teachers).items()}
    files[ASSIGNMENT] = settings
    before, our_readme = _checksums(folder), checksum(files[_README])
    if (addition := _added(folder / _README, before.get(_README, []))) is not None:
        files[_README] += addition
        before[_README] = [checksum(folder / _README)]
    changes, checksums, edited = update_of(folder, files, before, force=force)
    if not before and (folder / AUTOGRADER).exists():
        edited.append(AUTOGRADER)
    if edited and not force:
        names = printable(", ".join(str(folder / name) for name in edited))
        advice = "move it, or give --force"
        if _README in edited:
            advice += f". Add words at the end of {README}, or as instructions in {ASSIGNMENT}"
        raise PuzzleError(f"your own work would be lost in {names}: {advice}")

    latest = {name: each[0] for name, each in checksums.items() if each and name in files}
    latest[_README] = our_readme
    packed = {f"with/{name}": data for name, data in teachers.items()}
    packed |= {ASSIGNMENT: settings, _CHECKSUMS: json.dumps(latest).encode()}
    changes[folder / AUTOGRADER] = autograder(game, packed)
    refuse_replacing_inputs(changes, [*support, path])
    write_files(changes.items())
    return edition, [folder / STUDENT / name for name in teachers]


def _added(readme: Path, ours: list[str]) -> bytes | None:
    """Return what the teacher wrote below our text, or None if the file does not begin with it."""
    text = readme.read_bytes().removeprefix(BOM_UTF8) if readme.is_file() else b""
    lines, beginning = [line + b"\n" for line in text.splitlines()], sha256()
    for count, line in enumerate(lines, 1):
        beginning.update(line)
        if beginning.hexdigest() in ours:
            return b"".join(lines[count:])
    return None


def _checksums(folder: Path) -> Checksums:
    """Return those in the autograder's zip, or none if it is missing or not ours."""
    try:
        with zipfile.ZipFile(folder / AUTOGRADER) as archive:
            listed = dict(json.loads(archive.read(_CHECKSUMS)))
    except (OSError, zipfile.BadZipFile, KeyError, ValueError, TypeError):
        return {}
    return {name: [listed[name]] for name in listed if not (Path(name).anchor or ".." in name)}
