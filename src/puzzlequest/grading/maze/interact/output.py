"""The checks of wording and layout. A check's docstring is its rule as the student reads it.

Each is given a turn that behaved rightly, and returns the line that is wrong in it, if any.
"""

import difflib
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from puzzlequest.grading.faults import Difference, first_difference
from puzzlequest.grading.maze.interact.turn import Turn
from puzzlequest.grading.wording import MESSAGES, PROMPTS

EXACT = "Prompts and messages are exactly as in the examples: capitals and punctuation too."

_Reader = Callable[[Turn], Difference | None]


class OutputCheck(NamedTuple):
    id: str
    title: str
    """``{}`` stands for the kind of turn."""
    rule: str
    run: _Reader


def _reworded_prompt(name: str, turn: Turn) -> Difference | None:
    """Return a prompt that is there, but has other words than it should."""
    right, prompt = turn.expected.prompt, turn.screen.prompt
    if name != turn.expected.prompt_name or _missing_prompt(turn):
        return None
    is_right = right.split() == prompt.split() or _is_same(turn, right, prompt)
    return None if is_right else Difference(right, prompt)


def _missing_prompt(turn: Turn) -> Difference | None:
    """Return a prompt that is not shown. All are one fault, since one helper may print them."""
    is_missing = turn.expected.prompt and not turn.screen.prompt.strip()
    return Difference(turn.expected.prompt, turn.screen.prompt or None) if is_missing else None


def _reworded_message(name: str, turn: Turn) -> Difference | None:
    """Return the first line of a message that has other words than it should."""
    if name != turn.expected.message_name or _unwanted_lines(turn) is not None:
        return None
    right, own = turn.expected.message_lines, turn.own_messages
    if len(own) > len(right):  # some are stray, so begin with the one most like the message
        beginnings = [line[:200] for line in own]
        own = own[beginnings.index(difflib.get_close_matches(right[0], beginnings, 1, 0)[0]) :]
    return first_difference("\n".join([*right, ""]), "\n".join([*own, ""]))


def _wording_check(name: str) -> OutputCheck:
    """Return the check of one prompt or message."""
    id = f"{name.replace('_', '-')}-text"
    if name in PROMPTS:
        title = f"The {name.replace('_', ' ')} is not as specified"
        return OutputCheck(id, title, EXACT, partial(_reworded_prompt, name))
    title = "The message on {} is not as specified"
    return OutputCheck(id, title, EXACT, partial(_reworded_message, name))


OUTPUT_CHECKS = [_wording_check(name) for name in (*PROMPTS, *MESSAGES)]
OUTPUT_CHECKS.append(OutputCheck("prompt-missing", "A prompt is not shown", EXACT, _missing_prompt))


def check(title: str) -> Callable[[_Reader], _Reader]:
    """Make a function into the next check, whose fault has this title."""

    def add(run: _Reader) -> _Reader:
        name = run.__name__.replace("_", "-")
        OUTPUT_CHECKS.append(OutputCheck(name, title, run.__doc__ or "", run))
        return run

    return add


@check("A prompt has the wrong spaces, or ends its line")
def prompt_spacing(turn: Turn) -> Difference | None:
    """A prompt has the spaces of the examples, and the answer is typed on its line."""
    right, prompt = turn.expected.prompt, turn.screen.prompt
    is_wrong = right and right.split() == prompt.split() and not _is_same(turn, right, prompt)
    return Difference(right, prompt) if is_wrong else None


@check("Another command's message is printed on {}")
def extra_message(turn: Turn) -> Difference | None:
    """Each command prints its own message, and no other."""
    return next((Difference(None, f"{line}\n") for line in turn.other_messages), None)


@check("An extra line is printed on {}")
def stray(turn: Turn) -> Difference | None:
    """No line is printed that the examples do not show, such as one for debugging."""
    lines = _unwanted_lines(turn)
    return Difference(None, f"{lines[0]}\n") if lines and not pause(turn) else None


@check("The maze is not shown on {}")
def maze_missing(turn: Turn) -> Difference | None:
    """The maze is shown before each command prompt."""
    is_missing = turn.expected.maze and not turn.screen.rows
    return first_difference(f"{turn.expected.maze}\n", "") if is_missing else None


@check("One maze too many is shown on {}")
def maze_extra(turn: Turn) -> Difference | None:
    """The maze is shown only once in a turn, and not with the quit question or at the end."""
    is_unwanted = turn.screen.rows and not turn.expected.maze
    is_repeated = len(turn.screen.rows) >= 2 * len(turn.maze.split("\n"))
    return Difference(None, f"{turn.screen.rows[0]}\n") if is_unwanted or is_repeated else None


@check("The maze is drawn wrongly on {}")
def picture(turn: Turn) -> Difference | None:
    """The maze is shown as it is in the file, with the player on one square."""
    is_shown = turn.expected.maze and turn.screen.rows
    return first_difference(f"{turn.expected.maze}\n", f"{turn.maze}\n") if is_shown else None


@check("The program asks for more input after {}")
def pause(turn: Turn) -> Difference | None:
    """A win, a loss or a quit ends the program at once."""
    is_paused = turn.ending is None and not turn.expected.prompt
    return Difference(None, turn.screen.prompt or None) if is_paused else None


@check("Empty lines, spaces or the order of lines are wrong")
def layout(turn: Turn) -> Difference | None:
    """A turn is the message (if any), an empty line, the maze, an empty line, and the prompt."""
    expected, screen = turn.expected, turn.screen
    has_other_maze = "\n".join(screen.rows) != expected.maze
    has_other_lines = len(screen.messages) != len(expected.message_lines)
    if has_other_maze or has_other_lines or pause(turn) or _missing_prompt(turn):
        return None
    # With the program's own words in the right turn, only the layout can differ.
    own = dict(zip(expected.message_lines, screen.messages, strict=True))
    right, lines = [own.get(line, line) for line in expected.text.split("\n")[:-1]], screen.lines
    if turn.edition.is_lenient:
        right, lines = ([line.strip() for line in each if line.strip()] for each in (right, lines))
    elif "\n".join([*lines, screen.prompt]) == expected.text:  # but for colours, or a last newline
        return first_difference(expected.text, turn.output)
    prompt = screen.prompt.rstrip("\n")
    return first_difference("\n".join([*right, prompt]), "\n".join([*lines, prompt]))


def _unwanted_lines(turn: Turn) -> list[str] | None:
    """Return the lines before and after the right message, or None if it is not there."""
    right, own = turn.expected.message_lines, turn.own_messages
    for at in range(len(own) - len(right) + 1):
        if all(map(partial(_is_same, turn), right, own[at:])):
            return own[:at] + own[at + len(right) :]
    return None


def _is_same(turn: Turn, right: str, printed: str) -> bool:
    if turn.edition.is_lenient:
        return "".join(right.split()) == "".join(printed.split())
    return right == printed
