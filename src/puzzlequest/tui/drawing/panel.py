"""What goes beside a board: the goal, and the coach's words or the clock."""

from collections.abc import Sequence
from functools import lru_cache

from rich.style import Style
from textual.geometry import Size as Room
from textual.strip import Strip

from puzzlequest.core.grid import Size
from puzzlequest.core.slide.board import Board
from puzzlequest.solvers.slide.coach import Step
from puzzlequest.tui.drawing.font import lettering
from puzzlequest.tui.drawing.lines import half_blocks, line, wrapped
from puzzlequest.tui.drawing.look import ACCENT, BOLD, FAINT, GOOD, NOTICE, Look
from puzzlequest.tui.drawing.tiles import INK, PLACED, TARGET, colours_of, digits_of

WIDTH = 29
_MARKED = Style(color="#ffffff", bgcolor="#5f00d7", bold=True)
_paragraph = lru_cache(maxsize=8)(wrapped)


def goal(board: Board, goal_tiles: tuple[int, ...], room: Room, look: Look) -> list[Strip]:
    wanted = goal_tiles or range(1, board.size.area)
    placed = sum(board.tiles[tile - 1] == tile for tile in wanted)
    heading = line(("GOAL", ACCENT), (f"   {PLACED} ", GOOD), f"{placed} of {len(wanted)} home")
    return [heading, *_order(board.size, wanted, room, look)]


@lru_cache(maxsize=8)
def _order(size: Size, wanted: Sequence[int], room: Room, look: Look) -> list[Strip]:
    """Draw the wanted tiles in order, or put that in words if they do not fit."""
    digits = digits_of(size)
    cell = digits + (2 if (digits + 2) * size.width <= room.width else 1)
    if cell * size.width - 1 > room.width or size.height >= room.height:
        words = f"1 to {len(wanted)} in rows, the gap last" if len(wanted) == size.area - 1 else ""
        return wrapped(words, room.width, FAINT)

    def square(tile: int) -> tuple[str, Style]:
        if tile not in wanted:
            return "· ".rjust(cell), FAINT
        ground, _ = colours_of(tile, size, look)
        return f"{tile} ".rjust(cell), Style(color=INK, bgcolor=ground)

    rows = Board.solved(size).rows
    return [line(*map(square, filter(None, row))).crop(0, room.width) for row in rows]


def coach(aim: str, step: Step) -> list[Strip]:
    return [
        line(("COACH", ACCENT)),
        *_paragraph(aim, WIDTH, BOLD),
        *_paragraph(step.why, WIDTH, FAINT),
        line(),
        *_paragraph(step.step, WIDTH),
        line((f" {step.tile} ", _MARKED), " goes to the ", (TARGET, NOTICE)),
    ]


@lru_cache(maxsize=1)
def clock(time: str, look: Look) -> list[Strip]:
    large = half_blocks(lettering(time), {"#": "#0087ff"})
    return [line(("TIME", ACCENT)), *(large if look.has_pixels else [line((time, BOLD))])]
