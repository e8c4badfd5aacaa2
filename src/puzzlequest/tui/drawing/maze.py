"""Drawing the part of a maze that is on show: first the ground, then the marks and figures."""

import re
from collections.abc import Iterator, Set
from functools import lru_cache
from itertools import product
from math import dist
from operator import itemgetter

from textual.geometry import Offset
from textual.geometry import Size as Room
from textual.strip import Strip

from puzzlequest.core.grid import Position, Size, neighbour
from puzzlequest.core.history import Game
from puzzlequest.core.maze.model import Walk
from puzzlequest.core.maze.squares import GOAL, HAZARDS, OPEN, PLAYER, WALL
from puzzlequest.play.footprints import Footprints
from puzzlequest.tui.drawing import sprites
from puzzlequest.tui.drawing.camera import Camera
from puzzlequest.tui.drawing.lines import Pixels, margin, middle
from puzzlequest.tui.drawing.look import Look
from puzzlequest.tui.drawing.maze_scale import (
    Scale,
    fitting,
    has_thin_walls,
    scale_of,
    squares_along,
)

Dots = list[bytearray]
"""A picture in the making: a letter of the palette for each dot."""
_SMALL_FIGURE, _CLEAR_FIGURE = 3, 5  # dots across
_HAZARD = re.compile(f"[{''.join(HAZARDS)}]")
_GROUND = str.maketrans(dict.fromkeys([GOAL, PLAYER, *HAZARDS], OPEN))
_DIMMED = {WALL: sprites.DIM_WALL, OPEN: sprites.DIM_FLOOR}


