"""The maze assignment, part by part."""

import difflib
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from functools import cache

from puzzlequest.formats.maze.bundled import bundled_names
from puzzlequest.grading.edition import MAZE, Edition
from puzzlequest.grading.faults import Fault, Findings, Refusal
from puzzlequest.grading.maze.docstrings import check_docstrings, is_stub
from puzzlequest.grading.maze.expected.games import large_maze, maze_files
from puzzlequest.grading.maze.expected.reference import FUNCTIONS, ModelAnswer
from puzzlequest.grading.maze.expected.support import constants, support_module
from puzzlequest.grading.maze.functions import FunctionChecker
from puzzlequest.grading.maze.interact.check import check_interact
from puzzlequest.grading.maze.loading import Loading, load
from puzzlequest.grading.maze.rules import DEFINES
from puzzlequest.grading.maze.shared_code import (
    with_missing_import_as_one,
    with_shared_code_unsettled,
)
from puzzlequest.grading.runner.process import Program, open_program
from puzzlequest.grading.scheme import Severity
from puzzlequest.grading.source import SUPPORT_NAME, Source, read_alone
from puzzlequest.grading.submissions import Submission

_SUPPORT_MESSAGES = ("win-text", "lose-text", "help-text")
_OWN_SUPPORT = (
    f"It ran with the {SUPPORT_NAME} that came with it. "
    "Only the teacher's own copy can change the messages that are expected."
)


@dataclass(frozen=True)
class MazeAssignment:
    """The maze assignment, with the teacher's settings."""

    seed: int
    seconds: float
    edition: Edition = MAZE
    files: Mapping[str, bytes] = field(default_factory=dict)
    """The teacher's files, to lie beside each submission."""

    is_advisory = False

    def check(self, submission: Submission, source: Source, refusals: list[Refusal]) -> Findings:
        """Run a submission beside the support file and the mazes, and list its faults."""
        wording, own = self.edition.wording, b""
        support = support_module(wording)
        if submission.support and SUPPORT_NAME not in self.files:
            own = read_alone(submission.support).data
        if own:  # the constants of a reworded edition come last, so they replace the student's
            support = own if wording == MAZE.wording else own + b"\n" + constants(wording)
        # A line left over from testing may load a maze that the course hands out. Any will do.
        mazes = dict.fromkeys(bundled_names(), f"{large_maze(wording, self.seed).maze}\n".encode())
        files = {SUPPORT_NAME: support, **mazes, **self.files, **maze_files(wording, self.seed)}
        answer = cache(ModelAnswer(wording).answer)
        with open_program(source, files, self.seconds, answer, refusals=refusals) as program:
            faults, notes = self._check_parts(program)
        if own and any(fault.id in _SUPPORT_MESSAGES for fault in faults):
            notes = [*notes, _OWN_SUPPORT]
        faults = with_missing_import_as_one(faults)
        return Findings(with_shared_code_unsettled(faults, source), notes)

    def _check_parts(self, program: Program) -> Findings:
        source, loading = program.source, load(program, self.seed)
        defined = loading.functions or {}
        written = {node.name: not is_stub(node) for node in source.functions}
        missing = [name for name in FUNCTIONS if not (name in defined and written.get(name, True))]
        imported = {name: defined[name] for name in FUNCTIONS if name not in (*missing, *written)}
        has_functions = bool(imported) or not all(map(is_stub, source.functions))
        docstrings = check_docstrings(source, imported)
        if loading.functions is None and loading.fault:  # only docstrings can still earn marks
            if not has_functions:
                return Findings([replace(loading.fault, parts=MAZE.scheme.names)])
            return Findings([*docstrings, replace(loading.fault, parts=tuple(FUNCTIONS))])
        has_game = "interact" not in missing or not loading.game.calls  # or the script plays it
        if not (has_functions or has_game):
            rule = f"{DEFINES} Begin with the first."
            title, parts = "Nothing is written yet", MAZE.scheme.names
            return Findings([Fault("empty", title, rule, parts, Severity.FATAL, is_missing=True)])
        faults, notes = self._check_behaviour(program, loading, missing, has_game)
        return Findings([*faults, *docstrings], notes)

    def _check_behaviour(
        self, program: Program, loading: Loading, missing: list[str], has_game: bool
    ) -> Findings:
        """Call the small functions, and then play the game."""
        called = FunctionChecker(program, loading.importing, self.edition).check(missing)
        faults = {fault.id: fault for fault in called.faults}
        faults |= {name: _missing(name, loading.functions or {}, has_game) for name in missing}
        ordered = [faults[name] for name in FUNCTIONS if name in faults]
        # A lone moderate fault becomes serious if it spoils the game, so the game is played for it.
        is_one_moderate = [fault.severity for fault in ordered] == [Severity.MODERATE]
        needs_playing = is_one_moderate or "interact" in self.edition.scheme.names
        if not (has_game and needs_playing):
            return Findings(ordered, called.notes)
        played, spoils_game = check_interact(program, loading, self.edition, tuple(faults))
        if is_one_moderate and spoils_game:
            ordered = [replace(ordered[0], severity=Severity.SERIOUS)]
        return Findings([*ordered, *played.faults], [*called.notes, *played.notes])


def _missing(function: str, defined: Collection[str], has_game: bool) -> Fault:
    """Say that a required function is not written. A game outside interact() is still marked."""
    severity = Severity.FATAL
    detail = "It has only a placeholder, such as pass." if function in defined else ""
    if function == "interact" and has_game:
        severity, detail = Severity.MODERATE, "The game is played outside it."
    others = {name.lower(): name for name in defined if name not in FUNCTIONS}
    if function not in defined and (close := difflib.get_close_matches(function, others, 1, 0.85)):
        detail = f"The file has {others[close[0]]}, and the name must be exact."
    title, rule = f"{function} is missing", FUNCTIONS[function]
    return Fault(function, title, rule, (function,), severity, detail, is_missing=True)
