"""One turn of a student's game, and whether it behaved rightly, whatever its wording."""

import re
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from puzzlequest.core.maze.squares import width_of
from puzzlequest.grading.edition import Edition
from puzzlequest.grading.faults import Difference, Exchange, first_difference
from puzzlequest.grading.maze.expected.games import EXAMPLE_FILE
from puzzlequest.grading.maze.expected.reference import ExpectedTurn, Script, TurnKind
from puzzlequest.grading.maze.interact.screen import Screen, letters, message_name, parse
from puzzlequest.grading.runner.endings import Ending

JUNK = "7"
"""An invalid command that no program gives a meaning."""
_OTHER_QUESTION = r"quit|sure|exit|file"
_DIRECTION = re.compile(r"(?<!\w'|\w\()\b(n(?:orth)?|s(?:outh)?|e(?:ast)?|w(?:est)?)\b")


class Symptom(StrEnum):
    """How a turn misbehaves, as the title of a fault."""

    CRASH = "The program {fault} on {kind}"
    ENDS = "The program ends on {kind}"
    GOES_ON = "The game does not end on {kind}"
    QUESTION = "The wrong question is asked on {kind}"
    OTHER_MAZE = "maze1.txt is shown, and not the maze of the file that is named"
    POSITION = "The player is in the wrong place after {kind}"
    NO_MESSAGE = "No message is printed on {kind}"
    OTHER_MESSAGE = "The wrong message is printed on {kind}"
    DIRECTIONS = "The directions that p lists are wrong, or in the wrong order"


_IN_MESSAGE = (Symptom.NO_MESSAGE, Symptom.OTHER_MESSAGE, Symptom.DIRECTIONS)


class Baseline(NamedTuple):
    """The program's own wording, learnt from three turns in the example maze."""

    start: Screen
    """The first maze, with the prompt for a command."""
    every_turn: set[str]
    """The letters of each line that comes with any command, as one for debugging does."""
    invalid_message: list[str]
    """Its message for ``JUNK``."""


