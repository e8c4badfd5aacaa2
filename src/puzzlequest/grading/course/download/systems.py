"""How each course system names what it delivers.

Each function takes the entries of one folder, and yields those that it knows, each with the
piece of a hand-in that it is. ``hand_ins.one_each`` joins the pieces.
"""

import json
import os
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from itertools import takewhile
from pathlib import Path
from typing import Any

from puzzlequest.core.errors import PuzzleError
from puzzlequest.formats.files import read_text
from puzzlequest.formats.plain import printable
from puzzlequest.grading.course.download.entries import Entry
from puzzlequest.grading.course.download.hand_ins import BLACKBOARD, CANVAS, MOODLE, HandIn
from puzzlequest.grading.results import Student

Pieces = Iterator[tuple[Entry, HandIn]]

GRADESCOPE_METADATA = "submission_metadata.yml"
_CANVAS = re.compile(
    r"(?P<prefix>(?:(?P<name>[^\s.]*?)_(?P<late>LATE_|late_)?(?P<id>[1-9]\d*)"
    r"|(?P<anonymous_late>LATE_)?anon_(?P<anonymous>[A-Za-z0-9]{5}))"
    r"(?:_(?P<attachment>[1-9]\d{,20})(?=_.)|(?=_(?:text|link)\.html$)))_(?P<file>.+)"
)
# Handed in again, a1.py becomes a1-1.py, and from the eighth time on it gains a UUID.
_CANVAS_COPY = r"-(\d\d?|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})(?=\.py$)"
# The default group has no number.
_MOODLE = re.compile(
    r"(?P<prefix>(?P<name>.*?)(_(?P<id>\d+))?_assignsubmission_)[a-z0-9]+(?P<file>_.*)?"
)
# The word "attempt" is in the site's language.
_BLACKBOARD = re.compile(
    r"(?P<head>.+_.+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))"
)
_RECEIPT_PERSON = r"[^:\n]*: ?(?P<name>.{,200}?) ?\((?P<id>[^()\n]+)\) *(\n|$)"
_RECEIPT_FILE = (
    r"\n\t[^:\n]+: (.*\w)\n\t[^:\n]+: (.+)"  # the student's name for it, and the system's
)
_MAX_RECEIPT = 10_000_000
_CLASSROOM_FOLDER = r"(?P<slug>.+?)(-submissions|_submissions_[\d_T]+)"


def recognise(entries: Sequence[Entry], folder: str) -> list[tuple[Entry, HandIn]]:
    """Return the entries that a system named, given the name of the folder that holds them."""
    found = [*_gradescope(entries), *_classroom(entries, folder)]
    for system in (_moodle, _blackboard, _canvas):
        taken = {entry for entry, _ in found}
        found += system([entry for entry in entries if entry not in taken])
    return found


def _canvas(entries: Sequence[Entry]) -> Pieces:
    """``{lastfirst}[_LATE]_{user}_{attachment}_{file}``, or ``[LATE_]anon_{id}_...``."""
    users = defaultdict[str, dict[Entry, re.Match[str]]](dict)
    for entry in entries:
        if match := _CANVAS.fullmatch(entry.name):
            users[match["id"] or match["anonymous"]][entry] = match
    for id, matches in users.items():
        if not _is_one_user(list(matches.values())):
            continue
        for file, match in matches.items():
            is_late = bool(match["late"] or match["anonymous_late"])
            own_name = re.sub(_CANVAS_COPY, "", match["file"])
            piece = HandIn(
                Student(match["name"] or id, id, is_late),
                file.shown,
                CANVAS,
                knows_lateness=True,
                order=int(match["attachment"] or 0),
                feedback_names={own_name: match["prefix"]} if match["attachment"] else {},
            )
            yield file, piece.holding([replace(file, name=own_name)])


def _is_one_user(matches: list[re.Match[str]]) -> bool:
    """Tell one user's files from those like cs_101_2030001_a1.py, which would merge students."""
    name, *other_names = {match["name"] or "" for match in matches}
    files_differ = len({match["file"] for match in matches}) == len(matches)
    return not other_names and name == name.lower() and name != "a1" and files_differ


def _moodle(entries: Sequence[Entry]) -> Pieces:
    """``{name}_{participant}_assignsubmission_{kind}``: a folder, or before ``_{file}``."""
    for entry in entries:
        if match := _MOODLE.fullmatch(entry.name):
            own_name = (match["file"] or "")[1:]
            files = [replace(entry, name=own_name)] if own_name else entry.inside
            joint = "_" if own_name else f"{match['file'] or ''}/"
            feedback = {"": f"{match['prefix']}file{joint}"} if match["id"] else {}
            student = Student(match["name"], match["id"] or match["name"])
            piece = HandIn(student, entry.shown, MOODLE, feedback_names=feedback)
            yield entry, piece.holding(files)


def _blackboard(entries: Sequence[Entry]) -> Pieces:
    """``{title}_{username}_attempt_{time}_{file}``, and a receipt without ``_{file}``."""
    matches = [(entry, match) for entry in entries if (match := _BLACKBOARD.fullmatch(entry.name))]
    people, own_names = {}, dict[str, str]()
    for entry, match in matches:
        receipt = "" if match["file"] else _text_of(entry)
        if person := re.match(_RECEIPT_PERSON, receipt):
            people[match["head"]] = person["name"], person["id"]
        own_names |= {given: own for own, given in re.findall(_RECEIPT_FILE, receipt)}
    # The title and the username may both hold underscores. Only a receipt tells them apart.
    title_length = len(_shared_start([match["head"].split("_") for _, match in matches]))
    for entry, match in matches:
        name, id = people.get(head := match["head"], ("", ""))
        if not head.endswith(f"_{id}"):
            id = head.split("_", title_length)[-1]
        own_name = os.path.basename(own_names.get(entry.name, "")) or match["file"]
        files = (replace(entry, name=own_name),) if match["file"] else ()
        with suppress(ValueError):  # no such time
            time = datetime.strptime(match["time"], "%Y-%m-%d-%H-%M-%S").isoformat()
            piece = HandIn(Student(name or id, id), entry.shown, BLACKBOARD, time=time)
            yield entry, piece.holding(files)


