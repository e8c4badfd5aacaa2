"""``puzzlequest generate slide``."""

from itertools import islice

import click

from puzzlequest.cli.board_goals import goal_option
from puzzlequest.cli.options import seed_option
from puzzlequest.cli.options.slide import distance_option, size_option
from puzzlequest.core.grid import Size
from puzzlequest.core.slide.goals import Goal, goal_board, size_for
from puzzlequest.formats.board.text import format_generated


@click.command(
    "slide",
    short_help="Deal solvable boards, one a line.",
    epilog="""\b
Examples:
  puzzlequest generate slide --size 8 --count 10 --seed 1
  puzzlequest generate slide --size 15 --distance 30 --count 50 --distinct
  puzzlequest generate slide --count 100 | puzzlequest solve slide --file -""",
)
@size_option
@seed_option
@distance_option
@goal_option
@click.option("--count", type=click.IntRange(1, 1_000_000), default=1, help="How many to deal.")
@click.option("--distinct", is_flag=True, help="Deal no board twice.")
@click.option(
    "--easy",
    is_flag=True,
    help="With --distance: deal boards whose Manhattan distance is their optimum.",
)
def command(
    size: Size | None,
    seed: int | None,
    distance: int | None,
    goal: Goal | None,
    count: int,
    distinct: bool,
    easy: bool,
) -> None:
    """Deal solvable boards, one a line: 15-puzzles unless --size or --goal says otherwise."""
    from puzzlequest.cli.progress import progress_bar
    from puzzlequest.generators.boards import boards, distinct_boards
    from puzzlequest.generators.seeds import fresh_seed
    from puzzlequest.solvers.slide.pattern_db import open_tables

    wanted = goal_board(goal or "last", size or size_for(goal or "last"))
    chosen = fresh_seed() if seed is None else seed
    if distinct:
        dealt = distinct_boards(count, wanted, chosen, distance, easy)
    else:
        dealt = islice(boards(wanted.size, chosen, distance, wanted, easy), count)
    if seed is None:
        click.echo(f"Seed: {chosen}", err=True)
    if distance is not None and not easy:
        open_tables(wanted, progress_bar)
    for number, board in enumerate(dealt, 1):
        click.echo(format_generated(board) if number <= 2 else board)
