"""Goals that a board file holds. Any but the default goal must be named by the user."""

import re
from collections.abc import Iterable, Iterator

from puzzlequest.core.errors import InvalidBoardError
from puzzlequest.core.slide.board import Board
from puzzlequest.core.slide.goals import Goal, is_goal, name_of
from puzzlequest.formats.board.lines import Entry, FatalError, Line, split_label
from puzzlequest.formats.board.text import format_generated

_GOAL_WORDS = (["goal"], ["target"], ["final"])
_FILLERS = ("the", "state", "board", "position", "config", "configuration", "is")


def without_goals(entries: Iterable[Entry], goal: Goal | None) -> Iterator[Entry]:
    """Yield the entries less the goals. Raise FatalError at a goal that is not in force."""
    count = 0  # of the boards to solve
    is_labelled_goal = False  # on this line, or on a skipped one since the last board
    for line, board, second in entries:
        heading = line.text if board is None else split_label(line.text)[0]
        if heading and names_goal(heading):
            is_labelled_goal = True
        if not isinstance(board, Board):
            yield Entry(line, board)
        elif second or not is_labelled_goal:
            count += 1
            start = _start(line, board, second, goal) if second else board
            if goal is None and not second and count <= 2:  # its own goal comes first or second
                _refuse_named_goal(line, start)
            if isinstance(goal, Board) and goal.size != start.size:
                reason = f"the goal is {goal.size}, but the board is {start.size}"
                yield Entry(line, InvalidBoardError(reason))
            else:
                yield Entry(line, start)
        elif not is_goal(board, goal or "last"):
            reason = f"this is the goal, and no board to solve: name it with {_option(board)}"
            raise FatalError(line, reason)
        if board is not None:
            is_labelled_goal = False


def names_goal(text: str) -> bool:
    """Tell whether a label or title says no more than ``Goal 2:`` or ``The final state is``."""
    unnumbered = re.sub(r"^([^:=\d]*)\d{1,3}\b", r"\1", text.lower())  # but "Goal: 31" is a length
    words = re.findall("[a-z0-9]+", unnumbered)
    if words in (["end", "state"], ["solved", "state"]):
        return True
    return [word for word in words if word not in _FILLERS] in _GOAL_WORDS


def _start(line: Line, one: Board, other: Board, goal: Goal | None) -> Board:
    """Return whichever of two boards on a line is not the goal."""
    if is_goal(other, goal or "last") or one == other:
        return one
    if is_goal(one, goal):
        return other
    raise FatalError(
        line,
        f"the line holds two boards: name the goal, with {_option(other)} if it is the second, "
        f"or {_option(one)} if it is the first",
    )


def _refuse_named_goal(line: Line, board: Board) -> None:
    """Raise FatalError for the gap-first or spiral goal, unless ``generate`` wrote it."""
    name = name_of(board)
    if name in (None, "last") or split_label(line.text)[1].strip() == format_generated(board):
        return
    advice = f"give --goal {name} if it is the goal here, or --goal last if it is a board to solve"
    if name == "first":
        advice += ". If it numbers the columns, put # before it"
    raise FatalError(line, f"this board is itself a usual goal: {advice}")


def _option(goal: Board) -> str:
    return f"--goal {name}" if (name := name_of(goal)) else f'--goal "{goal}"'
