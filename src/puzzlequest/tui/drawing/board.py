"""Drawing the part of a board that is on show."""

from textual.geometry import Offset
from textual.geometry import Size as Room
from textual.strip import Strip

from puzzlequest.core.grid import Position, Size, opposite
from puzzlequest.core.history import Game
from puzzlequest.core.slide.board import Board
from puzzlequest.solvers.slide.coach import Step
from puzzlequest.tui.drawing import tiles
from puzzlequest.tui.drawing.camera import Camera
from puzzlequest.tui.drawing.lines import margin, middle
from puzzlequest.tui.drawing.look import Look


class BoardView:
    """A board whose tiles shrink to fit, and then scroll to keep the gap in sight."""

    def __init__(self, start: Board, look: Look) -> None:
        self.look = look
        self.camera = Camera(start.size)
        self._tile = Room(1, 1)
        self._corner = Offset(0, 0)

    def draw(
        self, game: Game[Board], room: Room, advice: str = "", step: Step | None = None
    ) -> list[Strip]:
        """Fill the room with the tiles around the gap, and mark what is advised."""
        board, camera = game.state, self.camera
        cell = self._tile = tiles.tile_room(board.size, room)
        camera.aim(board.gap, Size(room.width // cell.width, room.height // cell.height))
        digits = tiles.digits_of(board.size)
        hinted = board.tiles_slid(advice[0])[0] if advice else 0
        marked, target = (step.tile, step.target) if step else (hinted, None)

        def square(row: int, column: int) -> tiles.Face | tiles.Gap:
            place = row * board.width + column
            tile = board.tiles[place]
            badge = tiles.PLACED if tile == place + 1 else ""
            if (row, column) == target:
                badge = tiles.TARGET
            if not tile:
                return tiles.Gap(opposite(advice[:1]), badge)
            colours = tiles.colours_of(tile, camera.grid, self.look)
            return tiles.Face(str(tile).rjust(digits), colours, badge, tile == marked)

        strips = []
        for row in camera.rows:
            squares = tuple(square(row, column) for column in camera.columns)
            strips += tiles.draw_row(squares, cell, self.look)
        self._corner = margin(strips, room)
        return middle(strips, room)

    def square_at(self, spot: Offset) -> Position | None:
        """Return the square that was last drawn at a spot of the room."""
        x, y = spot - self._corner
        row = self.camera.rows.start + y // self._tile.height
        column = self.camera.columns.start + x // self._tile.width
        return (row, column) if row in self.camera.rows and column in self.camera.columns else None
