"""Running the checks of behaviour in order, so that none is charged for an earlier one's fault."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from puzzlequest.grading.faults import Fault
from puzzlequest.grading.maze.expected.reference import Script, TurnKind
from puzzlequest.grading.maze.expected.support import SUPPORT_NAMES
from puzzlequest.grading.maze.interact.player import Player
from puzzlequest.grading.maze.interact.screen import letters
from puzzlequest.grading.maze.interact.turn import Symptom, Turn
from puzzlequest.grading.scheme import COSTS, Severity
from puzzlequest.grading.source import Source

_COMMANDS = {*"nsewbr?pq"}
_LAST_MOVES = {TurnKind.WIN, TurnKind.LOSE}  # one test in a program often serves both


class Check(NamedTuple):
    id: str
    rule: str
    needs: set[str]
    """The ids of its prerequisites, and of theirs."""
    run: Callable[["Trial"], None]
    when: str
    """What sets its games apart, to begin its fault's title with, or nothing."""


class Failure(NamedTuple):
    """A turn that misbehaves in a game of some check."""

    check: Check
    severity: Severity
    turn: Turn


class Trial:
    """Runs checks on one player, and keeps what their games show."""

    def __init__(self, player: Player, checks: Sequence[Check]) -> None:
        self.player = player
        self.right: list[Turn] = []
        """Of each game, the turns before any misbehaves."""
        self.failures: list[Failure] = []
        self.broken: set[str] = set()
        """The commands, kinds of turn and maze files that no later game can rely on."""
        self.faults: dict[Fault, Turn] = {}
        """One for each check that failed, with the turn that shows it."""
        for check in checks:
            self._check = check
            check.run(self)
            if failures := [each for each in self.failures if each.check is check]:
                worst = max(failures, key=lambda each: COSTS[each.severity])
                self.faults[self._fault(worst)] = worst.turn

    def play(
        self,
        *games: str,
        maze: Script | None = None,
        severity: Severity = Severity.MODERATE,
        blocks: str = "",
    ) -> list[Failure]:
        """Play games, each a list of commands as in ``s|b``. Keep and return their new failures.

        If one diverges, no later game may use ``blocks``: a command, a kind of turn or a file.
        """
        failures = []
        for script in map((maze or self.player.example).playing, games):
            turns = [] if self._is_blocked(script) else self.player.play(script)
            self.right += takewhile(lambda turn: turn.symptom is None, turns)
            wrong = [turn for turn in turns if turn.symptom and not self._is_known(turn)]
            failures += [Failure(self._check, _severity_of(turn, severity), turn) for turn in wrong]
        if blocks and any(each.turn.has_diverged for each in failures):
            self.broken.add(blocks)
        self.failures += failures
        return failures

    def _is_blocked(self, script: Script) -> bool:
        commands = [command.partition("\n")[0].strip() for command in script.commands]
        kinds = [turn.kind for turn in self.player.model.turns(script)]
        return not self.broken.isdisjoint([script.file, *commands, *kinds])

    def _is_known(self, turn: Turn) -> bool:
        """Tell whether a turn only repeats a prerequisite's failure, or any check's NameError."""
        lacks_name = _crash_site(turn).startswith("NameError")  # one cause, wherever it is
        return any(
            _are_alike(turn, old)
            for check, _, old in self.failures
            if check.id in self._check.needs or (lacks_name and check is not self._check)
        )

    def _fault(self, failure: Failure) -> Fault:
        """Return a failure as a fault, which needs a person if an earlier one may explain it."""
        check, severity, turn = failure
        kind, typed = turn.expected.kind, turn.expected.typed
        title = str(turn.symptom).format(kind=kind, fault=turn.ending and turn.ending.fault)
        if check.when:
            title = f"{check.when}, {title[0].lower()}{title[1:]}"
        fault = self.player.fault(turn, check.id, title, " ".join(check.rule.split()), severity)
        for earlier, old in self.faults.items():
            if _may_have_one_cause(turn, old, self.player.program.source):
                detail = f"It may have the same cause as another fault: {earlier.title}."
                return replace(fault, severity=Severity.UNSETTLED, detail=detail)
        if turn.symptom is Symptom.OTHER_MAZE and not self.player.asks_for_file:
            title = "The question for the maze file is missing"
            return replace(fault, title=title, difference=None, files=())
        is_refused = "invalid" in turn.other_messages.values() and not turn.ending
        ever_works = any(each.expected.typed == typed for each in self.right)
        if is_refused and typed in _COMMANDS and kind is not TurnKind.WALL and not ever_works:
            return replace(fault, title=f"The command {typed} is taken as invalid")
        return fault


def _are_alike(new: Turn, old: Turn) -> bool:
    """Tell whether two turns misbehave in the same way."""
    if new.symptom is not old.symptom or _crash_site(new) != _crash_site(old):
        return False
    kinds = {new.expected.kind, old.expected.kind}
    if new.symptom is Symptom.CRASH or kinds == _LAST_MOVES:
        return True
    if old.expected.kind is TurnKind.INVALID and old.has_diverged:
        return True  # what junk does to the game, any command may do
    return len(kinds) == 1 and TurnKind.MOVE not in kinds


def _may_have_one_cause(new: Turn, old: Turn, source: Source) -> bool:
    """Tell whether two turns stop at one place, or pass over a wall and the goal in silence."""
    if site := _crash_site(new):
        return site == _crash_site(old)
    if (old.expected.kind, new.expected.kind) != (TurnKind.WALL, TurnKind.WIN):
        return False
    # A wall's message that is written, but never printed, suggests that no square is read.
    is_written = letters(old.expected.message) in letters(source.text)
    return is_written and not any(turn.has_message or turn.ending for turn in (old, new))


def _severity_of(turn: Turn, severity: Severity) -> Severity:
    """Return the severity of a turn that misbehaves, given the usual one of its rule."""
    if severity in (Severity.FATAL, Severity.UNSETTLED):
        return severity
    if turn.symptom is Symptom.CRASH:
        return Severity.CRITICAL
    if turn.symptom is Symptom.ENDS and turn.expected.kind not in (TurnKind.QUIT, TurnKind.STAY):
        return max(severity, Severity.SERIOUS, key=COSTS.__getitem__)
    is_wrong_end = turn.symptom is Symptom.OTHER_MESSAGE and turn.expected.kind in _LAST_MOVES
    if turn.has_diverged or is_wrong_end:
        return severity
    return min(severity, Severity.MODERATE, key=COSTS.__getitem__)


def _crash_site(turn: Turn) -> str:
    """Return what two crashes or hangs share if they look the same; "" for other turns."""
    ending = turn.ending
    if not (ending and ending.fault):
        return ""
    if found := re.match(r"NameError: name '(\w+)'", ending.error):
        return f"NameError {'a1_support' if found[1] in SUPPORT_NAMES else found[1]}"
    file, line, function = ending.frames[-1] if ending.frames else ("", 0, "")
    if not ending.error:  # a hang may be stopped on any line of its loop
        return f"{ending.fault} {file} {function}"
    return f"{ending.error.partition(':')[0]} {file} {line}"
