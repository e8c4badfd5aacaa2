"""Files of grids: rows that together make a board, among titles, counts and sizes.

A grid goes on while the rows are as wide and hold new tiles. A lost row could leave a smaller
board behind, so a fault among grids ends the reading.
"""

import re
from collections.abc import Iterator
from itertools import islice

from puzzlequest.core.errors import InvalidBoardError
from puzzlequest.core.grid import Size
from puzzlequest.core.slide.board import MAX_SIDE, MIN_SIDE, Board
from puzzlequest.formats.board.lines import Entry, FatalError, Line, is_count, is_title, split_label
from puzzlequest.formats.board.squares import ALPHABET, HEX, Letters, RowError, read_tile, words_in
from puzzlequest.formats.board.text import TOO_LARGE, board_or_error, parse_dimensions
from puzzlequest.formats.plain import quoted

LOOKAHEAD = MAX_SIDE + 2
"""How many lines the readers see at once: a size, and a grid that is just too high."""
_SHORTEST_PACKED = 100_000  # a number of six digits is a whole board, and no tile


def read_grids(lines: Iterator[Line], gap: str) -> Iterator[Entry]:
    """Yield each board and skipped line. Raise FatalError at the first fault."""
    ahead = list(islice(lines, LOOKAHEAD))
    heights: dict[int, int] = {}  # of the first grid of each width
    while ahead:
        top = ahead[0]
        board, height = _grid(ahead, gap)
        if isinstance(board, Board):
            if height > 1 and height != heights.setdefault(board.width, height):
                reason = (
                    f"this grid has {height} rows, and one before it has {heights[board.width]}"
                )
                raise FatalError(top, f"{reason}: add the missing row, or put the size above it")
            yield Entry(top, board)
        elif size := _stated_size(top.text):
            board, height = _under_size(ahead, size, gap)
            yield Entry(ahead[1], board)
        elif is_title_or_count(ahead, gap):
            height = 1
            yield Entry(top, None)
        else:
            raise _fault(ahead, gap)
        ahead = ahead[height:] + list(islice(lines, height))


def starts_grid(lines: list[Line], gap: str) -> bool:
    """Tell whether the first line is a size, or the top one of several rows."""
    return _stated_size(lines[0].text) is not None or _count_rows(lines, gap) > 1


def is_title_or_count(lines: list[Line], gap: str) -> bool:
    """Tell whether the first line is a title or a count. A size, or a top row as 123, is not."""
    text = lines[0].text
    board, height = _grid(lines, gap)
    is_top_row = height > 1 and len(_squares(text)) > MIN_SIDE
    if isinstance(board, Board) or is_top_row or _stated_size(text):
        return False
    return is_title(text) or is_count(text)


def _grid(lines: list[Line], gap: str) -> tuple[Board | InvalidBoardError, int]:
    """Return the board that starts on the first line, or its fault, and its count of lines."""
    height = _count_rows(lines, gap)
    if height > MAX_SIDE:
        return InvalidBoardError(TOO_LARGE), height
    text = "\n".join(line.text for line in lines[:height])
    return board_or_error(split_label(text)[1], gap), height


def _count_rows(lines: list[Line], gap: str) -> int:
    """Return how many lines, from the first, are the rows of one grid, damaged rows included."""
    top = split_label(lines[0].text)[1]
    has_numbers = any(re.search("[1-9]", line.text) for line in lines[:2])
    letters = HEX if has_numbers else ALPHABET
    first = _row_tiles(top, gap, letters)
    if not first or None in first or "/" in top or _has_packed_rows(top, gap):
        return 1
    seen, width = set(first), len(first)
    for height, line in enumerate(lines[1:], 1):
        row = _row_tiles(line.text, gap, letters)
        is_title_line = None in row and is_title(line.text)
        if is_title_line or _is_packed_row(line.text) != _is_packed_row(top):
            return height
        repeats = len(seen.intersection(row))
        if len(row) == width:
            fits = repeats <= 1  # one is a typo, and more start the next board
        else:  # its gap is left blank, or it is damaged; but a lone number is a count
            fits = not repeats and 0 not in seen and (len(row) > 1 or width == MIN_SIDE)
        if not fits:
            return height
        seen.update(row)
        width = max(width, len(row))
    return len(lines)


def _has_packed_rows(text: str, gap: str) -> bool:
    """Tell whether a line's long numbers are a whole board, as in ``123 456 708``."""
    rows = [word for word in words_in(text) if len(word) > MIN_SIDE]
    return len(rows) > 1 and isinstance(board_or_error("/".join(rows), gap), Board)


def _row_tiles(text: str, gap: str, letters: Letters) -> list[int | None]:
    """Return the tiles of a row, with None for a word or a packed board."""
    tiles = (read_tile(square, gap, letters) for square in _squares(text))
    return [None if tile and tile >= _SHORTEST_PACKED else tile for tile in tiles]


def _squares(text: str) -> list[str]:
    return list(words_in(text)[0]) if _is_packed_row(text) else words_in(text)


def _is_packed_row(text: str) -> bool:
    """Tell whether a row has a character for each square, as ``406`` has."""
    words = words_in(text)
    return len(words) == 1 and len(words[0]) > MIN_SIDE


def _stated_size(text: str) -> Size | None:
    """Return what a line such as ``2 3`` or ``Size: 4x4`` states. Either side may come first."""
    words = words_in(split_label(text)[1].rstrip(": "))
    if len(words) > 3:  # as in 4 x 4
        return None
    size = parse_dimensions("x".join(words)) or parse_dimensions(" ".join(words))
    return size if size and min(size) >= MIN_SIDE and max(size) < 1000 else None


def _under_size(lines: list[Line], size: Size, gap: str) -> tuple[Board, int]:
    """Return the board under a size, and how many lines the two take."""
    below = lines[1 : 1 + max(size)]
    if not below:
        raise FatalError(lines[0], f"the size {size} has no board after it")
    board, height = _grid(below, gap)
    if not isinstance(board, Board):
        raise _fault(below, gap)
    if sorted(board.size) != sorted(size):
        reason = f"the board is {board.size}, not {size} as line {lines[0].number} states"
        raise FatalError(below[0], reason)
    return board, height + 1


def _fault(lines: list[Line], gap: str) -> FatalError:
    """Return why no board starts on the first line, at the line that is to blame."""
    top, below = lines[0], lines[1:]
    error, height = _grid(lines, gap)
    if below and height <= MAX_SIDE and isinstance(_grid(below, gap)[0], Board):
        stray = f"{quoted(top.text.strip())} is no title, size or row of the grid below it"
        return FatalError(top, f"{stray}: mend it, or put # before it")
    if height == 1:
        return FatalError(top, str(error))
    blamed = lines[min(error.row, height - 1)] if isinstance(error, RowError) else top
    where = f"in the grid from line {top.number} to {lines[height - 1].number}"
    return FatalError(blamed, f"{where}, {error}")
