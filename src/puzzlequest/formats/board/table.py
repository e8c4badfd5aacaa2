"""Files with a board on each line, alone or among other columns.

The board is in the columns that the user names, or that a header numbers, or else in the one
place where the first two boards both stand.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, combinations, count, groupby, product
from math import isqrt
from typing import NamedTuple

from puzzlequest.core.errors import InvalidBoardError
from puzzlequest.core.slide.board import MAX_SIDE, Board
from puzzlequest.formats.board.goals import names_goal
from puzzlequest.formats.board.lines import (
    Entry,
    FatalError,
    Line,
    is_count,
    is_title,
    json_values,
    split_label,
)
from puzzlequest.formats.board.squares import SHORTEST_BOARD, read_tile, words_in
from puzzlequest.formats.board.text import board_or_error
from puzzlequest.formats.plain import quoted

_DELIMITERS = "\t;|, "  # a line may have several: one between columns, another between tiles
_BoardColumns = tuple[slice, ...]
"""The cells that hold a line's board, or its board and goal."""


class _Layout(NamedTuple):
    delimiter: str
    places: _BoardColumns


_WHOLE_LINE = _Layout("", ())


def parse_columns(text: str) -> slice:
    """Read ``2`` or ``2-10``, which count from 1."""
    match = re.fullmatch(r"([1-9]\d{0,5})(?:-([1-9]\d{0,5}))?", text.strip())
    if not match or int(match[2] or match[1]) < int(match[1]):
        raise InvalidBoardError(f"{quoted(text)} is no column: give one such as 2, or 2-10")
    return slice(int(match[1]) - 1, int(match[2] or match[1]))


def is_numbered_header(lines: list[Line]) -> bool:
    """Tell whether the first line is a header such as ``,0,1,2 ... 8`` over a column of ids."""
    texts = [line.text.replace('"', "") for line in lines[:2]]
    if len(texts) < 2 or texts[0][0].isdecimal() or not texts[1][0].isdecimal():
        return False
    numbers = [read_tile(name) for name in re.split("[,;\t]", texts[0]) if name.isdecimal()]
    count_up = list(range(len(numbers) + 1))
    return _fills_square(len(numbers)) and numbers in (count_up[:-1], count_up[1:])


def delimiter_of(line: Line, gap: str) -> str | None:
    """Return the first delimiter whose cells hold a board, alone or among others, or None."""
    used = (delimiter for delimiter in _DELIMITERS if delimiter in line.text)
    return next((each for each in used if _candidates(_cells(line.text, each), gap)), None)


def read_table(
    header: Line | None, sample: list[Line], rest: Iterator[Line], gap: str, columns: slice | None
) -> Iterator[Entry]:
    """Yield what each line holds. Raise FatalError if the first lines leave columns in doubt."""
    layout = _named_layout(columns, sample, gap) if columns else _layout(header, sample, gap)
    takes_titles = header is not None and layout == _WHOLE_LINE
    for line in chain(sample, rest):
        entry = _read(line, layout, gap)
        if not isinstance(entry.value, Board):
            is_title_line = takes_titles and (is_title(line.text) or is_count(line.text))
            if is_title_line or names_goal(line.text):
                entry = Entry(line, None)
        yield entry


def _read(line: Line, layout: _Layout, gap: str) -> Entry:
    """Return the boards in the layout's places, or the first fault."""
    if layout == _WHOLE_LINE:
        return Entry(line, board_or_error(split_label(line.text)[1], gap))
    cells = _cells(line.text, layout.delimiter)
    boards = []
    for place in layout.places:
        board = _board_in(cells, place, gap)
        if not isinstance(board, Board):
            return Entry(line, InvalidBoardError(f"in --columns {_written(place)}, {board}"))
        boards.append(board)
    return Entry(line, *boards)


def _fits(line: Line, layout: _Layout, gap: str) -> bool:
    return isinstance(_read(line, layout, gap).value, Board)


