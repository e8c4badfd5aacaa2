"""Splitting what a turn prints into maze rows, messages and the prompt.

Each is then compared by itself, so a reworded message is told from a wrong move.
"""

import re
from typing import NamedTuple

from puzzlequest.grading.wording import MESSAGES, Wording

_LINES_READ = 60  # at each end of a turn: the middle of a longer one is surely stray
_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")


class Screen(NamedTuple):
    lines: list[str]
    """All but the prompt."""
    rows: list[str]
    messages: list[str]
    """The lines that are neither empty nor part of a maze."""
    prompt: str


def parse(output: str, is_waiting: bool, width: int, wording: Wording) -> Screen:
    """Split up a turn's output. It has a prompt only if the program is waiting for input."""
    *lines, prompt = _COLOUR.sub("", output).split("\n")
    del lines[_LINES_READ:-_LINES_READ]
    player = wording.characters["player"]
    edges = {wording.characters["wall"], player}  # the player may have entered the wall
    stripped = [line.strip() for line in lines]
    walled = [row for row in stripped if len(row) > 2 and {row[0], row[-1]} <= edges]
    # A walled line of another width is a banner, unless it is part of the wrong maze.
    is_maze = player in "".join(row for row in walled[1:-1] if len(row) != width)
    picture = {row for row in walled if is_maze or len(row) == width}
    if not is_waiting:
        lines, prompt = ([*lines, prompt] if prompt else lines), ""
    elif prompt.strip() in ("", "None"):  # printed before a bare input(), or by input(print(...))
        last = max((at for at, line in enumerate(stripped) if line), default=-1)
        if last >= 0 and stripped[last] not in picture:
            lines, prompt = lines[:last], "\n".join([*lines[last:], prompt])
    rows = [line.strip() for line in lines if line.strip() in picture]
    messages = [line for line in lines if line.strip() and line.strip() not in picture]
    return Screen(lines, rows, messages, prompt)


def message_name(line: str, wording: Wording) -> str:
    """Return the name of the specified message that a line belongs to, or ""."""
    for name in MESSAGES:
        for template in wording.messages[name].split("\n"):
            before, hole, after = template.partition("{}")
            fits = line.startswith(before) and line.endswith(after) if hole else line == before
            if fits and (before or after):
                return name
    return ""


def letters(line: str) -> str:
    """Return a line without what may vary in it, such as a count of moves."""
    return "".join(filter(str.isalpha, line.lower()))
