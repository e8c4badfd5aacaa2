"""``--goal`` and ``--gap``, for boards."""

import click

from puzzlequest.cli.options import Parsed
from puzzlequest.core.errors import InvalidBoardError
from puzzlequest.core.slide.board import GOAL_NAMES, Board
from puzzlequest.core.slide.goals import Goal
from puzzlequest.formats.board.squares import parse_gap
from puzzlequest.formats.board.text import board_or_error
from puzzlequest.formats.plain import quoted


def _parse_goal(text: str) -> Goal:
    if (name := text.strip().lower()) in GOAL_NAMES:
        return name
    board = board_or_error(text, click.get_current_context().params.get("gap") or "")
    if isinstance(board, Board):
        return board
    if not any(map(str.isdigit, text)):
        raise InvalidBoardError(f"{quoted(text)} is no goal: give last, first, spiral or a board")
    raise board


# No default, since a file that states its own goal is read only once that goal is named.
goal_option = click.option(
    "--goal",
    type=Parsed("goal", _parse_goal),
    help='last (the gap last; the default), first, spiral, or a board such as "1 2 3/8 0 4/7 6 5".',
)
gap_option = click.option(
    "--gap",
    type=Parsed("mark", parse_gap),
    is_eager=True,  # a goal may be written with it
    help="What stands for the gap, such as 16 or G.",
)
