"""The boards of a file, one at a time, by the rules in docs/solving.md."""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from io import BufferedReader, RawIOBase, TextIOWrapper
from itertools import chain, islice
from typing import cast

from puzzlequest.core.errors import InvalidBoardError, PuzzleError
from puzzlequest.core.slide.board import Board
from puzzlequest.core.slide.goals import Goal
from puzzlequest.formats import files
from puzzlequest.formats.board.goals import without_goals
from puzzlequest.formats.board.grids import LOOKAHEAD, is_title_or_count, read_grids, starts_grid
from puzzlequest.formats.board.lines import Entry, FatalError, Line, content_lines
from puzzlequest.formats.board.table import delimiter_of, is_numbered_header, read_table

MAX_BYTES = 64_000_000

Numbered = tuple[int, Board | InvalidBoardError]
"""A board, or why there is none, after the number of its first line."""


def read_board_file(
    name: str, goal: Goal | None, gap: str, columns: slice | None, on_skip: Callable[[Line], None]
) -> Iterator[Numbered]:
    """Yield each board or bad line of a file. Raise InvalidBoardError if it has neither."""
    found = None
    for found in read_boards(_texts(name), goal, gap, columns, on_skip):
        yield found
    if found is None:
        raise InvalidBoardError(
            f"{files.display_name(name)}: there are no boards in it: write one such as "
            '"1 2 3/4 5 6/7 0 8" on each line, or a row on each line. '
            "If the gap is a letter or #, name it with --gap"
        )


def read_boards(
    texts: Iterable[str],
    goal: Goal | None,
    gap: str,
    columns: slice | None,
    on_skip: Callable[[Line], None],
) -> Iterator[Numbered]:
    """Yield each board or bad line, and pass comments and titles to ``on_skip``.

    A fault that ends the reading comes last, in place of the board just before it.
    """
    lines = content_lines(texts, gap, on_skip)
    # A board waits for what follows, which may turn out to be its goal or its damaged last row.
    waiting: list[Numbered] = []
    try:
        for line, value, _ in without_goals(_entries(lines, gap, columns), goal):
            if value is None:
                on_skip(line)
            else:
                yield from waiting
                waiting = [(line.number, value)]
    except FatalError as error:
        waiting = [each for each in waiting if not isinstance(each[1], Board)]
        waiting.append((error.line.number, error))
    yield from waiting


def _entries(lines: Iterator[Line], gap: str, columns: slice | None) -> Iterator[Entry]:
    """Yield each leading title, and then each grid, or each row of a table."""
    ahead, header = list(islice(lines, LOOKAHEAD)), None
    while ahead and _is_heading(ahead, gap):
        header = ahead.pop(0)
        yield Entry(header, None)
        ahead += islice(lines, 1)
    if not ahead:
        return
    if columns is None and starts_grid(ahead, gap):
        yield from read_grids(chain(ahead, lines), gap)
    else:
        yield from read_table(header, ahead, lines, gap, columns)


def _is_heading(lines: list[Line], gap: str) -> bool:
    """Tell whether the first line, above any board, is a title, a count or a header."""
    is_title = is_title_or_count(lines, gap) and not delimiter_of(lines[0], gap)
    return is_title or is_numbered_header(lines)


def _texts(name: str) -> Iterator[str]:
    """Yield the lines of a file in UTF-8, UTF-16 or UTF-32, without holding all of it."""
    with files.open_bytes(name) as file, BufferedReader(cast(RawIOBase, file)) as data:
        if name != files.STDIN:
            files.check_length(name, os.path.getsize(name), MAX_BYTES)
        text = TextIOWrapper(data, json.detect_encoding(data.peek()), "replace", newline="")
        length, before = 0, ""
        while line := text.readline(MAX_BYTES + 1):
            length += len(line)
            files.check_length(name, length, MAX_BYTES)
            if "\0" in line:
                raise PuzzleError(f"{files.display_name(name)}: {files.BINARY}")
            if not (before.endswith("\r") and line == "\r\n"):  # that is CRLF, converted twice
                yield line.rstrip("\r\n\x1a")  # the last is how DOS ends a file
            before = line
