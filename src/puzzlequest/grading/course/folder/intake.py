"""Adding hand-ins to a record, and removing students from it."""

import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from puzzlequest.core.errors import PuzzleError
from puzzlequest.formats.plain import printable, quoted
from puzzlequest.formats.shell import shell_word
from puzzlequest.grading.course.download.hand_ins import ABSENT, BLACKBOARD, MOODLE, PLAIN, HandIn
from puzzlequest.grading.course.download.students import TEACHING_GROUP
from puzzlequest.grading.course.folder.record import Record, work_of
from puzzlequest.grading.course.gradebook import Gradebook


def take(record: Record, hand_ins: Iterable[HandIn]) -> list[str]:
    """Add or update these students. Return what to tell the teacher."""
    known = {id.casefold(): each for id, each in record.hand_ins.items()}
    places = {os.path.abspath(each.shown): each for each in known.values() if each.layout == PLAIN}
    left_out = []
    for hand_in in hand_ins:
        is_plain = hand_in.layout == PLAIN
        new = _with_owner(hand_in, known, places) if is_plain else _with_known_id(hand_in, known)
        new = _stored(record, new)
        id = new.student.id
        old, unnumbered = record.hand_ins.get(id), record.hand_ins.get(new.student.name)
        is_first = old is None or old.layout == ABSENT
        if is_first and unnumbered and unnumbered.layout == new.layout == MOODLE:
            old = record.hand_ins.pop(new.student.name)  # it stood in for Moodle's own folder
        if old and old.layout != ABSENT:
            if _is_earlier(new, old, record.superseded.get(id, [])):
                left_out.append(id)
                continue
            if work_of(old) != work_of(new):
                record.superseded.setdefault(id, []).append(work_of(old))
        record.hand_ins[id] = new
    if not left_out:
        return []
    advice = "To go back to the earlier work, first --remove them."
    return [f"Left out, since their later work is here already: {', '.join(left_out)}. {advice}"]


def refuse_second_assignment(record: Record, earlier_file: str | None) -> None:
    """Raise PuzzleError if a student's new work came with another assignment file than before."""
    file = record.settings.assignment
    if not (earlier_file and file and os.path.isfile(earlier_file)):
        return
    marked = record.reported.keys() & record.hand_ins.keys()
    has_new_work = any(work_of(record.hand_ins[id]) != record.reported[id].work for id in marked)
    if has_new_work and not os.path.samefile(earlier_file, file):
        raise PuzzleError(
            printable(f"{record.folder} holds the assignment of {earlier_file}. ")
            + "For another assignment, name another folder. If this is the same one, "
            + printable(f"add --forget {shell_word(earlier_file)}")
        )


def refuse_own_work_in_group(record: Record, export: Gradebook, taken: Iterable[HandIn]) -> None:
    """Raise PuzzleError for a plain hand-in whose id is a group's number, or a member's."""
    paths = {each.shown for each in taken if each.layout == PLAIN}
    for each in record.handed_in:
        if each.shown in paths and each.student.id in export.roster.grouped:
            advice = "put it in a folder named as Moodle does, or as GROUP_assignsubmission_file"
            raise PuzzleError(f"{printable(each.shown)} may be a group's work: {advice}")


def remove(record: Record, ids: Iterable[str]) -> None:
    """Leave students out of every report, until a PATH brings their work again."""
    for id in ids:
        if id not in (*record.reported, *record.hand_ins, *record.removed):
            raise PuzzleError(f"--remove: no student has the id {quoted(id)}")
        # On Moodle, a group's hand-in may have the same number as the student.
        if id in record.hand_ins and record.hand_ins[id].layout != MOODLE:
            del record.hand_ins[id]
        record.superseded.pop(id, None)
        record.removed = sorted({*record.removed, id})


def whole_class(
    record: Record, export: Gradebook | None, taken: Iterable[HandIn], removing: Sequence[str]
) -> list[HandIn]:
    """Return every student's hand-in, with what the gradebook knows, and record the absent.

    A student who was removed before this run is back if their hand-in has just been ``taken``.
    """
    found = {each.student.id: each for each in (export.hand_ins if export else record.handed_in)}
    for id, each in record.hand_ins.items():
        # Who handed nothing in leaves with their row, unless the teacher has given them a mark.
        if each.layout == ABSENT and (id in record.judged or not export):
            found.setdefault(id, each)
    paths = {each.shown for each in taken}
    for id, each in found.items():
        if export and id in export.roster.rows and each.layout == MOODLE and each.knows_lateness:
            time = export.submission_time(id)
            first_time = _record_time(record, each, time, is_taken=each.shown in paths)
            found[id] = replace(each, knows_lateness=time == first_time)
    back = {id for id, each in found.items() if each.shown in paths and id not in removing}
    record.removed = [id for id in record.removed if id not in back]
    hand_ins = [each for id, each in found.items() if id not in record.removed]
    if not hand_ins:
        raise PuzzleError("no student would be left: to start afresh, name another folder")
    record.hand_ins = {each.student.id: each for each in record.handed_in}
    for each in hand_ins:
        if each.layout == ABSENT:  # on Moodle, a group's work may be kept under the same number
            record.hand_ins.setdefault(each.student.id, each)
    return hand_ins


