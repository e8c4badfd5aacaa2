"""How tiles look."""

from functools import lru_cache
from typing import NamedTuple

from rich.style import Style
from textual.geometry import Size as Room
from textual.strip import Strip

from puzzlequest.core.grid import Size
from puzzlequest.tui.drawing.font import lettering
from puzzlequest.tui.drawing.lines import Pixels, beside, half_blocks, line, overlaid
from puzzlequest.tui.drawing.look import ARROWS, BOLD, FAINT, GOOD, NOTICE, Look

INK = "#000000"
PLACED, TARGET = "✓★"
"""The badges of a square: its tile is home, or the coach's tile goes here."""

# A face and its shaded edge.
COLOURS = (
    ("#ff8787", "#d75f5f"),
    ("#ffd75f", "#d7af00"),
    ("#87d787", "#5faf5f"),
    ("#5fd7ff", "#00afd7"),
    ("#d7afff", "#af87d7"),
    ("#ffaf5f", "#d78700"),
    ("#00d7af", "#00af87"),
    ("#ff87d7", "#d75faf"),
    ("#d7ff87", "#afd75f"),
    ("#afd7ff", "#87afd7"),
    ("#d7af87", "#af875f"),
    ("#afd7d7", "#87afaf"),
)
_MARKED = ("#5f00d7", "#5f0087")
_TARGETED = ("#eeeeee", "#af5fff")
_ARROW_UP = ("  #  ", " ### ", "# # #", "  #  ", "  #  ")
_TALLEST = 7


class Face(NamedTuple):
    label: str
    colours: tuple[str, str]
    badge: str = ""
    is_marked: bool = False


class Gap(NamedTuple):
    way: str = ""
    """The way that a tile should slide into it, if one should."""
    badge: str = ""


def colours_of(tile: int, board: Size, look: Look) -> tuple[str, str]:
    """Colour a tile by the row of its home or, as a fringe, by that row and column together."""
    row, column = divmod(tile - 1, board.width)
    group = min(row, column) if look.fringe else row
    return COLOURS[group % len(COLOURS)]


def digits_of(board: Size) -> int:
    return len(str(board.area - 1))


def tile_room(board: Size, room: Room) -> Room:
    """Choose the largest tile, gutter included, with which the board fits; else the smallest."""
    digits = digits_of(board)
    for height in range(_TALLEST, 0, -1):
        width = max(2 * height, digits + 3)
        margin = 1 if height > 2 else 0  # large tiles can spare a line to stand clear of the bar
        if width * board.width <= room.width and height * board.height + margin <= room.height:
            return Room(width, height)
    return Room(digits + 1, 1)


@lru_cache(maxsize=256)  # a move leaves most rows as they were
def draw_row(squares: tuple[Face | Gap, ...], room: Room, look: Look) -> list[Strip]:
    """Draw squares side by side, each in a room that holds its gutter to the right and below."""
    drawn = [
        _draw_gap(each, room, look) if isinstance(each, Gap) else _draw_tile(each, room, look)
        for each in squares
    ]
    return beside(*drawn)


@lru_cache(maxsize=8192)
def _draw_tile(face: Face, room: Room, look: Look) -> list[Strip]:
    """Draw a tile in the best way that its room allows. A label's spaces widen small tiles."""
    ground, edge = _MARKED if face.is_marked else face.colours
    if face.badge == TARGET and not face.is_marked:
        ground, edge = _TARGETED
    ink = "#ffffff" if face.is_marked else INK
    style = Style(color=ink, bgcolor=ground, bold=True)
    if not look.has_pixels and room.height >= 3:
        style = style if look.colour else Style(reverse=face.is_marked)
        rows = _boxed(face.label.strip(), room, style)
    elif look.has_pixels and room.height >= 4 and 4 * len(face.label) + 2 <= room.width:
        palette = {".": ground, "#": ink, "_": edge}
        rows = half_blocks(_on_face(lettering(face.label.strip()), room), palette)
    else:
        style = style if look.colour else Style(reverse=not face.is_marked)
        rows = _labelled(face.label, room, style, edge if look.has_pixels else None)
    if face.badge and room.height <= 2:  # the face has no room, so it goes in the gutter
        badge_style = GOOD if face.badge == PLACED else NOTICE
        rows[0] = overlaid(rows[0], room.width - 1, (face.badge, badge_style))
    elif face.badge:
        rows[0] = overlaid(rows[0], room.width - 2, (face.badge, style))
    return rows


def _on_face(figures: Pixels, room: Room) -> Pixels:
    """Centre a picture on a tile. The pixels of its face are dots, and of its edge dashes."""
    width, height = room.width - 1, 2 * room.height - 1
    margin = [""] * ((height - len(figures)) // 2)
    rows = [row.center(width).replace(" ", ".") for row in (*margin, *figures, *margin)]
    return [row + " " for row in (*rows[:-1], "_" * width)]


def _labelled(label: str, room: Room, face: Style, edge: str | None) -> list[Strip]:
    """Draw a plain face with the number as text."""
    width = room.width - 1
    rows = [""] * max(1, room.height - 1)
    rows[len(rows) // 2] = label
    # Half a line of edge, so that the gutter is as thick below as beside.
    under = line(("▀" * width, Style(color=edge)) if edge else " " * width, " ")
    return [*(line((row.center(width), face), " ") for row in rows), under][: room.height]


def _boxed(label: str, room: Room, style: Style) -> list[Strip]:
    """Draw a tile as a box, for terminals without colours or without half blocks."""
    inner = room.width - 2
    rows = [""] * (room.height - 2)
    rows[(len(rows) - 1) // 2] = label
    return [
        line((f"╭{'─' * inner}╮", style)),
        *(line(("│", style), (row.center(inner), style + BOLD), ("│", style)) for row in rows),
        line((f"╰{'─' * inner}╯", style)),
    ]


@lru_cache(maxsize=64)
def _draw_gap(gap: Gap, room: Room, look: Look) -> list[Strip]:
    way, badge = gap
    if look.has_pixels and room.height >= 4:
        arrow = _ARROW_UP if way in "UL" else _ARROW_UP[::-1]
        turned = arrow if way in "UD" else ["".join(column) for column in zip(*arrow, strict=True)]
        palette = {"#": "#00af5f"}
        if badge == TARGET:
            palette["_"] = _TARGETED[1]
        rows = half_blocks(_on_face(turned if way else [""], room), palette)
    else:
        # Among thousands of small tiles, an empty gap would be hard to find.
        text, style = (ARROWS[way], GOOD) if way else ("●" if room.height == 1 else " ", FAINT)
        rows = _labelled(text, room, style, None)
    if badge == TARGET:
        rows[0] = overlaid(rows[0], room.width - (2 if room.height > 2 else 1), (badge, NOTICE))
    return rows