class MazeView:
    """A maze as large as the room allows, or close up around the player."""

    def __init__(self, start: Walk, look: Look) -> None:
        self.look = look
        self.fog = False
        self.has_trail = True
        self.zoom = 0
        """Which of ``scales`` is in use, counting round."""
        self.scale = Scale(1, 1)
        self.camera = Camera(start.maze.size)
        self._maze, self._size, self._goal = start.maze, start.maze.size, start.maze.goal
        self._thin_walls = has_thin_walls(start.maze)
        self._footprints = Footprints(start.maze)
        self._margin = Offset()
        self._rows = self._columns = [0]
        """The row and the column of squares that each dot of the last drawing shows."""

    def scales(self, room: Room) -> list[Scale]:
        """List the ways to see the maze, the best for playing first. One shows all of it."""
        whole = fitting(self._size, self._dots_in(room), self._thin_walls)
        if not self.look.has_pixels:
            return [whole] if whole.shrink == 1 else [Scale(1, 1), whole]
        close = scale_of(_CLEAR_FIGURE if self._thin_walls else _SMALL_FIGURE, self._thin_walls)
        if whole.cell >= _SMALL_FIGURE:
            return [whole] if whole.cell >= close.cell else [whole, close]
        return [close, whole] if whole.shrink == 1 else [close, Scale(1, 1), whole]

    def has_cells(self, room: Room) -> bool:
        """Tell whether the maze is played with thin walls, and so from cell to cell."""
        scale = self.scales(room)[0]
        return scale.wall < scale.cell

    def draw(self, game: Game[Walk], room: Room, advice: str = "") -> list[Strip]:
        scales = self.scales(room)
        return self._draw(game, room, scales[self.zoom % len(scales)], advice)

    def picture(self, game: Game[Walk], room: Room) -> list[Strip]:
        return self._draw(game, room, fitting(self._size, self._dots_in(room), self._thin_walls))

    def squares_at(self, spot: Offset) -> list[Position]:
        """List the squares that a character of the last drawing shows: none, one or two."""
        x, y = spot - self._margin
        dots = [(2 * y, x), (2 * y + 1, x)] if self.look.has_pixels else [(y, x // 2)]
        rows, columns = self._rows, self._columns
        return [
            (rows[down], columns[across])
            for down, across in dots
            if 0 <= down < len(rows) and 0 <= across < len(columns)
        ]

    def known(self) -> Set[Position]:
        """Return the squares that have been in the player's sight, with or without fog."""
        return self._footprints.seen(*self._window())

    def _dots_in(self, room: Room) -> Size:
        if self.look.has_pixels:
            return Size(room.width, 2 * room.height)
        return Size(room.width // 2, room.height)

    def _window(self) -> tuple[range, range]:
        """Return the rows and the columns of squares that are on show."""
        if self.scale.shrink > 1:
            return range(self._size.height), range(self._size.width)
        rows, columns = self._rows, self._columns
        return range(rows[0], rows[-1] + 1), range(columns[0], columns[-1] + 1)

    def _draw(self, game: Game[Walk], room: Room, scale: Scale, advice: str = "") -> list[Strip]:
        if self.camera.grid != scale.dots(self._size):
            self.camera = Camera(scale.dots(self._size))
        self.scale, (row, column) = scale, game.state.position
        self.camera.aim((scale.centred(row, 1), scale.centred(column, 1)), self._dots_in(room))
        self._rows = squares_along(scale, self.camera.rows, self._size.height)
        self._columns = squares_along(scale, self.camera.columns, self._size.width)
        self._footprints.retrace(game.moves)
        known = self.known() if self.fog and not game.state.is_won else None
        dots = self._ground(game.state.position, known)
        if self.has_trail or game.state.is_won:
            self._draw_trail(dots, sprites.ROUTE if game.state.is_won else sprites.TRAIL)
        for corner, picture in self._figures(game, advice, known):
            self._stamp(dots, corner, picture)
        rows = [row.decode() for row in dots]
        if self.look.has_pixels:
            strips = [sprites.pixel_line(*rows[at : at + 2]) for at in range(0, len(rows), 2)]
        else:
            strips = list(map(sprites.text_line, rows))
        self._margin = margin(strips, room)
        return middle(strips, room)

    def _ground(self, here: Position, known: Set[Position] | None) -> Dots:
        """Return the rows of dots on show, with walls, floor and fog but nothing on them."""
        rows, columns = self._rows, self._columns
        left, shown = columns[0], set(columns)
        to_dots = itemgetter(*(column - left for column in columns))
        in_sight = () if known is None else self._footprints.sight(here)
        drawn = {}
        for row in set(rows):
            start = row * (self._size.width + 1)
            text = self._maze.text[start + left : start + columns[-1] + 1].translate(_GROUND)
            kinds = list(text if known is None else sprites.UNSEEN * len(text))
            for square in known & set(product([row], shown)) if known else ():
                kind = text[square[1] - left]
                kinds[square[1] - left] = kind if square in in_sight else _DIMMED[kind]
            drawn[row] = "".join(to_dots(kinds)).encode()
        return [bytearray(drawn[row]) for row in rows]

    def _draw_trail(self, dots: Dots, ink: str) -> None:
        """Mark each square that was walked on. In a picture, join it to such neighbours."""
        walked = set(self._footprints.trail(*self._window()))
        scale, thick, can_join = self.scale, self._line_width, self.look.has_pixels
        rows, columns, paint = self.camera.rows, self.camera.columns, ink.encode()
        for row, column in walked:
            right = can_join and (row, column + 1) in walked
            down = can_join and (row + 1, column) in walked
            for is_down, is_right in ((False, right), (down, False)):
                across = _span(scale, thick, column, is_right, columns)
                for y in _span(scale, thick, row, is_down, rows):
                    dots[y][across.start : across.stop] = paint * len(across)

    @property
    def _line_width(self) -> int:
        return max(1, self.scale.cell // 4) if self.look.has_pixels else 1

    def _figures(
        self, game: Game[Walk], advice: str, known: Set[Position] | None
    ) -> Iterator[tuple[Position, Pixels]]:
        """Yield a hint's marks and then the figures, each with the dot of its top left corner."""
        walk, size = game.state, self._line_width
        here = walk.position
        for move in advice:
            here = neighbour(here, move)
            yield self._placed(here, [sprites.HINTS[move] * size] * size)
        # A route that is complete reads best with Ash at its start.
        ash = self._maze.start if walk.is_won else walk.position
        hazards = [at for at in self._hazards(*self._window()) if known is None or at in known]
        # On a map Ash is enlarged, to be found at a glance, but never so that he covers a hazard.
        is_crowded = any(0 < dist(ash, square) < 2 for square in hazards)
        figure = sprites.CAUGHT if self._maze[ash] in HAZARDS else PLAYER
        corner, picture = self._placed(ash, self._figure(figure, enlarged=not is_crowded))
        for square in hazards:
            if square != ash:
                place, hazard = self._placed(square, self._figure(self._maze[square]))
                yield _clear_of(corner, place, len(hazard)) if is_crowded else place, hazard
        if known is None or self._goal in known:
            yield self._placed(self._goal, self._figure(GOAL, enlarged=True))
        if not (walk.is_won and len(game.moves) == 1):  # else he would cover Pikachu
            yield corner, picture

    def _hazards(self, rows: range, columns: range) -> Iterator[Position]:
        for row in rows if self.scale.shrink == 1 else ():
            start = row * (self._size.width + 1)
            for found in _HAZARD.finditer(
                self._maze.text, start + columns[0], start + columns.stop
            ):
                yield row, found.start() - start

    def _figure(self, figure: str, *, enlarged: bool = False) -> Pixels:
        if not self.look.has_pixels:
            return [figure]
        return sprites.sprite(figure, max(_SMALL_FIGURE if enlarged else 1, self.scale.cell))

    def _placed(self, square: Position, picture: Pixels) -> tuple[Position, Pixels]:
        """Return the corner that puts a picture in the middle of a square, and the picture."""
        top, left = (self.scale.centred(each, len(picture)) for each in square)
        return (top, left), picture

    def _stamp(self, dots: Dots, corner: Position, picture: Pixels) -> None:
        top, left = corner[0] - self.camera.rows.start, corner[1] - self.camera.columns.start
        for y, pixels in enumerate(picture, top):
            if 0 <= y < len(dots):
                for x, pixel in enumerate(pixels, left):
                    if pixel != sprites.CLEAR and 0 <= x < len(dots[y]):
                        dots[y][x] = ord(pixel)


@lru_cache(maxsize=4096)
def _span(scale: Scale, thick: int, square: int, is_joined: bool, shown: range) -> range:
    """Return the dots on show of a square's mark. If joined, it reaches the next."""
    first = scale.centred(square, thick)
    stop = max(first + thick, scale.centred(square + 1, thick) if is_joined else 0)
    first, stop = (max(0, min(dot, shown.stop) - shown.start) for dot in (first, stop))
    return range(first, stop)


def _clear_of(ash: Position, corner: Position, size: int) -> Position:
    """Move a figure back if it overlaps Ash, as one in the opening of a thin wall does."""
    down, right = corner[0] - ash[0], corner[1] - ash[1]
    if max(abs(down), abs(right)) >= size:
        return corner
    if abs(down) > abs(right):
        return ash[0] + (size if down > 0 else -size), corner[1]
    return corner[0], ash[1] + (size if right > 0 else -size)
