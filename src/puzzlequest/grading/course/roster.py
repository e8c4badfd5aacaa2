"""Matching a class to the rows of a gradebook, and what those rows say of each student."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from puzzlequest.grading.code_pages import has_unread_bytes
from puzzlequest.grading.course.columns import Table
from puzzlequest.grading.course.download.hand_ins import ABSENT, BLACKBOARD, CANVAS, MOODLE, HandIn
from puzzlequest.grading.course.download.names import unused_name
from puzzlequest.grading.course.sheets import Row, comparable
from puzzlequest.grading.results import Student

_IDENTITY = r"(?i)\bs?id\b|_id|identifier|user|login|name|mail|student|number"
_NAMES = r"student|(full |student )?name|roster_identifier", "first ?name", "last ?name|surname"
_OWN_IDS = {CANVAS: "ID", BLACKBOARD: "Username"}
_NOBODY = r"(?i)|(class |grand )?(totals?|sum|average|mean|median):?"
_EXCUSED = {"EX": "excused", "N/A": "not assigned"}
_SECONDS = {"year": 31_536_000, "day": 86_400, "hour": 3600, "min": 60, "sec": 1}
_UNREAD_STATUS = "It may be a draft or late: download Moodle's worksheet in English"


class Roster(NamedTuple):
    hand_ins: list[HandIn]
    """One for each student, and then an empty one for each row that nobody has."""
    rows: dict[str, Row]
    """By the id of each student who has one."""
    key: int
    """The column by which most were matched."""
    matched: int
    """How many students have both a hand-in and a row."""
    grouped: set[str]
    """The ids of Moodle's groups that handed in and, if any did, of every group's members."""


class _Fit(NamedTuple):
    """A row that fits a hand-in, by its cell in some column."""

    hand_in: HandIn
    row: Row
    column: int
    is_group: bool = False


def match(table: Table, marks: int, hand_ins: Sequence[HandIn]) -> Roster:
    """Return the class as the gradebook knows it. A row that two hand-ins fit is nobody's."""
    fits = []
    for layout in dict.fromkeys(each.layout for each in hand_ins):
        fits += _fits(table, marks, [each for each in hand_ins if each.layout == layout])
    counts = Counter(fit.row.line for fit in fits)
    key = Counter(fit.column for fit in fits).most_common(1)[0][0] if fits else 0
    rows_of = defaultdict[str, list[_Fit]](list)  # a group's hand-in has several
    for fit in fits:
        if counts[fit.row.line] == 1:
            rows_of[fit.hand_in.student.id].append(fit)

    students: list[tuple[HandIn, Row | None]] = []
    for each in hand_ins:
        own = rows_of[each.student.id]
        students += [(_member(table, fit) if fit.is_group else each, fit.row) for fit in own]
        if not own:
            students.append((_without_row(each, table), None))
    lines = {row.line for _, row in students if row}
    for row in table.body:
        id = table.id_in(row, key)
        if row.line not in lines and row != table.points_row and not re.fullmatch(_NOBODY, id):
            students.append((HandIn(Student(id, id), id, ABSENT, knows_lateness=True), row))

    grouped = {fit.hand_in.student.id for fit in fits if fit.is_group}
    if grouped:
        group = table.find("Group")
        grouped |= {table.id_in(row, table.participants) for row in table.body if row.cell(group)}
    roster, taken = Roster([], {}, key, len(lines), grouped), set[str]()
    for each, own_row in students:
        each = each.with_id(unused_name(each.student.id, taken))
        roster.hand_ins.append(_with_row(each, own_row, table, marks) if own_row else each)
        if own_row:
            roster.rows[each.student.id] = own_row
    return roster


def _fits(table: Table, marks: int, hand_ins: list[HandIn]) -> list[_Fit]:
    """Return the rows that fit hand-ins of one layout."""
    layout = hand_ins[0].layout
    # In another column, a system's own ids could be anybody's number or surname.
    if layout == MOODLE and table.is_worksheet:
        return list(_worksheet_fits(table, hand_ins))
    if layout in _OWN_IDS and (own := table.find(_OWN_IDS[layout])) is not None:
        return _fits_by(_ids, table, [own], hand_ins)
    columns = [
        at
        for at, heading in enumerate(table.headings)
        if at != marks and (at == 0 or re.search(_IDENTITY, heading))
        if not re.search(r"\d[^(\[]*[)\]]", heading)  # an assignment, such as "User study (7)"
    ]
    by_id = [] if layout == MOODLE else _fits_by(_ids, table, columns, hand_ins)
    return by_id or _fits_by(_other_keys, table, columns, hand_ins)