def _named_layout(columns: slice, sample: list[Line], gap: str) -> _Layout:
    """Return the user's columns, with the delimiter that leaves a board in them."""
    for line, delimiter in product(sample, _DELIMITERS):
        if _fits(line, layout := _Layout(delimiter, (columns,)), gap):
            return layout
    raise FatalError(sample[0], f"no line has a board in --columns {_written(columns)}")


def _layout(header: Line | None, sample: list[Line], gap: str) -> _Layout:
    """Return the columns that the header numbers, or else where the first lines have a board."""
    for delimiter in _DELIMITERS:
        if header and (places := _numbered_columns(header, delimiter)):
            return _Layout(delimiter, places)
    for at, line in enumerate(sample):
        if any(_is_whole_board(each, gap) for each in sample[at : at + 2]):
            return _WHOLE_LINE  # the other line's extra number is a typo, and no column
        if used := delimiter_of(line, gap):
            return _common_layout(sample, used, gap)
    reason = f"{_read(sample[0], _WHOLE_LINE, gap).value}. If it is a title, put # before it"
    if re.match(r'\s*{\s*".*":', sample[0].text):
        reason = "this object does not hold one board. If it holds many, save them as a JSON list"
    raise FatalError(sample[0], f"{reason}; if a board is among other columns, give --columns")


def _numbered_columns(header: Line, delimiter: str) -> _BoardColumns:
    """Return the runs of 9, 16 or more names that differ only in their numbers, as t1, t2 do."""
    places, start = list[slice](), 0
    names = _cells(header.text, delimiter)
    for stem, run in groupby(names, lambda name: re.sub(r"\d+", "0", name.strip())):
        numbers = [list(map(int, re.findall(r"\d{1,9}", name))) for name in run]
        if "0" in stem and _fills_square(len(numbers)):
            if numbers != sorted(numbers):
                raise FatalError(header, "the tiles' columns are out of order: sort them by rows")
            places.append(slice(start, start + len(numbers)))
        start += len(numbers)
    return tuple(places) if len(places) <= 2 else ()


def _is_whole_board(line: Line, gap: str) -> bool:
    # In 0,1,2,3,4,5,6,7,8, the 0 could be an id, and the empty last cell the gap.
    could_be_id = re.fullmatch(r"0([,;\t]).*\1", line.text) and delimiter_of(line, gap)
    return not could_be_id and _fits(line, _WHOLE_LINE, gap)


def _common_layout(sample: list[Line], delimiter: str, gap: str) -> _Layout:
    """Return where the first two boards both stand. In a tie, every line must have one there."""
    found = filter(None, (_candidates(_cells(line.text, delimiter), gap) for line in sample))
    first = next(found)
    second = next(found, first)
    layouts = [_Layout(delimiter, places) for places in first if places in second]
    if len(layouts) > 1:
        layouts = [each for each in layouts if all(_fits(line, each, gap) for line in sample)]
    if len(layouts) == 1:
        return layouts[0]
    options = sorted({f"--columns {_written(places[0])}" for places in first + second})
    advice = " or ".join(options[:3])
    raise FatalError(sample[0], f"the board could be in more than one place: give {advice}")


def _candidates(cells: list[str], gap: str) -> list[_BoardColumns]:
    """Return each set of columns that could be the board, or [] if others hold a damaged one."""
    read = {at: board_or_error(cell, gap) for at, cell in enumerate(cells[:MAX_SIDE])}
    boards = {at: board for at, board in read.items() if isinstance(board, Board)}
    if len(boards) not in (1, 2):
        return _tile_runs(cells, gap)
    column = min(boards)
    others = [cell for at, cell in enumerate(cells) if at not in boards]
    own, area = words_in(cells[column]), len(boards[column].tiles)
    without_solutions = (cell for cell in others if words_in(cell)[: len(own)] != own)
    if any(_could_hold_board(cell, area, gap) for cell in without_solutions):
        return []
    lists = [cell for cell in others if len(words_in(cell)) > 1]  # a lone number is an id
    if len(boards) == 1 and _could_be_tiles(lists, area, gap):
        return []
    return [tuple(slice(at, at + 1) for at in boards)]


