"""A teacher's edition of an assignment, and the TOML file that describes it."""

import difflib
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time
from functools import partial
from typing import Any

from voluptuous import DictInvalid, In, Invalid, Msg, MultipleInvalid, Schema

from puzzlequest.core.errors import PuzzleError
from puzzlequest.core.slide.board import Convention
from puzzlequest.formats.files import display_name, read_text
from puzzlequest.formats.plain import printable, quoted
from puzzlequest.grading.code_pages import decode
from puzzlequest.grading.scheme import Part, Scheme
from puzzlequest.grading.wording import Wording

PENALTIES = {
    "late": "handing in late",
    "late_per_day": "each day late",
    "file_name": "a wrong file name",
    "exit": "calling exit() or quit()",
    "globals": "changing a global variable in a function",
    "classes": "defining a class",
    "other_files": "a program in more than one file",
    "other_modules": "importing what is not in the standard library",
}
VISIBILITIES = ("visible", "after_due_date", "after_published", "hidden")  # the soonest first
# What an override, a column of marks.csv or a key of [gradescope] is called already.
_TAKEN = (
    *("total", "days_late", "file", "adjust", "marks", "visibility", "feedback", "submission"),
    *("result", "score", "max_score", "problems", "notes", "student", "student_id", "late"),
    *("penalty", "comments", "refused", "adjustment"),
)
_MAX_FILE = 100_000
_MAX_MARKS = 10_000


@dataclass(frozen=True)
class Edition:
    """What a teacher may set. Whatever is not set is as in the specification."""

    game: str
    scheme: Scheme
    title: str = ""
    due: datetime | None = None
    """It has a time zone only if the teacher gave one."""
    file_name: str = ""
    """The name that a submission must have, with ``*`` and ``?`` as wildcards."""
    visibility: str = "visible"
    """When Gradescope shows a student the results."""
    part_visibility: Mapping[str, str] = field(default_factory=dict)
    """The parts for which that differs."""
    feedback: str = "short"
    """What it shows: the marks alone, the short report, or every detail."""
    wording: Wording = field(default_factory=Wording)
    is_lenient: bool = False
    sizes: tuple[int, ...] = (8, 15)
    convention: Convention | None = None
    instructions: str = field(default="", repr=False)  # the repr tells when to mark again
    """The teacher's own words for the handout."""
    self_check: bool = field(default=True, repr=False)
    """Whether the handout holds the grader."""
    as_written: Mapping[str, Any] = field(default_factory=dict, repr=False, compare=False)
    """The keys and values of its file."""


MAZE = Edition(
    "maze",
    Scheme.of(
        docstrings=1,
        get_position_in_direction=1,
        print_maze=1,
        move=2,
        get_legal_directions=1,
        interact=4,
    ),
)
SLIDE = Edition(
    "slide",
    Scheme.of(
        introduction=1,
        keys=1,
        shuffle=1,
        move_prompt=1,
        board_update=1,
        win_and_replay=1,
        move_count=1,
        validation=1,
    ),
)


def read_edition(name: str, specified: Edition) -> Edition:
    """Return ``MAZE`` or ``SLIDE`` as an assignment file changes it.

    Raises PuzzleError, naming the file and the key, for anything that is not understood.
    """
    text, shown = read_text(name, _MAX_FILE, decode), display_name(name)
    try:
        values = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        hint = 'Text needs straight quotes, as in late = "10%".'
        raise PuzzleError(f"{shown}: this is not TOML: {error}. {hint}") from None
    try:
        return replace(_edition(_checked(values, specified), specified), as_written=values)
    except PuzzleError as error:
        raise PuzzleError(f"{shown}: {error}") from None


def _schema(specified: Edition) -> dict[str, Any]:
    """Return each key of one game's file, with what checks its value."""
    text, flag = Msg(str, "must be text in quotes"), Msg(bool, "must be true or false")
    shared = {
        "game": text,
        "title": text,
        "instructions": text,
        "self_check": flag,
        "due": _due,
        "file_name": text,
        "marks": dict.fromkeys(specified.scheme.names, _number),
        "manual": {str: _number},
        "penalties": dict.fromkeys(PENALTIES, _penalty),
        "rounding": {
            "step": partial(_number, least=specified.scheme.step),
            "direction": _one_of("nearest", "up", "down"),
        },
        "gradescope": {
            **dict.fromkeys(["visibility", *specified.scheme.names], _one_of(*VISIBILITIES)),
            "feedback": _one_of("marks", "short", "details"),
        },
    }
    if specified.game == "slide":
        sizes = In([[8], [15], [8, 15], [15, 8]], "must be [8], [15] or [8, 15]")
        return shared | {"sizes": sizes, "moves": _one_of("gap", "tile")}
    return shared | {
        "lenient": flag,
        "messages": dict.fromkeys(specified.wording.messages, text),
        "characters": dict.fromkeys(specified.wording.characters, text),
        "pokemon": {str: text},
    }


