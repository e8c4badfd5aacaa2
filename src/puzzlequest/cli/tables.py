"""``puzzlequest tables``."""

import click

from puzzlequest import paths
from puzzlequest.cli.board_goals import goal_option
from puzzlequest.cli.options import Parsed
from puzzlequest.cli.progress import progress_bar
from puzzlequest.core.errors import PuzzleError
from puzzlequest.core.grid import Size
from puzzlequest.core.slide.board import FIFTEEN, Board
from puzzlequest.core.slide.goals import Goal, goal_board
from puzzlequest.formats.board.text import parse_size
from puzzlequest.formats.plain import counted, printable
from puzzlequest.solvers.slide import native, pattern_db, table_file
from puzzlequest.solvers.slide.patterns import LARGE_AREA, SMALL_AREA, patterns_to_build


@click.group(
    "tables",
    short_help="Build, inspect or remove the sliding-puzzle solver's tables.",
    epilog="""\b
Examples:
  puzzlequest tables info
  puzzlequest tables build --large
  puzzlequest tables build --size 24
  puzzlequest tables clear""",
)
def command() -> None:
    """Build, inspect or remove the tables with which boards are solved optimally.

    Tables are built when they are first needed. PUZZLEQUEST_CACHE_DIR says where they are kept.
    """


@command.command()
@click.option(
    "--size",
    type=Parsed("size", parse_size),
    help="A number of tiles, or columns x rows; up to 25 squares. The default is 15.",
)
@goal_option
@click.option(
    "--large", is_flag=True, help="Add the tables for hard boards: for 4x4, the 7-8 (178 MB)."
)
def build(size: Size | None, goal: Goal | None, large: bool) -> None:
    """Build the tables that are missing or damaged."""
    size = size or (goal.size if isinstance(goal, Board) else FIFTEEN)
    if size.area > LARGE_AREA:
        raise PuzzleError(f"tables are for boards of up to {LARGE_AREA} squares, not for {size}")
    if not native.HAS_KERNEL:
        click.echo(f"No tables are needed: {native.NO_KERNEL}.")
        return
    if size.area <= SMALL_AREA:
        click.echo(f"No tables are needed: those of {size} are made in a moment, and not kept.")
        return
    wanted, folder = goal_board(goal or "last", size), paths.cache_dir()
    for pattern in patterns_to_build(wanted, large):
        pattern_db.store_table(pattern, folder, progress_bar)
    which = ("large" if large else "default") if size == FIFTEEN else size
    click.echo(f"The {which} tables are ready in {printable(str(folder))}")


@command.command()
def info() -> None:
    """Say where the tables are, and whether each is sound."""
    from rich.console import Console
    from rich.table import Table

    folder = paths.cache_dir()
    click.echo(f"Folder: {printable(str(folder))}")
    if not native.HAS_KERNEL:
        click.echo(f"No tables are used: {native.NO_KERNEL}.")
        return
    listing = Table(box=None, show_header=False, pad_edge=False)
    for pattern, kind in table_file.listed(folder).items():
        path = table_file.path_of(pattern, folder)
        if table := pattern_db.stored_table(pattern, folder):
            state = f"sound, {len(table) / 1e6:.1f} MB"
        else:
            state = "damaged: it will be built again" if path.exists() else "not built"
        listing.add_row(kind, path.name, state)
    Console().print(listing)
    is_large = pattern_db.has_large_tables(FIFTEEN, FIFTEEN.area - 1, folder)
    click.echo(f"In use: the {'large (7-8)' if is_large else 'default (7-7-1)'} tables")


@command.command()
def clear() -> None:
    """Remove the tables, and nothing else in their folder."""
    files = table_file.our_files(paths.cache_dir())
    for path in files:
        path.unlink(missing_ok=True)
    click.echo(f"Removed {counted(len(files), 'file')}.")
