"""Squares and single steps, on the specification's plain form: rows joined by newlines."""

from puzzlequest.core.grid import COMPASS, Position, Size, neighbour

WALL = "#"
OPEN = " "
GOAL = "P"
PLAYER = "A"
HAZARDS = {"Z": "Zubat", "D": "Doduo", "R": "Rattata", "W": "Weedle"}
SQUARES = WALL + OPEN + GOAL + "".join(HAZARDS)
START: Position = (1, 1)


def width_of(text: str) -> int:
    """Count the columns."""
    end = text.find("\n")
    return len(text) if end < 0 else end


def size_of(text: str) -> Size:
    """Count the columns and the rows."""
    return Size(width_of(text), text.count("\n") + 1)


def index_of(text: str, position: Position) -> int:
    """Find where a position stands in the text."""
    row, column = position
    return row * (width_of(text) + 1) + column


def position_of(text: str, index: int) -> Position:
    """Find which position an index into the text stands for."""
    return divmod(index, width_of(text) + 1)


def square_at(text: str, position: Position) -> str:
    """Return the square at a position. All that lies outside is wall."""
    row, column = position
    index = index_of(text, position)
    inside = row >= 0 and 0 <= column < width_of(text) and index < len(text)
    return text[index] if inside else WALL


def has_closed_border(text: str) -> bool:
    """Tell whether the first and last row and column are all wall."""
    width = width_of(text)
    sides = text[:: width + 1] + text[width - 1 :: width + 1]
    return not (text[:width] + text[-width:] + sides).strip(WALL)


def step(text: str, position: Position, direction: str) -> tuple[Position, str]:
    """Try a move: return where the player then is, and the square that they met."""
    target = neighbour(position, direction)
    square = square_at(text, target)
    return (position if square == WALL else target), square


def legal_directions(text: str, position: Position) -> list[str]:
    """List the directions without a wall, in the order n, s, e, w."""
    return [way for way in COMPASS if step(text, position, way)[1] != WALL]


def with_player(text: str, position: Position) -> str:
    """Return the text with the player drawn at a position."""
    index = index_of(text, position)
    return text[:index] + PLAYER + text[index + 1 :]