def _could_hold_board(cell: str, area: int, gap: str) -> bool:
    """Tell whether a cell has nearly all the squares of a board, packed in a word or apart."""
    digits = set("0123456789abcdefghijklmno"[:area])
    words = (word for word in words_in(cell) if SHORTEST_BOARD <= len(word) <= area + 2)
    if any(len(digits - set(word)) <= 2 and "." not in word for word in words):
        return True
    missing = set(range(area)).difference(_numbers_in([cell], gap))
    return len(missing) <= 1 and 0 not in missing  # the tiles to slide have no gap


def _tile_runs(cells: list[str], gap: str) -> list[_BoardColumns]:
    """Return each run of one-tile cells that is a board, or each pair if there are two boards."""
    area = _largest_area(cells, gap)
    if not _fills_square(area) and not any(cell.endswith("/") for cell in cells):
        return []
    # A long line is searched only at its start, and where a second board would start.
    starts = sorted({*range(MAX_SIDE), *range(area, area + MAX_SIDE)})
    runs = [slice(at, at + area) for at in starts if at + area <= len(cells)]
    runs = [run for run in runs if isinstance(_board_in(cells, run, gap), Board)]
    numbers = len(_numbers_in(cells, gap))
    if numbers >= 3 * (area - 1):
        return []
    if numbers >= 2 * (area - 1):
        return [(one, other) for one, other in combinations(runs, 2) if one.stop <= other.start]
    beside = ((run, cells[: run.start] + cells[run.stop :]) for run in runs)
    return [(run,) for run, others in beside if not _could_be_tiles(others, area, gap)]


def _could_be_tiles(cells: list[str], area: int, gap: str) -> bool:
    """Tell whether the cells beside a board could be more of it, or a damaged second board."""
    numbers = _numbers_in(cells, gap)
    could_be_more = any(area <= number < area + len(numbers) for number in numbers)
    return could_be_more or area - 1 <= len(numbers) <= area + 3  # with an id and an answer


def _largest_area(cells: list[str], gap: str) -> int:
    """Return how many squares a board in the cells could have: 9 if they hold 1 to 8, but no 9."""
    numbers = set(_numbers_in(cells, gap))
    return next(number for number in count(1) if number not in numbers)


def _numbers_in(cells: list[str], gap: str) -> list[int]:
    tiles = (read_tile(word, gap) for word in words_in(" ".join(cells)))
    return [tile for tile in tiles if tile is not None]


def _cells(text: str, delimiter: str) -> list[str]:
    """Split a line. JSON gives its values whatever the delimiter, or none if it is damaged."""
    import csv  # here, so that a plain list starts without it

    if text.lstrip().startswith(("{", "[")):
        with suppress(ValueError, RecursionError):
            return json_values(text.removesuffix(","))
        if text.lstrip().startswith(('{"', '["', '[{"')):
            return []
    if delimiter == " ":
        return re.findall(r"[^\s/]+(?: ?/)?", text)  # the end of a row stays with its last tile
    with suppress(csv.Error):
        return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    return [text]


def _board_in(cells: list[str], place: slice, gap: str) -> Board | InvalidBoardError:
    length = place.stop - place.start
    if place.stop > len(cells):
        cause = "has too few columns" if cells else "is not valid JSON"
        return InvalidBoardError(f"there is no board: the line {cause}")
    if _fills_square(length) and isqrt(_largest_area(cells, gap)) > isqrt(length):
        return InvalidBoardError("there is only a part of the line's board")
    return board_or_error(" ".join(cell if cell.strip() else "_" for cell in cells[place]), gap)


def _fills_square(squares: int) -> bool:
    """Tell whether so many squares make a 3x3 board, or a larger square one."""
    return squares >= 9 and isqrt(squares) ** 2 == squares


def _written(place: slice) -> str:
    first, last = place.start + 1, place.stop
    return str(first) if first == last else f"{first}-{last}"