@dataclass(frozen=True)
class Turn:
    script: Script
    expected: ExpectedTurn
    transcript: tuple[Exchange, ...]
    """The game up to and with this turn."""
    ending: Ending | None
    edition: Edition
    baseline: Baseline

    @property
    def output(self) -> str:
        """What was printed, less the newlines that end a message in the teacher's support file."""
        whole = self.edition.wording.messages.get(self.expected.message_name, "")
        newlines = whole[len(whole.rstrip("\n")) :]
        message = self.expected.message + ("\n\n" if self.expected.maze else "\n")
        return self.transcript[-1].output.replace(message + newlines, message, 1)

    @cached_property
    def is_exact(self) -> bool:
        if self.ending and self.ending.fault:
            return False
        should_end = not self.expected.prompt
        return self.output == self.expected.text and bool(self.ending) == should_end

    @cached_property
    def screen(self) -> Screen:
        width, wording = width_of(self.script.maze), self.edition.wording
        screen = parse(self.output, self.ending is None, width, wording)
        if self.expected.kind is TurnKind.LAUNCH:  # no maze is loaded, so any is left from a test
            return screen._replace(rows=[], messages=[*filter(str.strip, screen.lines)])
        return screen

    @property
    def maze(self) -> str:
        """The maze that is shown, or the last of several."""
        rows, height = self.screen.rows, self.script.maze.count("\n") + 1
        last = "\n".join(rows[-height:])
        return last if len(rows) % height == 0 or last == self.expected.maze else "\n".join(rows)

    @property
    def has_right_maze(self) -> bool:
        return self.is_exact or self.maze == self.expected.maze

    @cached_property
    def other_messages(self) -> dict[str, str]:
        """The lines that belong to other commands, each with the name of its message."""
        names = {line: message_name(line, self.edition.wording) for line in self.screen.messages}
        for line in self.baseline.invalid_message:
            if (own := line.replace(JUNK, self.expected.typed or "")) in names:
                names[own] = names[own] or "invalid"
        allowed = ("", self.expected.message_name)
        return {line: name for line, name in names.items() if name not in allowed}

    @property
    def own_messages(self) -> list[str]:
        return [line for line in self.screen.messages if line not in self.other_messages]

    @property
    def has_message(self) -> bool:
        """Whether it has a line that neither comes with every turn nor is another command's."""
        return not {*map(letters, self.own_messages)} <= self.baseline.every_turn

    @cached_property
    def symptom(self) -> Symptom | None:
        """How the turn misbehaves; None if it is right, or only its wording or layout is not."""
        return None if self.is_exact else self._wrong_state() or self._wrong_message()

    @property
    def has_diverged(self) -> bool:
        """Whether more than a message is wrong, so that no later turn of this game can count."""
        return self.symptom is not None and self.symptom not in _IN_MESSAGE

    @property
    def difference(self) -> Difference | None:
        """The line that shows the symptom, where one line does."""
        if self.symptom is Symptom.QUESTION:
            return Difference(self.expected.prompt, self.screen.prompt or None)
        if self.symptom in (Symptom.POSITION, Symptom.OTHER_MAZE):
            return first_difference(f"{self.expected.maze}\n", f"{self.maze}\n")
        if self.symptom not in _IN_MESSAGE:
            return None
        is_wrong_list = self.symptom is Symptom.DIRECTIONS
        lines = self.own_messages[-1:] if is_wrong_list else self.other_messages
        instead = next((f"{line}\n" for line in lines), None)
        return Difference(f"{self.expected.message_lines[0]}\n", instead)

    def _wrong_state(self) -> Symptom | None:
        if self.ending and self.ending.fault:
            return Symptom.CRASH
        if self.ending:
            return Symptom.ENDS if self.expected.prompt else None
        if not self.expected.prompt:  # a new question, such as "Press Enter", is only a pause
            is_going_on = self._asks_for_command() or self._asks_again()
            return Symptom.GOES_ON if is_going_on else None
        if self._asks_something_else():
            return Symptom.QUESTION
        is_example = bool(self.screen.rows) and self.screen.rows == self.baseline.start.rows
        if is_example and self.script.file != EXAMPLE_FILE:
            return Symptom.OTHER_MAZE
        player = self.edition.wording.characters["player"]
        right = self.expected.maze
        if len(self.maze) == len(right) and player in self.maze:
            return None if self.maze[right.index(player)] == player else Symptom.POSITION
        return None

    def _asks_for_command(self) -> bool:
        return letters(self.screen.prompt) == letters(self.baseline.start.prompt)

    def _asks_again(self) -> bool:
        before = self.transcript[-2].output if len(self.transcript) > 1 else ""
        last_line = before.rstrip().rpartition("\n")[2]
        return bool(last_line) and letters(last_line) == letters(self.screen.prompt)

    def _asks_something_else(self) -> bool:
        """Tell whether the prompt is another question, and not the right one reworded."""
        kind, screen = self.expected.kind, self.screen
        if kind is TurnKind.QUIT:
            return self._asks_for_command() and bool(screen.rows or screen.prompt.strip())
        if kind in (TurnKind.LAUNCH, TurnKind.START):
            return not screen.rows and self._asks_again()
        if screen.rows or self._asks_for_command():
            return False
        # A program that only asks again in other words, as in "Try again: ", is still in step.
        return kind is TurnKind.STAY or bool(re.search(_OTHER_QUESTION, screen.prompt.lower()))

    def _wrong_message(self) -> Symptom | None:
        if not self.expected.message:
            return None
        if not self.has_message:
            return Symptom.OTHER_MESSAGE if self.other_messages else Symptom.NO_MESSAGE
        if self.expected.kind is TurnKind.DIRECTIONS:
            listed = self._directions_in(self.own_messages)
            if listed and listed != self._directions_in(self.expected.message_lines):
                return Symptom.DIRECTIONS
        return None

    def _directions_in(self, lines: list[str]) -> list[str]:
        """Return the directions that p's message names, whatever the words round them."""
        heading = self.edition.wording.messages["directions"].partition("{}")[0]
        text = "\n".join(line for line in lines if letters(line) not in self.baseline.every_turn)
        listed = text.removeprefix(heading).rpartition(":")[2].lower()
        return [word[0] for word in _DIRECTION.findall(listed)]
