"""Files, folders and zips as one tree, so that a download reads the same zipped or unpacked."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from puzzlequest.grading.course.download.names import OUR_FOLDER
from puzzlequest.grading.source import read_alone
from puzzlequest.grading.submissions import is_program

_CLUTTER = (
    r"\.(_|(?!.*_assignsubmission_)).*"  # on Moodle, a dot may stand for a missing first name
    r"|~\$.*|__pycache__|__MACOSX|venv|site-packages|node_modules|Thumbs.db|desktop.ini"
)
# The name by which a virtual environment or a folder of reports is known, and its other names.
_TOOLS_FOLDERS = {
    "pyvenv.cfg": r"(?i)bin|scripts|lib(64)?|include|share|etc|man|CACHEDIR.TAG",
    OUR_FOLDER: r"files|feedback(\.zip)?|.*\.(csv|html|xlsx?|txt|toml)",
}


class File(NamedTuple):
    """A file of a hand-in."""

    path: str
    """Where it lies now, unless it has an error."""
    shown: str
    error: str = ""


@dataclass(frozen=True, eq=False)
class Entry:
    """A file, a folder or an opened zip."""

    name: str
    path: Path
    """Where it lies, which is in the scratch folder if it came out of a zip."""
    shown: str
    """Its path as the user knows it, such as ``class.zip/student1/a1.py``."""
    children: "tuple[Entry, ...] | None" = None
    """None for a file."""
    error: str = ""
    """Why it could not be read."""

    @property
    def inside(self) -> "tuple[Entry, ...]":
        return self.children or ()

    @property
    def contents(self) -> "tuple[Entry, ...]":
        """What a student who sent this handed in: the file, or what is in the folder."""
        return (self,) if self.children is None else self.children

    @property
    def is_zip(self) -> bool:
        return self.name.lower().endswith(".zip")

    @property
    def stem(self) -> str:
        """The name without its extension, or both of those in ``a1.py.txt`` and ``a1.tar.gz``."""
        if self.children is not None and not self.is_zip:
            return self.name
        return re.sub(r"(?i)(?<=.)(\.py|\.tar)?\.\w+$", "", self.name)

    @cached_property
    def imports(self) -> set[str]:
        return read_alone(self.path).imports

    @cached_property
    def has_program(self) -> bool:
        """Whether it is or holds a program, or might where it cannot be read."""
        if self.children is None:
            return bool(self.error) or is_program(self.name, self.path)
        return any(child.has_program for child in self.children)

    def files(self) -> Iterator[tuple[str, File]]:
        """Yield each file in it with its path from here, or itself if it is a file."""
        if self.children is None:
            yield self.name, File("" if self.error else str(self.path), self.shown, self.error)
        for child in self.inside:
            yield from ((f"{self.name}/{name}", file) for name, file in child.files())


def is_clutter(name: str) -> bool:
    """Tell whether a file or folder is one that tools leave, and that nobody means to hand in."""
    return bool(re.fullmatch(_CLUTTER, name, re.DOTALL))


def holds_clutter(names: Collection[str]) -> bool:
    """Tell by the names in a folder whether it is only a virtual environment, or our reports."""
    return any(
        all(name == sign or is_clutter(name) or re.fullmatch(others, name) for name in names)
        for sign, others in _TOOLS_FOLDERS.items()
        if sign in names
    )