def _ids(hand_in: HandIn) -> list[str]:
    return [hand_in.student.id, hand_in.email]


def _other_keys(hand_in: HandIn) -> list[str]:
    """Return the name, and a student number within the id, as in A1_SME_119010001."""
    return [hand_in.student.name, *re.findall(r"(?<=\D)\d{5,}|\d{5,}(?=\D)", hand_in.student.id)]


def _fits_by(
    keys: Callable[[HandIn], list[str]], table: Table, columns: list[int], hand_ins: list[HandIn]
) -> list[_Fit]:
    """Return the row of each student whose keys are in just one."""
    places = defaultdict(list)
    for row in table.body:
        for column in reversed(columns):
            cell = table.id_in(row, column)
            for key in {cell, cell.partition("@")[0]} - {""}:
                places[comparable(key)].append((row, column))
    fits = []
    for each in hand_ins:
        found = [place for key in keys(each) for place in places.get(comparable(key), ())]
        if len({row.line for row, _ in found}) == 1:
            fits.append(_Fit(each, *found[-1]))
    return fits


def _worksheet_fits(table: Table, hand_ins: list[HandIn]) -> Iterator[_Fit]:
    """Yield the rows of a group's members, or the one with a folder's number and name.

    A group's folder has the group's number, which some participant may have too.
    """
    members, participants = defaultdict(list), {}
    key, group, names = table.participants, table.find("Group"), table.find("Full name")
    names = 1 if names is None else names  # in another language
    for row in table.body:
        participants[table.id_in(row, table.participants)] = row
        if name := _as_folder(row.cell(group)):
            members[name].append(row)
    for each in hand_ins:
        name, id = _as_folder(each.student.name), each.student.id
        if name in members:
            yield from (_Fit(each, row, key, is_group=True) for row in members[name])
        elif own := participants.get(id):
            hidden_name = own.cell(key).removesuffix(id)  # where marking is anonymous
            if name in (_as_folder(own.cell(names)), _as_folder(hidden_name)):
                yield _Fit(each, own, key)


def _as_folder(name: str) -> str:
    """Return a name without what Moodle takes out of a folder's."""
    return comparable(re.sub(r"""[&<>"`|':\\/]""", "", name.replace("_", " ")))


def _member(table: Table, fit: _Fit) -> HandIn:
    """Return a group's hand-in as one member's."""
    group, id = fit.hand_in, table.id_in(fit.row, fit.column)
    notes = (*group.notes, f"This is the work of {group.student.name}.")
    return replace(group, student=Student(id, id), notes=notes)


def _without_row(hand_in: HandIn, table: Table) -> HandIn:
    """Return a hand-in that has no row, under an id that no participant has."""
    if hand_in.layout != MOODLE or not table.is_worksheet:
        return hand_in
    name, id = hand_in.student.name, hand_in.student.id
    if any(table.id_in(row, table.participants) == id for row in table.body):
        return hand_in.with_id(f"{name}_{id}")
    return hand_in


def _with_row(hand_in: HandIn, row: Row, table: Table, marks: int) -> HandIn:
    """Return a hand-in with what only the gradebook knows."""
    student = hand_in.student
    if hand_in.layout == CANVAS or student.name == student.id:  # Canvas's is like "onestudent"
        full, first, last = (row.cell(table.find(each)) for each in _NAMES)
        name = full or f"{first} {last}".strip()
        hand_in = hand_in.named(name if name and not has_unread_bytes(name) else student.name)
    if table.is_worksheet and "_assignsubmission_" in hand_in.shown:  # as Moodle named it
        hand_in = _with_status(hand_in, row, table)
    return replace(hand_in, excused=_EXCUSED.get(row.cell(marks).upper(), ""))


def _with_status(hand_in: HandIn, row: Row, table: Table) -> HandIn:
    """Read a status such as ``Submitted for grading - 1 day 3 hours late - Graded``."""
    if table.find("Identifier") is None:
        return replace(hand_in, doubt=_UNREAD_STATUS)
    status = row.cell(table.find("Status"))
    if not status:
        return hand_in
    if not status.startswith("Submitted for grading"):
        return replace(hand_in, doubt=f"Its status in Moodle is: {status.strip(' -')}")
    late = "".join(re.findall(r"(?:\d{1,6} [a-z]+ )+late", status))
    spans = re.findall(rf"(\d+) ({'|'.join(_SECONDS)})", late)
    seconds = sum(int(count) * _SECONDS[unit] for count, unit in spans)
    # Moodle drops the smaller units, so "1 day late" is into the second day.
    return hand_in.late_by(seconds // _SECONDS["day"] + 1 if seconds else 0)
