"""Marking the four small functions, by calling them.

Each is first called as it is. One that goes wrong is called again with the grader's own
functions in place of the other faulty ones, and gets the better of the two marks.
"""

import ast
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from puzzlequest.grading.edition import Edition
from puzzlequest.grading.faults import Difference, Fault, Findings, first_difference
from puzzlequest.grading.maze.expected.games import Arguments, Calls, function_calls
from puzzlequest.grading.maze.expected.reference import FUNCTIONS, ModelAnswer
from puzzlequest.grading.runner.endings import traceback_of
from puzzlequest.grading.runner.process import Launch, Program
from puzzlequest.grading.scheme import COSTS, Severity


class Symptom(NamedTuple):
    """What is wrong with a call, in words that follow the function's name."""

    words: str
    severity: Severity = Severity.SERIOUS


class WrongCall(NamedTuple):
    symptom: Symptom
    calls: Calls
    """Those of its run, up to and with this one."""
    difference: Difference | None = None
    traceback: str = ""

    @property
    def severity(self) -> Severity:
        is_harmless = self.calls.is_rare and self.symptom.severity is Severity.SERIOUS
        return Severity.MODERATE if is_harmless else self.symptom.severity


class FunctionChecker:
    """Calls the functions of one program."""

    def __init__(self, program: Program, launch: Launch, edition: Edition) -> None:
        self.program, self.launch, self.edition = program, launch, edition
        self.model = ModelAnswer(edition.wording)
        self.calls = function_calls(edition.wording, launch.seed)

    def check(self, missing: Sequence[str]) -> Findings:
        """Return a fault for each written function that is wrong even with right ones to call."""
        written = [name for name in self.calls if name not in missing]
        as_written = {name: fault for name in written if (fault := self._fault(name))}
        faulty = [name for name in self.calls if name in missing or name in as_written]
        faults, notes = [], []
        for name, fault in as_written.items():
            others = tuple(other for other in faulty if other != name)
            own = self._fault(name, substitute=others) if others else fault
            if own:
                # As written it may do better, by relying on another function's wrong answers.
                faults.append(min(own, fault, key=lambda each: COSTS[each.severity]))
            else:
                notes.append(f"{name} goes wrong too, but only through a function it calls.")
        return Findings(faults, notes)

    def _fault(self, name: str, substitute: tuple[str, ...] = ()) -> Fault | None:
        """Make all of a function's calls, and write up the worst that goes wrong, if any."""
        made = [each for calls in self.calls[name] for each in self._run(name, calls, substitute)]
        if not (wrong := [each for each in made if each]):
            return None
        worst = max(wrong, key=lambda each: COSTS[each.severity])
        is_never_right = all(each and each.symptom.severity != Severity.MODERATE for each in made)
        shown = self._shortened(name, worst, substitute)
        title = f"{name} {shown.symptom.words}"
        if len(shown.calls.arguments) > 1:
            title += " when it is called again"
        if substitute and shown not in self._run(name, shown.calls):
            title += f", with the grader's {', '.join(substitute)} in place of yours"
        definitions = [node.lineno for node in self.program.source.functions if node.name == name]
        return Fault(
            name,
            title,
            FUNCTIONS[name],
            (name,),
            Severity.FATAL if is_never_right else worst.severity,
            _as_code(name, shown.calls.arguments),
            difference=shown.difference,
            traceback=shown.traceback,
            lines=() if shown.traceback else tuple(definitions[-1:]),
        )

    def _shortened(self, name: str, wrong: WrongCall, substitute: tuple[str, ...]) -> WrongCall:
        """Return the wrong call with the fewest calls before it: none, one, or all of its run."""
        for count in (1, 2):
            shorter = Calls(wrong.calls.arguments[-count:])
            if again := [each for each in self._run(name, shorter, substitute) if each]:
                return again[0]
        return wrong

    def _run(
        self, name: str, calls: Calls, substitute: tuple[str, ...] = ()
    ) -> Iterator[WrongCall | None]:
        """Yield what is wrong with each call, or None if it is right, up to the first crash."""
        texts = tuple((name, repr(arguments)) for arguments in calls.arguments)
        run = self.program.start(self.launch._replace(calls=texts, substitute=substitute))
        for at, call in enumerate(texts):
            so_far = calls._replace(arguments=calls.arguments[: at + 1])
            if at == len(run.returns):
                words = (run.ending and run.ending.fault) or "ends the program"
                trace = traceback_of(run.ending, self.program.source)
                yield WrongCall(Symptom(words, Severity.CRITICAL), so_far, traceback=trace)
                return
            value, printed = run.returns[at]
            expected, maze = self.model.answer(*call)
            if maze:
                symptom = self._wrong_text(maze, printed, value)
                difference = first_difference(maze, printed)
            else:
                symptom = self._wrong_value(expected, value, printed)
                difference = Difference(expected, value)
            yield WrongCall(symptom, so_far, difference) if symptom else None

    def _wrong_text(self, maze: str, printed: str, value: str) -> Symptom | None:
        rows = "".join(f"{line.strip()}\n" for line in printed.split("\n") if line.strip())
        if not rows:
            returns = "" if value == "None" else "returns a value, and "
            return Symptom(f"{returns}prints nothing")
        if maze not in rows:
            return Symptom("prints the wrong text")
        if maze != rows:
            return Symptom("prints more than the maze", Severity.MODERATE)
        if maze != printed and not self.edition.is_lenient:
            return Symptom("prints the wrong spaces or empty lines", Severity.MODERATE)
        return None

    def _wrong_value(self, expected: str, actual: str, printed: str) -> Symptom | None:
        if actual == expected:
            return None
        if actual == "None":
            return Symptom("prints, but returns nothing" if printed else "returns nothing")
        right = ast.literal_eval(expected)
        with suppress(ValueError, SyntaxError, TypeError, LookupError):
            value = ast.literal_eval(actual)
            if _items(value) == _items(right) or (isinstance(value, set) and value == {*right}):
                return Symptom("returns the wrong type of value", Severity.MODERATE)
            is_position = isinstance(right[0], int)  # swapped, it is another square
            if not is_position and sorted(_items(value), key=str) == sorted(_items(right), key=str):
                return Symptom("returns the right items in the wrong order", Severity.MODERATE)
            is_half_right = value[0] == right[0] or value[1] == right[1]
            if right[1] == self.edition.wording.characters["wall"] and is_half_right:
                return Symptom("is wrong at a wall", Severity.MODERATE)
        return Symptom("returns the wrong value")


def _items(value: Any) -> list[Any]:
    """Return what a sequence holds, whatever its type. The letters of a text are its items."""
    if isinstance(value, str):
        return [letter for letter in value if letter.isalpha()]
    return [[*item] if isinstance(item, tuple) else item for item in value]


def _as_code(function: str, calls: Sequence[Arguments]) -> str:
    """Write calls as the student could paste them into Python."""
    lines, maze = [], None
    for first, *rest in calls:
        if isinstance(first, str) and first != maze:
            lines.append(f">>> maze = {(maze := first)!r}")
        arguments = ["maze" if isinstance(first, str) else repr(first), *map(repr, rest)]
        lines.append(f">>> {function}({', '.join(arguments)})")
    return "\n".join(lines)