def _one_of(*choices: str) -> In:
    return In(choices, f"must be one of: {', '.join(choices)}")


def _number(value: Any, least: float = 0) -> float:
    if type(value) not in (int, float) or not least <= value <= _MAX_MARKS:
        raise Invalid(f"must be a number from {least} to {_MAX_MARKS}")
    return int(value) if value % 1 == 0 else float(value)


def _penalty(value: object) -> tuple[float, float]:
    """Return a number of marks and a share of full marks, of which one is 0."""
    if not isinstance(value, str):
        return _number(value), 0
    if not (match := re.fullmatch(r" *(\d+(\.\d+)?) *% *", value)) or float(match[1]) > 100:
        raise Invalid('must be marks, such as 0.5, or "0%" to "100%"')
    return 0, float(match[1]) / 100


def _due(value: object) -> datetime:
    """Return a due time. A day alone means its end."""
    if not isinstance(value, date):
        raise Invalid("must be a day or a time without quotes, such as 2030-03-01T17:00:00")
    return value if isinstance(value, datetime) else datetime.combine(value, time.max)


def _checked(values: dict[str, Any], specified: Edition) -> Any:
    """Return the values as the schema reads them. Raises PuzzleError for the first mistake."""
    if (game := values.get("game", specified.game)) != specified.game:
        raise PuzzleError(f"its game is {printable(str(game))}, and not {specified.game}")
    schema = _schema(specified)
    try:
        return Schema(schema)(values)
    except MultipleInvalid as errors:
        error = errors.errors[0]
    *table, key = map(str, error.path)
    keys, name = schema[table[0]] if table else schema, quoted(".".join([*table, key]))
    if key in keys or str in keys:
        cause = "must be a [table]" if type(error) is DictInvalid else error.msg
        raise PuzzleError(f"{name} {cause}")
    if key in schema:
        advice = "Move it above the first [table]."
    elif close := difflib.get_close_matches(key.lower(), keys, 1):
        advice = f"Did you mean {close[0]}?"
    else:
        advice = f"The keys here are: {', '.join(keys)}."
    raise PuzzleError(f"unknown key {name}. {advice}")


def _edition(values: dict[str, Any], specified: Edition) -> Edition:
    shown = values.get("gradescope", {})
    as_given = ("title", "instructions", "self_check", "due", "file_name")
    return replace(
        specified,
        **{key: values[key] for key in as_given if key in values},
        scheme=_scheme(values, specified.scheme),
        visibility=shown.get("visibility", specified.visibility),
        part_visibility={name: shown[name] for name in specified.scheme.names if name in shown},
        feedback=shown.get("feedback", specified.feedback),
        wording=_wording(values, specified.wording),
        is_lenient=values.get("lenient", False),
        sizes=tuple(size for size in specified.sizes if size in values.get("sizes", [size])),
        convention=values.get("moves"),
    )


def _scheme(values: dict[str, Any], specified: Scheme) -> Scheme:
    marks, rounding = values.get("marks", {}), values.get("rounding", {})
    parts = [part._replace(marks=marks.get(part.name, part.marks)) for part in specified.parts]
    if not any(part.marks for part in parts):
        raise PuzzleError("'marks' leaves no part to mark")
    for name, worth in values.get("manual", {}).items():
        key = quoted(f"manual.{name}")
        if not (name.isidentifier() and name == name.lower()):
            raise PuzzleError(f"{key} must be one word in lower case, such as code_style")
        if name in (*_TAKEN, *specified.names):
            raise PuzzleError(f"{key} is a name that is taken: choose another, as code_{name}")
        parts.append(Part(name, worth))
    full_marks, penalties = sum(part.marks for part in parts), values.get("penalties", {})
    return Scheme(
        tuple(part for part in parts if part.marks),
        {name: fixed or round(share * full_marks, 4) for name, (fixed, share) in penalties.items()},
        rounding.get("step", specified.step),
        rounding.get("direction", specified.rounding),
    )


def _wording(values: dict[str, Any], specified: Wording) -> Wording:
    # A text in triple quotes usually ends in a newline that is not meant.
    messages = {name: text.rstrip("\n") for name, text in values.get("messages", {}).items()}
    characters = {**specified.characters, **values.get("characters", {})}
    pokemon = _pokemon(values.get("pokemon", {}), characters, specified)
    wording = Wording({**specified.messages, **messages}, characters, pokemon)
    wording.check()
    return wording


def _pokemon(
    given: Mapping[str, str], characters: Mapping[str, str], specified: Wording
) -> dict[str, str]:
    """Return the goal's name and the hazards. Hazards that are given replace all the usual ones."""
    goal, usual_goal = characters["goal"], specified.characters["goal"]
    taken = {usual_goal, *characters.values()}
    usual = {key: name for key, name in specified.pokemon.items() if key not in taken}
    hazards = {key: name for key, name in given.items() if key != goal}
    return {goal: given.get(goal, specified.pokemon[usual_goal]), **(hazards or usual)}