def _text_of(file: Entry) -> str:
    with suppress(OSError, PuzzleError):
        return read_text(str(file.path), _MAX_RECEIPT)
    return ""


def _gradescope(entries: Sequence[Entry]) -> Pieces:
    """``submission_{number}``, whose students are listed in a file beside it."""
    by_name = {entry.name: entry for entry in entries}
    if not (metadata := by_name.get(GRADESCOPE_METADATA)):
        return
    records, holders = _metadata(metadata), defaultdict(set)
    for record in records.values():
        for sid, person, email in record[":submitters"]:
            holders[sid].add((person, email))
    for name, record in records.items():
        shown = os.path.join(os.path.dirname(metadata.shown), name)
        entry = by_name.get(name, replace(metadata, shown=shown, children=()))
        time = _time(str(record.get(":created_at")).replace(" Z", "Z"))
        for sid, person, email in record[":submitters"]:
            # Students may type their own ids, so one that two people have is nobody's.
            id = sid if sid and len(holders[sid]) == 1 else email or f"{name} {person}".strip()
            piece = HandIn(Student(person or id, id), shown, "Gradescope", time=time, email=email)
            yield entry, piece.holding(entry.contents)


def _metadata(file: Entry) -> dict[str, Any]:
    """Return each submission's time, and its students' ids, names and email addresses."""
    import yaml  # only here, since an autograder need not have it

    try:
        wanted, is_wanted = [], True
        with file.path.open(encoding="utf-8-sig", errors="replace") as lines:
            for line in lines:  # every earlier report is in it too, which is slow to parse
                if re.match(r"\w|  :", line):
                    is_wanted = not line.startswith(("  :results:", "  :history:"))
                if is_wanted:
                    wanted.append(line)
        records = yaml.load("".join(wanted), yaml.BaseLoader)
        for record in records.values():
            record[":submitters"] = [
                [person.get(key, "").strip() for key in (":sid", ":name", ":email")]
                for person in record.get(":submitters") or [{}]
            ]
    except (yaml.YAMLError, RecursionError, OSError, AttributeError, TypeError):
        advice = "export it again, or remove this file to name the students by their folders"
        raise PuzzleError(f"{printable(file.shown)} cannot be read: {advice}") from None
    return dict(records)


def _classroom(entries: Sequence[Entry], folder: str) -> Pieces:
    """``{slug}-{login}``, each a clone, from GitHub Classroom or Classroom 50."""
    folders = [entry for entry in entries if entry.children is not None]
    prefix = _slug(folders, folder) + "-"
    for entry in folders:
        if prefix != "-" and entry.name.startswith(prefix):
            login, time = entry.stem.removeprefix(prefix), _last_commit(entry.path / ".git")
            piece = HandIn(Student(login, login), entry.shown, "GitHub Classroom", time=time)
            yield entry, piece.holding(entry.inside)


def _slug(folders: Sequence[Entry], parent: str) -> str:
    """Return how the clones' names begin, or nothing.

    Slugs and logins both have hyphens, so the name of the folder that holds them says it best.
    """
    match = re.fullmatch(_CLASSROOM_FOLDER, parent)
    if match and any(each.name.startswith(f"{match['slug']}-") for each in folders):
        return match["slug"]
    clones = [each.name for each in folders if os.path.isdir(each.path / ".git")]
    # A last number belongs to a login, as in student-1.
    words = [re.sub(r"-\d+$", "", name).split("-") for name in clones]
    return "-".join(_shared_start(words)) if len(clones) > 1 else ""


def _shared_start(names: list[list[str]]) -> list[str]:
    """Return the words with which all the names begin, leaving each at least its last."""
    columns = zip(*(words[:-1] for words in names), strict=False)
    return [same[0] for same in takewhile(lambda same: len(set(same)) == 1, columns)]


def _last_commit(repository: Path) -> str:
    command = ["git", f"--git-dir={repository}", "log", "-1", "--no-show-signature", "--format=%cI"]
    with suppress(OSError, subprocess.TimeoutExpired):
        if repository.exists():
            return _time(subprocess.run(command, capture_output=True, text=True, timeout=30).stdout)
    return ""


def in_autograder(hand_in: HandIn) -> HandIn:
    """Return a hand-in with the lateness that Gradescope's file beside its folder gives, if any."""
    metadata = Path(os.path.abspath(hand_in.shown)).with_name("submission_metadata.json")
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        record = json.loads(metadata.read_bytes())
        # A student with an extension has a due date of their own.
        own = [user.get("assignment") for user in record.get("users", ())]
        dates = [_time(each["due_date"]) for each in [*own, record["assignment"]] if each]
        due = max(map(datetime.fromisoformat, filter(None, dates)))
        return replace(hand_in, time=_time(record["created_at"])).against(due)
    return hand_in


def _time(text: str) -> str:
    """Return a time in ISO format with its zone, or nothing if the text is none."""
    with suppress(ValueError, OverflowError, OSError):
        return datetime.fromisoformat(text.strip()).astimezone().isoformat()
    return ""
