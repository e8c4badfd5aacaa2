"""Telling a student's program from the other files that came with it."""

import ast
import re
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from puzzlequest.grading.source import MAX_SOURCE, SUPPORT_NAME, read_alone

_PACKED = r"(?i)\.(zip|rar|7z|tar|t?gz|bz2|xz|ipynb)$"
_PROSE = r"(?i)\.(docx?|odt|rtf|pages|pdf)$"
_BINARY = r"(?i)\.(png|jpe?g|heic|pyc|exe)$"
_SUPPORT = r"(?<![a-z])(support|tests?|testrunner|conftest)(?![a-z])|^(setup|__init__)$"
_SPECIFIED = r"(a1|A1_[A-Z]+_\d+(_Source)?)\.py"
_OLD = "old|older|bak|backup|draft|wip"


class Submission(NamedTuple):
    """A student's program."""

    path: Path
    support: Path | None = None
    """The nearest a1_support.py."""


def has_required_name(name: str, required: str) -> bool:
    return fnmatchcase(name, required) if required else bool(re.fullmatch(_SPECIFIED, name))


def is_old(name: str) -> bool:
    return bool(re.search(rf"(?i)(?<![a-z])({_OLD})(?![a-z])", name))


def is_python(name: str) -> bool:
    return name.lower().endswith(".py")


def may_hold_code(name: str) -> bool:
    """Tell whether a name is that of an archive or a notebook."""
    return bool(re.search(_PACKED, name))


def is_document(name: str) -> bool:
    """Tell whether a name is that of an archive, a notebook or a document."""
    return may_hold_code(name) or bool(re.search(_PROSE, name))


def is_unmarkable(name: str) -> bool:
    return is_document(name) or bool(re.search(_BINARY, name))


def is_program(name: str, path: Path) -> bool:
    """Tell whether a file is Python, and no support or test file. A name alone loses no game."""
    if not is_python(name):
        if not re.search(r"(?i)\.(txt|pyw|py\W.*)$|^[^.]*$", name) or not is_game(path):
            return False
        return ".py" in name.lower() or read_alone(path).fault is None  # else it is prose
    if name == SUPPORT_NAME or not re.search(_SUPPORT, name[:-3].lower()):
        return name != SUPPORT_NAME
    source = read_alone(path)
    asks = any(isinstance(node, ast.Name) and node.id == "input" for node in source.nodes)
    return asks and not source.imports & {"unittest", "pytest", "a1"}


def is_game(path: Path) -> bool:
    """Tell whether a file asks for input, or has one of the maze's main functions."""
    return bool(re.search(rb"input\(|stdin|def interact|def move", head(path)))


def reads_input(path: Path) -> bool:
    return bool(re.search(rb"input\(|stdin", head(path)))


def head(path: Path) -> bytes:
    """Return as much of a file as marking reads, or nothing if it cannot be read."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_SOURCE + 1)
    except OSError:
        return b""
