"""Playing scripts on a student's game."""

from collections.abc import Iterator
from functools import cache

from puzzlequest.core.maze.squares import width_of
from puzzlequest.grading.edition import Edition
from puzzlequest.grading.faults import Exchange, Fault
from puzzlequest.grading.maze.expected.games import EXAMPLE_FILE, example_maze
from puzzlequest.grading.maze.expected.reference import ModelAnswer, Script
from puzzlequest.grading.maze.interact.screen import Screen, letters, parse
from puzzlequest.grading.maze.interact.turn import JUNK, Baseline, Turn
from puzzlequest.grading.runner.endings import traceback_of
from puzzlequest.grading.runner.process import Launch, Program, Run
from puzzlequest.grading.scheme import Severity


class Player:
    """Plays one program, started in one way. No script is played twice."""

    def __init__(self, program: Program, launch: Launch, edition: Edition) -> None:
        self.program, self.launch, self.edition = program, launch, edition
        self.model, self.example = ModelAnswer(edition.wording), example_maze(edition.wording)
        self.play = cache(lambda script: list(self._turns(script)))
        """Return a script's turns, up to and with the first that diverges."""
        _, start, step = self.model.turns(self.example.playing("s"))
        run = program.start(launch)
        plays_at_once = start.maze in run.screen and step.maze in run.type("s").screen
        self.asks_for_file = not plays_at_once
        first, after_move = self._screen_after(), self._screen_after("s")
        every_turn = {*map(letters, first.messages + after_move.messages)}
        after_junk = self._screen_after(JUNK).messages
        invalid_message = [line for line in after_junk if letters(line) not in every_turn]
        self._baseline = Baseline(first, every_turn, invalid_message)

    def run(self, *lines: str) -> Run:
        """Start a game on the example maze, and type some lines."""
        file = [EXAMPLE_FILE] if self.asks_for_file else []
        return self.program.start(self.launch, [*file, *lines])

    def _screen_after(self, *lines: str) -> Screen:
        run = self.run(*lines)
        width = width_of(self.example.maze)
        return parse(run.screen, run.ending is None, width, self.edition.wording)

    def _turns(self, script: Script) -> Iterator[Turn]:
        expected = self.model.turns(script)[0 if self.asks_for_file else 1 :]
        run = self.program.start(self.launch, [turn.typed or "" for turn in expected[1:]])
        whole = run.transcript()
        for at, screen in enumerate(run.screens):
            ending = run.ending if at == len(whole) - 1 else None
            transcript = (*whole[:at], Exchange(screen))
            turn = Turn(script, expected[at], transcript, ending, self.edition, self._baseline)
            yield turn
            if turn.has_diverged:
                return

    def same_turn(self, turn: Turn) -> Turn | None:
        """Return this player's turn at the same point of a turn's script, if it gets that far."""
        rest = self.play(turn.script)[len(turn.transcript) - 1 :]
        return rest[0] if rest and rest[0].expected == turn.expected else None

    def fault(self, turn: Turn, id: str, title: str, rule: str, severity: Severity) -> Fault:
        """Return a fault of interact(), with the game up to a turn as its evidence."""
        file, maze, _ = turn.script
        return Fault(
            id,
            title,
            rule,
            ("interact",),
            severity,
            transcript=turn.transcript,
            difference=turn.difference,
            traceback=traceback_of(turn.ending, self.program.source),
            files=() if file == EXAMPLE_FILE else ((file, f"{maze}\n"),),
        )
