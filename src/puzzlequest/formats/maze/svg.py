"""Mazes as SVG drawings that print well without colour, and as HTML with a sheet for each.

One unit is one square, and the middle of the square at (row, column) is at x=column, y=row.
"""

import math
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from urllib.parse import quote

from puzzlequest.core.grid import DELTAS, Position, Size
from puzzlequest.core.maze.bits import bits_of
from puzzlequest.core.maze.model import Maze
from puzzlequest.core.maze.squares import (
    GOAL,
    HAZARDS,
    PLAYER,
    WALL,
    has_closed_border,
    with_player,
)
from puzzlequest.formats.plain import counted

_PAGE = (180, 225)  # mm, inside the margins of both sizes of paper, and above the key
_KEY_HEIGHT = 12  # mm
_SMALLEST_DOTTED = 2  # mm
_INK = "#1f2933"
_ROUTE = "#8ecbfc"  # pale and wide like a highlighter, so that in grey it is no wall
_SHAPES = {
    "start": '<circle r=".56" fill="#2b8a3e"/>',
    "goal": f'<rect x="-.5" y="-.5" width="1" height="1" rx=".2" fill="#ffd43b" stroke="{_INK}" '
    'stroke-width=".07"/>',
    "hazard": '<path d="M0-.66L.66 0 0 .66-.66 0z" fill="#c92a2a"/>',
}
_MAX_PATH = 1000  # pieces to a path: XML parsers refuse an attribute of over 10 MB
TITLE = "Help Ash find Pikachu"


class Svg(str):
    """The text of an SVG file, which a notebook shows as a picture."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


def maze_svg(maze: Maze, route: str = "", largest_square: float = math.inf) -> str:
    """Return a drawing of a maze and of some moves from its start, as large as a page allows."""
    width, height = maze.size
    rows = with_player(maze.text, maze.start).split("\n")
    marks = [PLAYER, GOAL, *(hazard for hazard in HAZARDS if hazard in maze.text)]
    key, key_width = _key(marks, route)
    scale = min(largest_square, _PAGE[0] / (width + 1), _PAGE[1] / (height + 1))
    across, down = max(key_width, scale * (width + 1)), scale * (height + 1) + _KEY_HEIGHT
    left = (across - scale * (width - 1)) / 2
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{across:.2f}mm" height="{down:.2f}mm" '
        f'viewBox="0 0 {across:.2f} {down:.2f}" role="img" '
        'font-family="Helvetica, Arial, sans-serif">',
        f"<title>A {maze.size} maze{' and a route' if route else ''}</title>",
        f"<defs>{''.join(map(_symbol, marks))}</defs>",
        '<rect width="100%" height="100%" fill="#fff"/>',
        f'<g transform="translate({left:.3f} {scale:.3f}) scale({scale:.6f})" '
        'stroke-linecap="round" stroke-linejoin="round">',
        "" if has_closed_border(maze.text) else _frame(maze.size),
        f'<g id="solution" fill="none" stroke="{_ROUTE}" stroke-width=".56">',
        *_paths(_legs(maze.start, route)),
        "</g>",
        _dots(maze.size) if scale >= _SMALLEST_DOTTED else "",
        f'<g id="walls" fill="{_INK}" stroke="{_INK}" stroke-width=".26">',
        *_paths(_walls(rows, maze.text)),
        "</g>",
        *_marks(rows, marks),
        "</g>",
        f'<g transform="translate({(across - key_width) / 2:.2f} {down - 7:.2f})">{key}</g>',
        "</svg>\n",
    ]
    return "\n".join(parts)


def sheets(
    drawings: Iterable[tuple[str, str]], title: str, *, is_wide: bool, are_solved: bool
) -> str:
    """Return an HTML document, given each maze's label and SVG. Wide mazes turn the paper."""
    import jinja2  # here, since a drawing alone takes less time than this import

    loader = jinja2.PackageLoader(__package__, ".")
    environment = jinja2.Environment(loader=loader, autoescape=True, trim_blocks=True)
    # As images, because the drawings have ids in common.
    images = ((label, quote(drawing, safe=" =/<>,:()")) for label, drawing in drawings)
    template = environment.get_template("sheets.html")
    return template.render(images=images, title=title, is_wide=is_wide, are_solved=are_solved)


def _symbol(mark: str) -> str:
    kind = {PLAYER: "start", GOAL: "goal"}.get(mark, "hazard")
    return (
        f'<g id="mark-{mark}">{_SHAPES[kind]}<text transform="scale(.05)" y="4.6" font-size="13" '
        f'font-weight="bold" text-anchor="middle" fill="{_INK if mark == GOAL else "#fff"}">'
        f"{mark}</text></g>"
    )


