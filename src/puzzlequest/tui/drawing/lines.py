"""Building and arranging lines of the screen. Text is never read as markup."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain, groupby
from textwrap import wrap

from rich.cells import chop_cells
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Offset, Size
from textual.strip import Strip

from puzzlequest.tui.drawing.look import PLAIN

Part = str | tuple[str, Style]
"""A piece of text, plain or with a style."""
Pixels = Sequence[str]
"""A picture: a string a row, and a letter of some palette a pixel."""
_GROUND = ". ?_"  # a tile's face, and a maze's floor in light, fog and memory


@lru_cache(maxsize=1024)
def line(*parts: Part) -> Strip:
    return Strip([Segment(p, PLAIN) if isinstance(p, str) else Segment(*p) for p in parts])


def wrapped(text: str, width: int, style: Style = PLAIN) -> list[Strip]:
    width = max(2, width)
    rows = wrap(text, width, break_on_hyphens=False)
    rows = [row.replace("\N{NO-BREAK SPACE}", " ") for row in rows]
    return [line((piece, style)) for row in rows for piece in chop_cells(row, width)]


def centred(strips: Sequence[Strip], width: int) -> list[Strip]:
    """Centre each line by itself."""
    return [strip.crop(0, width).text_align(width, "center") for strip in strips]


def middle(strips: Sequence[Strip], room: Size) -> list[Strip]:
    """Fill the room with a block of lines in its middle. An odd spare line goes above them."""
    block = [strip.crop(0, room.width) for strip in strips[: room.height]]
    if (room.height - len(block)) % 2:
        block.insert(0, line())
    return list(Strip.align(block, PLAIN, room.width, room.height, "center", "middle"))


def margin(picture: Sequence[Strip], room: Size) -> Offset:
    """Return where ``middle`` puts the top left corner of a picture that fits."""
    spare = room - (picture[0].cell_length, len(picture))
    return Offset(spare.width // 2, (spare.height + 1) // 2)


def beside(*columns: Sequence[Strip]) -> list[Strip]:
    """Put columns of lines side by side. ``Strip.join`` would take twice as long."""
    width = sum(column[0].cell_length for column in columns)
    return [Strip(chain(*parts), width) for parts in zip(*columns, strict=True)]


def overlaid(strip: Strip, x: int, part: Part) -> Strip:
    """Write a character over one of a line."""
    return Strip.join([strip.crop(0, x), line(part), strip.crop(x + 1)])


def half_blocks(pixels: Pixels, palette: Mapping[str, str]) -> list[Strip]:
    """Draw two pixels to a character. Letters that the palette lacks are clear."""
    rows = [*pixels, "~" * len(pixels[0])]
    strips = []
    for upper, lower in zip(rows[::2], rows[1::2], strict=False):
        runs = groupby(zip(upper, lower, strict=True))
        parts = [
            _run(palette.get(above), palette.get(below), above in _GROUND, len(list(run)))
            for (above, below), run in runs
        ]
        strips.append(Strip(parts, len(upper)))
    return strips


@lru_cache(maxsize=4096)
def _run(top: str | None, bottom: str | None, is_ground: bool, length: int) -> Segment:
    """Draw like pairs of pixels. Ground is left blank, so that a copy as text shows the figure."""
    if top == bottom and top:  # both colours, so that no seam shows between glyphs
        return Segment((" " if is_ground else "█") * length, Style(color=top, bgcolor=top))
    if top is None or (is_ground and bottom):
        return Segment(("▄" if bottom else " ") * length, Style(color=bottom, bgcolor=top))
    return Segment("▀" * length, Style(color=top, bgcolor=bottom))
