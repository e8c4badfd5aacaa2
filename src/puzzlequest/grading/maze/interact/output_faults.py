"""Turning what the checks of wording and layout find into faults."""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import replace

from puzzlequest.grading.faults import Fault
from puzzlequest.grading.maze.expected.games import EXAMPLE_FILE, example_turns
from puzzlequest.grading.maze.interact.output import EXACT, OUTPUT_CHECKS
from puzzlequest.grading.maze.interact.player import Player
from puzzlequest.grading.maze.interact.screen import letters
from puzzlequest.grading.maze.interact.turn import Turn
from puzzlequest.grading.scheme import Severity
from puzzlequest.grading.source import Source

_MOST_REWORDINGS = 3
_NEVER_MINOR = ("maze-missing", "picture", "pause")


def output_faults(player: Player, turns: Sequence[Turn]) -> Iterator[tuple[Fault, Turn]]:
    """Yield a fault for each check that some turn fails, with the turn that shows it best."""
    examples = example_turns(player.edition.wording)
    given = {(turn.kind, turn.typed, turn.message) for game in examples for turn in game}

    def is_in_example(turn: Turn) -> bool:
        kind, typed, _, message, *_ = turn.expected
        return turn.script.file == EXAMPLE_FILE and (kind, typed, message) in given

    inexact = [turn for turn in turns if not turn.is_exact]
    for check in OUTPUT_CHECKS:
        if not (wrong := [turn for turn in inexact if check.run(turn)]):
            continue
        in_examples = [turn for turn in wrong if is_in_example(turn)]
        severity = Severity.MODERATE if in_examples or check.id in _NEVER_MINOR else Severity.MINOR
        if check.id == "maze-missing" and not any(turn.screen.rows for turn in turns):
            severity = Severity.SERIOUS
        turn = min(in_examples or wrong, key=lambda turn: len(turn.transcript))
        title = check.title.format(turn.expected.kind)
        fault = player.fault(turn, check.id, title, check.rule, severity)
        difference = check.run(turn)
        printed = difference.actual if difference and check.id != "layout" else None
        lines = _line_of_text(printed or "", player.program.source)
        yield replace(fault, difference=difference, lines=lines), turn


def _line_of_text(printed: str, source: Source) -> tuple[int, ...]:
    """Return the line of the one string that has a printed line's first words, if there is one."""
    strings = [(n.lineno, n.value) for n in source.nodes if isinstance(n, ast.Constant)]
    lines = {
        line
        for line, text in strings
        if isinstance(text, str) and letters(text)
        if text.strip() == printed.strip() or (" " in text and printed.startswith(text))
    }
    return tuple(lines) if len(lines) == 1 else ()


def with_rewordings_as_one(faults: list[Fault]) -> list[Fault]:
    """Make one fault of many rewordings, so that they cost no more than a crash."""
    reworded = [fault for fault in faults if fault.rule == EXACT]
    if len(reworded) <= _MOST_REWORDINGS:
        return faults
    first, *others = reworded
    pairs = [each.difference for each in others if each.difference]
    quotes = "; ".join(f'"{got or ""}" for "{right or ""}"' for right, got in pairs)
    detail = f"{first.detail} It also prints {quotes}.".replace("\n", "").strip()
    title = "Several prompts and messages are not as specified"
    lines = tuple(line for each in reworded for line in each.lines)
    one = replace(first, id="wording", title=title, severity=Severity.CRITICAL, detail=detail)
    return [replace(one, lines=lines), *(fault for fault in faults if fault not in reworded)]
