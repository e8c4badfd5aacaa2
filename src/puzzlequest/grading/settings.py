"""What a teacher chooses on the command line, and the assignment that follows from it."""

import os
from collections.abc import Callable
from dataclasses import dataclass, replace

from puzzlequest.core.errors import PuzzleError
from puzzlequest.core.slide.board import Convention
from puzzlequest.formats.plain import quoted
from puzzlequest.grading.edition import MAZE, SLIDE, read_edition
from puzzlequest.grading.marking import Assignment
from puzzlequest.grading.results import unique

SPECIFIED = {"maze": MAZE, "slide": SLIDE}
DEFAULT_SEED, DEFAULT_TIMEOUT = 0, 2.0
SELF_CHECK = "self-check"
"""The folder in a handout that holds the students' copy of the grader and of the settings."""


@dataclass(frozen=True)
class Settings:
    """The options that bear on marks. One that was not given is None or empty."""

    game: str
    assignment: str | None = None
    support: tuple[str, ...] = ()
    """The files of ``--with``."""
    lenient: bool | None = None
    moves: Convention | None = None
    seed: int | None = None
    timeout: float | None = None
    parts: tuple[str, ...] = ()
    gradebook: str | None = None
    column: str | None = None
    overrides: tuple[str, ...] = ()

    @property
    def files(self) -> list[str]:
        return [*filter(None, [self.assignment, self.gradebook]), *self.support, *self.overrides]

    def with_files(self, change: Callable[[str], str | None]) -> "Settings":
        """Return them with each file's name changed. A name that becomes None is dropped."""
        return replace(
            self,
            assignment=self.assignment and change(self.assignment),
            gradebook=self.gradebook and change(self.gradebook),
            support=tuple(filter(None, map(change, self.support))),
            overrides=unique(filter(None, map(change, self.overrides))),
        )

    def updated(self, given: "Settings") -> "Settings":
        """Return them with each option that was given in place of the old. Overrides add up."""
        changes = {name: value for name, value in vars(given).items() if value not in (None, ())}
        changes["overrides"] = unique(self.overrides + given.overrides)
        return replace(self, **changes)

    def without(self, what: str) -> "Settings":
        """Return them without a file, or the option of this name. Raises PuzzleError if neither."""
        place = os.path.realpath(what)
        if place in map(os.path.realpath, self.files):
            return self.with_files(lambda name: None if os.path.realpath(name) == place else name)
        if what in ("lenient", "moves", "seed", "timeout", "column"):
            return replace(self, **{what: None})  # type: ignore[arg-type]
        raise PuzzleError(f"no file or option called {quoted(what)} is remembered")

    def replay(self, program: str) -> tuple[str, ...]:
        """Return the words of a command that, with a fault's id after them, reproduces it."""
        path = f"./{program}" if program.startswith("-") else program  # or it is an option
        words = ["puzzlequest", "grade", self.game, path]
        for name in self.support:
            words += ["--with", name]
        if self.lenient:
            words.append("--lenient")
        for flag, value in (
            ("--moves", self.moves),
            ("--assignment", self.assignment),
            ("--seed", self.seed),
            ("--timeout", self.timeout),
        ):
            if value:
                words += [flag, str(value)]
        return (*words, "--replay")


def assignment_of(settings: Settings) -> Assignment:
    """Read the teacher's files, and return the checks to run. Raises PuzzleError or OSError."""
    edition = SPECIFIED[settings.game]
    if settings.assignment is not None:
        edition = read_edition(settings.assignment, edition)
    for part in settings.parts:
        if part not in edition.scheme.names:
            choices = ", ".join(edition.scheme.names)
            raise PuzzleError(f"no part is called {quoted(part)}. The parts are: {choices}")
    if settings.parts:
        edition = replace(edition, scheme=edition.scheme.only(settings.parts))
    seed, seconds = settings.seed or DEFAULT_SEED, settings.timeout or DEFAULT_TIMEOUT
    # Each game's checks are slow to import, and a run needs only one's.
    if settings.game == "slide":
        from puzzlequest.grading.slide.assignment import SlideAssignment

        edition = replace(edition, convention=settings.moves or edition.convention)
        return SlideAssignment(seed, seconds, edition)
    from puzzlequest.grading.maze.assignment import MazeAssignment
    from puzzlequest.grading.maze.expected.support import teachers_files

    files, wording = teachers_files(settings.support, edition.wording)
    edition = replace(edition, wording=wording, is_lenient=settings.lenient or edition.is_lenient)
    return MazeAssignment(seed, seconds, edition, files)