def _marks(rows: list[str], marks: list[str]) -> Iterator[str]:
    pattern = re.compile("|".join(marks))
    for y, row in enumerate(rows):
        for mark in pattern.finditer(row):
            yield f'<use href="#mark-{mark[0]}" x="{mark.start()}" y="{y}"/>'


def _key(marks: list[str], route: str) -> tuple[str, float]:
    """Draw the line that explains the marks, in mm, and say how wide it is."""
    names = {PLAYER: "Start", GOAL: "Goal"} | {k: f"Avoid {name}" for k, name in HAZARDS.items()}
    if len(marks) > 4:  # else the line would be wider than the page
        names |= HAZARDS
    entries = [(f'<use href="#mark-{m}" transform="scale(4.6)"/>', names[m]) for m in marks]
    if route:
        line = f'<path d="M-2 0h4" stroke="{_ROUTE}" stroke-width="2.4" stroke-linecap="round"/>'
        entries.append((line, counted(len(route), "move")))
    parts, x = [], 3.0
    for picture, label in entries:
        parts.append(
            f'<g transform="translate({x + 3:.1f})">{picture}'
            f'<text x="4.4" y="1.2" font-size="3.4" fill="{_INK}">{label}</text></g>'
        )
        x += 13 + 1.6 * len(label)
    return "".join(parts), x


def _frame(size: Size) -> str:
    """Outline a maze whose border is open, since no route may leave it."""
    return (
        f'<rect x="-.75" y="-.75" width="{size.width + 0.5}" height="{size.height + 0.5}" '
        'rx=".2" fill="none" stroke="#868e96" stroke-width=".08"/>'
    )


def _dots(size: Size) -> str:
    """Dot each square, so that a reader can count moves. The walls cover their own dots."""
    lines = "".join(f"M0 {y}h{size.width - 0.5}" for y in range(size.height))
    return f'<path d="{lines}" stroke="#9aa5b1" stroke-width=".11" stroke-dasharray="0 1"/>'


def _walls(rows: list[str], text: str) -> Iterator[str]:
    """Draw walls as lines through their middles, which spares ink and leaves room for a pencil."""
    stride = len(rows[0]) + 1
    for y, row in enumerate(rows):
        yield from (f"M{x} {y}h{length - 1}" for x, length in _runs(row, "##+"))
    for x in range(stride - 1):
        yield from (f"M{x} {y}v{length - 1}" for y, length in _runs(text[x::stride], "##+"))
    # A bit a square: the rarer shapes then cost nothing in the rows that have none.
    bits = [0, *(bits_of(row[::-1], WALL) for row in rows), 0]
    for y in range(len(rows)):
        above, here, below = bits[y : y + 3]
        alone = here & ~(above | below | here << 1 | here >> 1)
        yield from (f"M{x} {y}h.01" for x, _ in _bit_runs(alone))
        thick = here & below & (here & below) >> 1
        yield from (f"M{x} {y}h{length}v1h-{length}z" for x, length in _bit_runs(thick))
        # Walls that touch only at a corner must not look like a gap.
        right = here & ~below & (below & ~here) >> 1
        yield from (f"M{x} {y}l1 1" for x, _ in _bit_runs(right))
        left = here & ~below & (below & ~here) << 1
        yield from (f"M{x} {y}l-1 1" for x, _ in _bit_runs(left))


def _runs(text: str, pattern: str) -> Iterator[tuple[int, int]]:
    """Yield where each match starts, and how long it is."""
    return ((run.start(), len(run[0])) for run in re.finditer(pattern, text))


def _bit_runs(bits: int) -> Iterator[tuple[int, int]]:
    """Yield where each run of ones starts, from the lowest bit, and how long it is."""
    return _runs(f"{bits:b}"[::-1], "1+")


def _paths(pieces: Iterator[str]) -> Iterator[str]:
    while outline := "".join(islice(pieces, _MAX_PATH)):
        yield f'<path d="{outline}"/>'


def _legs(start: Position, route: str) -> Iterator[str]:
    """Draw each straight part of a route, through the middles of its squares."""
    y, x = start
    for at, length in _runs(route, "n+|s+|e+|w+"):
        down, right = DELTAS[route[at]]
        yield f"M{x} {y}l{right * length} {down * length}"
        y, x = y + down * length, x + right * length
