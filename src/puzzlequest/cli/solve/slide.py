"""``puzzlequest solve slide``."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import accumulate
from typing import TYPE_CHECKING

import click

from puzzlequest.cli import status
from puzzlequest.cli.board_goals import gap_option, goal_option
from puzzlequest.cli.options import Parsed, json_option
from puzzlequest.cli.options.slide import moves_option
from puzzlequest.core.errors import InvalidBoardError
from puzzlequest.core.slide.board import Board, Convention, in_convention
from puzzlequest.core.slide.goals import Goal, can_reach, goal_board
from puzzlequest.formats.board.file import read_board_file
from puzzlequest.formats.board.lines import Line
from puzzlequest.formats.board.table import parse_columns
from puzzlequest.formats.board.text import board_or_error, parse_board
from puzzlequest.formats.board.words import (
    goal_line,
    goal_name,
    move_lines,
    step_lines,
    unsolvable_line,
)
from puzzlequest.formats.files import display_name
from puzzlequest.formats.plain import counted, quoted

if TYPE_CHECKING:
    from puzzlequest.solvers.board_batch import Entry, Result
    from puzzlequest.solvers.slide import Solution

_LARGEST_WITH_STEPS = 400  # squares; 20x20 already prints about 20 MB


@click.command(
    "slide",
    short_help="Solve boards: in the fewest moves where that can be proved, else in few.",
    epilog="""\b
