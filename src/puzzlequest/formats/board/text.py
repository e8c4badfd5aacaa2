"""Boards and their sizes as people type them."""

import re
from math import isqrt

from puzzlequest.core.errors import InvalidBoardError
from puzzlequest.core.grid import Size
from puzzlequest.core.slide.board import MAX_SIDE, MIN_SIDE, Board, check_size
from puzzlequest.core.slide.goals import name_of
from puzzlequest.formats.board.squares import RowError, parse_gap, read_rows
from puzzlequest.formats.plain import counted, quoted

# Nine digits are past every limit, and keep int() away from endless numbers.
_NUMBER = r"\d{1,9}"
MAX_LENGTH = 200_000  # four times what 100x100 needs
TOO_LARGE = f"too large: a board is at most {MAX_SIDE}x{MAX_SIDE}"
_WIDTH_BY_HEIGHT = rf"({_NUMBER})\s*[xX\N{{MULTIPLICATION SIGN}}]\s*({_NUMBER})"


def parse_dimensions(text: str) -> Size | None:
    """Read ``WxH``, or return None if the text has another form."""
    match = re.fullmatch(_WIDTH_BY_HEIGHT, text.strip())
    return Size(int(match[1]), int(match[2])) if match else None


def parse_size(text: str) -> Size:
    """Read the size of a board: a number of tiles, or ``WxH``."""
    text = text.strip()
    if re.fullmatch(_NUMBER, text):
        return _square_size(int(text))
    if size := parse_dimensions(text):
        return check_size(size)
    if re.fullmatch(_NUMBER, joined := "".join(text.split())):
        raise InvalidBoardError(f"{quoted(text)} has a space in it: did you mean {joined}?")
    raise InvalidBoardError(
        f"{quoted(text)} is no size: give a number of tiles (8, 15, 24 ...) or columns x rows (4x3)"
    )


def _square_size(tiles: int) -> Size:
    side = isqrt(tiles + 1)
    if side * side == tiles + 1 and side > MIN_SIDE:
        return check_size(Size(side, side))
    raise InvalidBoardError(
        f"a size counts tiles, so {tiles} will not do: for 3x3 give 8, for 4x4 give 15, "
        "or give columns x rows (4x3)"
    )


def parse_board(text: str, *, gap: str | int | None = None) -> Board:
    """Read a board: ``1 2 3/4 5 6/7 0 8``, a flat list that fills a square, or ``3x3:1,2,...``.

    Commas may separate the tiles, and lines or brackets the rows. The gap may be ``_``, ``x``, an
    empty cell or the mark given as ``gap``. The tiles may be the letters from A, and may be
    packed, as in ``123456708``. Raises InvalidBoardError.
    """
    if not isinstance(text, str):
        raise TypeError("give text: Board(tiles, width) takes a flat list of numbers")
    if len(text) > MAX_LENGTH:
        raise InvalidBoardError(f"{TOO_LARGE}, written in at most {MAX_LENGTH:,} characters")
    head, colon, body = text.rpartition(":")
    sides = head.replace('"', " ")
    size = (parse_dimensions(sides) or parse_dimensions(f"{sides}x{sides}")) if colon else None
    if colon and size is None:
        raise InvalidBoardError(f"{quoted(head)} before the colon is no size such as 3x3")
    if "/" in body and _mixes_separators(body):
        raise InvalidBoardError("spaces separate some of the tiles, and not others")
    rows = read_rows(body, "" if gap is None else parse_gap(str(gap)))
    tiles = tuple(tile for row in rows for tile in row)
    if len(tiles) > MAX_SIDE**2:
        raise InvalidBoardError(TOO_LARGE)
    width = _width(rows, size)
    if size is not None and len(tiles) != check_size(size).area:
        raise InvalidBoardError(f"a {size} board has {size.area} squares, not {len(tiles)}")
    return Board(tiles, width)


def _mixes_separators(text: str) -> bool:
    """Tell whether a text has both ``1 2`` and ``1,2``, with a comma, semicolon or tab."""
    marks = [mark for mark in "\t,;" if mark in text]
    return any(re.search(rf"\d{mark}\d", text) and re.search(r"\d \d", text) for mark in marks)


def board_or_error(text: str, gap: str = "") -> Board | InvalidBoardError:
    """Return the board in a text, or why there is none."""
    try:
        return parse_board(text, gap=gap or None)
    except InvalidBoardError as error:
        return error


def _width(rows: list[list[int]], size: Size | None) -> int:
    if not rows:
        raise InvalidBoardError('the board is empty: write one such as "1 2 3/4 5 6/7 0 8"')
    first = len(rows[0])
    if len(rows) > 1:
        width = size.width if size else first
        for number, row in enumerate(rows, 1):
            if len(row) != width:
                reason = f"row {number} has {counted(len(row), 'square')}, where a row has {width}"
                raise RowError(reason, number - 1)
        return width
    if size is None and first == 1:
        raise InvalidBoardError("one number is no board: put spaces between the tiles")
    if size is None and isqrt(first) ** 2 != first:
        raise InvalidBoardError(
            f"{first} numbers do not fill a square: put / between the rows, and 0 for the gap"
        )
    return size.width if size else isqrt(first)


def format_generated(board: Board) -> str:
    """Write a board so that, at the top of a file, it is not taken for the file's goal.

    A named goal of nine squares or more gets its size before it, as in ``3x3:0 1 2/...``.
    """
    is_marked = len(board.tiles) >= 9 and name_of(board)
    return f"{board.size}:{board}" if is_marked else str(board)


def format_board(board: Board) -> str:
    """Lay a board out in right-aligned columns, with the gap blank."""
    digits = len(str(len(board.tiles) - 1))
    return "\n".join(" ".join(f"{tile or '':>{digits}}" for tile in row) for row in board.rows)