def _record_time(record: Record, hand_in: HandIn, time: str, *, is_taken: bool) -> str | None:
    """Record a worksheet's time of submission, unless it belongs to other work.

    Return the first time that was recorded for this work, or None.
    """
    works, work = record.submitted.setdefault(hand_in.student.id, {}), work_of(hand_in)
    if is_taken or work not in works.values():  # else the work of that time is still to come
        works.setdefault(time, work)
    return next((each for each in works if works[each] == work), None)


def _with_known_id(new: HandIn, known: Mapping[str, HandIn]) -> HandIn:
    """Return a course system's hand-in, with its id as the record has it."""
    id = new.student.id
    if new.layout == BLACKBOARD:  # alone and without its receipt, john_smith is read as smith
        name, ending = os.path.basename(new.shown).casefold(), f"_{id.casefold()}"
        longer = [each for each in known if each.endswith(ending) and f"_{each}_" in name]
        if longer:
            id = max(longer, key=len)
            new = new.named(known[id].student.name)
    if new.layout == MOODLE and id == new.student.name:  # its folder has no number
        same = [each for each in known.values() if (each.layout, each.student.name) == (MOODLE, id)]
        if len(same) == 1:
            id, new = same[0].student.id, replace(new, feedback_names=same[0].feedback_names)
    old = known.get(id.casefold())
    if old and old.layout not in (new.layout, PLAIN, ABSENT):
        raise PuzzleError(f"{quoted(id)} is an id in both {old.layout} and {new.layout}")
    return new.with_id(old.student.id) if old else new


def _with_owner(new: HandIn, known: Mapping[str, HandIn], places: Mapping[str, HandIn]) -> HandIn:
    """Return a plain hand-in with the id of the known student who has its path, or else its id.

    Raises PuzzleError if it may be from a namesake.
    """
    id, place = new.student.id, os.path.abspath(new.shown)
    if known and id == "a1" and place not in places:  # anyone's file, so its folder tells whose
        place = os.path.dirname(place)
        id = os.path.basename(place)
    old = places.get(place) or known.get(id.casefold())
    if place not in places:
        ending = f"/{id.casefold()}"
        namesakes = [each for key, each in known.items() if key.endswith(ending)]
        if namesakes or (old and _in_two_sections(place, old.shown)):
            ids = ", ".join(each.student.id for each in [old, *namesakes] if each)
            doubt = printable(f"{new.shown} may be from {ids} or a namesake")
            advice = "put it in place of their earlier work, or give all sections in one run"
            raise PuzzleError(f"{doubt}: {advice}")
    if not old:
        return new.with_id(id)
    # It takes the place of their work in the system, and its feedback goes there.
    layout = PLAIN if old.layout == ABSENT else old.layout
    new = replace(new, layout=layout, email=old.email, feedback_names=old.feedback_names)
    return new.with_id(old.student.id).named(old.student.name)


def _in_two_sections(*paths: str) -> bool:
    """Tell whether hand-ins lie in folders with different names such as T01 and T02."""
    folders = {Path(os.path.abspath(path)).parent.stem for path in paths}
    return sum(bool(re.fullmatch(TEACHING_GROUP, name, re.IGNORECASE)) for name in folders) > 1


def _stored(record: Record, hand_in: HandIn) -> HandIn:
    """Return a hand-in whose files are the record's own copies."""
    files = dict(hand_in.files)
    for name, path in hand_in.readable.items():
        if os.access(path, os.R_OK):
            files[name] = files[name]._replace(path=record.stored(path.read_bytes()))
        else:
            files[name] = files[name]._replace(path="", error="permission denied")
    support = hand_in.support and record.stored(Path(hand_in.support).read_bytes())
    return replace(hand_in, files=files, support=support)


def _is_earlier(new: HandIn, old: HandIn, superseded: Sequence[str]) -> bool:
    """Tell whether a hand-in is from before the one that we have, as in an old download."""
    if new.time and old.time:
        return datetime.fromisoformat(new.time) < datetime.fromisoformat(old.time)
    if new.order and old.order:
        return new.order < old.order
    # Without those, work that was replaced comes back only at the path of what replaced it.
    is_new_path = os.path.abspath(new.shown) != os.path.abspath(old.shown)
    is_other_work = work_of(new) != work_of(old)
    return is_new_path and is_other_work and work_of(new) in superseded