Examples:
  puzzlequest solve slide "8 6 7/2 5 4/3 0 1"
  puzzlequest solve slide "2 8 3/1 6 4/7 0 5" --goal spiral --steps
  puzzlequest solve slide boards.txt --goal first --json
  puzzlequest solve slide "1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0" --time-limit 1
  puzzlequest solve slide five-by-five.txt --optimal""",
)
@click.argument("words", metavar="[BOARD or FILE]", nargs=-1)
@click.option(
    "--file",
    type=click.Path(readable=False, allow_dash=True),
    metavar="FILE",
    help="Solve each board in a file; - is standard input.",
)
@goal_option
@gap_option
@click.option(
    "--columns",
    type=Parsed("columns", parse_columns),
    help="Where the board is in a table, such as 2 or 2-10, counting from 1.",
)
@click.option(
    "--time-limit",
    type=click.FloatRange(min=0),
    metavar="SECONDS",
    help="Spend up to this time on each board: on shorter solutions, and then on a proof.",
)
@click.option(
    "--optimal",
    is_flag=True,
    help="Go on until there is a proof, building the tables needed. Ctrl-C prints the best so far.",
)
@click.option("--steps", is_flag=True, help="Print the board after each move.")
@moves_option()
@json_option
@click.pass_context
def command(
    ctx: click.Context,
    words: tuple[str, ...],
    file: str | None,
    goal: Goal | None,
    gap: str | None,
    columns: slice | None,
    time_limit: float | None,
    optimal: bool,
    steps: bool,
    convention: Convention,
    as_json: bool,
) -> None:
    """Solve BOARD, such as "1 2 3/4 5 6/7 0 8", or the boards in FILE.

    The status is 1 if a board is unsolvable. A solution is called optimal only if that is
    proved, which it always is for 4x4 and for boards of up to 12 squares.
    """
    from puzzlequest.cli.solve.slide_status import SolverStatus
    from puzzlequest.solvers.board_batch import solve_all

    file = _file_meant(words, file, gap or "")
    if columns and file is None:
        raise click.UsageError("--columns is for a FILE")
    wanted = goal or "last"
    shown = SolverStatus(shows_proofs=optimal)

    def skip(line: Line) -> None:
        shown.show("")
        click.echo(f"Note: line {line.number} is skipped: {quoted(line.text.strip())}", err=True)

    if file is None:
        boards: Iterable[Entry] = [(None, parse_board(" ".join(words), gap=gap))]
    else:
        boards = read_board_file(file, goal, gap or "", columns, skip)
    entries, worst = _checked(boards, wanted, steps), status.YES
    results = solve_all(entries, wanted, time_limit, optimal, shown.progress, shown.draw)
    ctx.call_on_close(lambda: shown.show(""))
    with closing(results):
        for result in results:
            shown.show("")
            worst = max(worst, _report(result, file or "", wanted, convention, steps, as_json))
    ctx.exit(worst)


def _file_meant(words: tuple[str, ...], file: str | None, gap: str) -> str | None:
    """Return the file to read, named with ``--file`` or without, or None if a board is given."""
    if bool(words) == (file is not None):
        raise click.UsageError("give either a BOARD or a FILE")
    if file is not None or isinstance(board_or_error(" ".join(words), gap), Board):
        return file
    if not all(re.search(r"^-$|\.[a-zA-Z]{2,5}$", word) or os.path.exists(word) for word in words):
        return None
    if len(words) > 1:
        raise click.UsageError("give one file at a time")
    return words[0]


def _report(
    result: "Result", file: str, goal: Goal, convention: Convention, steps: bool, as_json: bool
) -> int:
    """Print one result, and return its status."""
    line, board, solution, nearer = result
    if isinstance(board, InvalidBoardError):
        if as_json:
            click.echo(json.dumps({"line": line, "error": str(board)}))
        click.echo(f"Error: {display_name(file)}, line {line}: {board}", err=True)
        return status.BAD_INPUT
    if as_json:
        keys = _json_keys(board, goal, solution, convention, steps)
        click.echo(json.dumps({"line": line, **keys, "nearer_goals": nearer}))
    else:
        said = [_verdict(board, goal, solution, nearer), goal_line(goal, board.size)]
        if solution and solution.moves:
            said += move_lines(solution.moves, solution.tiles, convention)
            said += step_lines(board, solution.moves, convention) if steps else []
        text = "\n".join(said)
        click.echo(text if line is None else f"Line {line}: {board}\n{text}\n")
    return status.YES if solution else status.NO


def _checked(entries: Iterable["Entry"], goal: Goal, steps: bool) -> Iterator["Entry"]:
    """Pass the entries on, but refuse too many steps, and say once if the C module is missed."""
    from puzzlequest.solvers.slide import ida_star, native

    is_told = native.HAS_KERNEL
    for line, board in entries:
        if isinstance(board, Board):
            if steps and board.size.area > _LARGEST_WITH_STEPS:
                reason = f"--steps is for up to {_LARGEST_WITH_STEPS} squares"
                if line is None:
                    raise click.UsageError(reason)
                yield line, InvalidBoardError(reason)
                continue
            if not (is_told or ida_star.can_prove(board.size)) and can_reach(board, goal):
                click.echo(f"Note: {native.NO_KERNEL}.", err=True)
                is_told = True
        yield line, board


def _json_keys(
    board: Board, goal: Goal, solution: "Solution | None", convention: Convention, steps: bool
) -> dict[str, object]:
    keys: dict[str, object] = {
        "board": str(board),
        "solvable": solution is not None,
        "length": solution and solution.length,
        "optimal": solution is not None and solution.optimal,
        "tiles": solution and solution.tiles,
        "moves": solution and in_convention(solution.moves, convention),
        "convention": convention,
        "nodes": solution and solution.nodes,
        "seconds": solution and round(solution.seconds, 6),
        "goal": str(goal_board(goal, board.size)),
    }
    if steps:
        on_the_way = solution and accumulate(solution.moves, Board.apply, initial=board)
        keys["steps"] = on_the_way and list(map(str, on_the_way))
    return keys


def _verdict(board: Board, goal: Goal, solution: "Solution | None", nearer: dict[str, int]) -> str:
    if solution is None:
        return f"{unsolvable_line(board, goal)} `puzzlequest check slide` says why."
    if not solution.moves:
        return f"Already solved: this is {goal_name(goal)}."
    proof = "optimal" if solution.optimal else "not proved optimal"
    others = "".join(
        f", but {goal_name(name)} (--goal {name}) is {counted(moves, 'move')} away"
        for name, moves in nearer.items()
    )
    return f"Solved in {counted(solution.length, 'move')} ({proof}) to {goal_name(goal)}{others}."
