"""Reading boards off a screen, however they are laid out."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from puzzlequest.core.slide.board import Board

SIDES = (3, 4)

_MAX_LINES, _MAX_LINE = 2000, 2000  # only the end of more is read, so that none can stall us
_MAX_ROW = 400
_ESCAPE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*\x07|[@-~])")
_WORD = re.compile(r"[^\W\d_]+")
_GAP_WORDS = ("x", "xx", "o", "none", "e", "b")
_NUMBER = re.compile("[0-9]+")
_WRAPPER = re.compile(r"np\.\w+\(([0-9]+)\)")


class _Cell(NamedTuple):
    """A number, and the columns that it takes up."""

    tile: int
    start: int
    end: int


class _Row(NamedTuple):
    """A line that could be a row of a board."""

    line: int
    text: str


class Reading(NamedTuple):
    """What a screen shows."""

    boards: Sequence[Board]
    prose: Sequence[str]
    """The lines with words in them."""
    below: Sequence[str]
    """Those of them that come after the last board."""
    rest: str
    """All but the boards."""
    has_grid: bool
    """Whether there are rows of numbers, be they a board or not."""

    @property
    def board(self) -> Board | None:
        """The board in play: the last one, but not a picture of the goal if there is another."""
        unsolved = [board for board in self.boards if not board.is_solved]
        return next(reversed(unsolved or self.boards), None)

    def shows_other_than(self, board: Board) -> bool:
        """Tell whether some other position, or a spoilt board, has taken a board's place."""
        is_other = not all(each.is_solved for each in self.boards) if self.boards else self.has_grid
        return is_other and board not in self.boards


@lru_cache(maxsize=64)  # each screen is asked several questions
def read_screen(text: str) -> Reading:
    """Find the boards and the words on a screen."""
    lines = _ESCAPE.sub("", text).replace("\r", "\n").split("\n")[-_MAX_LINES:]
    lines = [line[-_MAX_LINE:] for line in lines]
    boards, used, has_grid = [], set[int](), False
    for block in _blocks(lines):
        has_grid |= sum(len(_NUMBER.findall(row.text)) for row in block) >= SIDES[0] ** 2 - 1
        at = 0
        while at < len(block):
            board, height = _board_at(block[at : at + SIDES[-1]])
            if board:
                boards.append(board)
                used.update(row.line for row in block[at : at + height])
            at += height
    worded = [(at, line.strip()) for at, line in enumerate(lines) if _WORD.search(line)]
    prose = [(at, line) for at, line in worded if at not in used]
    last = max(used, default=-1)
    below = tuple(line for at, line in prose if at > last)
    rest = "\n".join(line for at, line in enumerate(lines) if at not in used)
    return Reading(tuple(boards), tuple(line for _, line in prose), below, rest, has_grid)


def _blocks(lines: list[str]) -> Iterator[list[_Row]]:
    """Group the rows of numbers that have no words between them."""
    block: list[_Row] = []
    for at, line in enumerate(lines):
        for text in _unbracketed(line) if len(line) <= _MAX_ROW else ["words"]:
            words = _WORD.findall(text.lower())
            if len(words) > 1 or (words and words[0] not in _GAP_WORDS):
                yield block
                block = []
            elif _NUMBER.search(text):
                block.append(_Row(at, text))
    yield block


def _unbracketed(line: str) -> list[str]:
    """Split a printed list of lists into its rows, less any label. Other lines stay whole."""
    line = _WRAPPER.sub(r"\1", line)
    lists = re.findall(r"[\[(]([^\[\]()]*)[\])]", line)
    is_list = lists and all(len(_NUMBER.findall(inner)) > 1 for inner in lists)
    after = re.split(r"[\])]", line)[-1]
    return lists if is_list and not _WORD.search(after) else [line]


def _board_at(rows: Sequence[_Row]) -> tuple[Board | None, int]:
    """Read a board that starts at the first row, and say how many rows it takes."""
    texts = [row.text for row in rows]
    for side in reversed(SIDES):
        if len(texts) >= side and (board := _square(texts[:side], side)):
            return board, side
        flat = [cell.tile for cell in _cells(texts[0], _NUMBER)]
        if "," in texts[0] and (board := _checked(flat, side)):
            return board, 1
    return None, 1


def _cells(text: str, number: re.Pattern[str]) -> list[_Cell]:
    """Find the numbers in a row. One too long to be a tile counts as -1."""
    found = number.finditer(text)
    return [_Cell(int(each[0]) if len(each[0]) < 5 else -1, *each.span()) for each in found]


def _square(texts: Sequence[str], side: int) -> Board | None:
    """Read rows as a board of the given side."""
    # One-digit tiles may have nothing between them.
    for number in (_NUMBER, re.compile("[0-9]"))[: 2 if side == SIDES[0] else 1]:
        rows = [[cell.tile for cell in _cells(text, number)] for text in texts]
        lengths = sorted(map(len, rows))
        if lengths == [side - 1] + [side] * (side - 1):
            short = [len(row) for row in rows].index(side - 1)
            if (column := _gap_column(texts, short, number)) is None:
                continue
            rows[short].insert(column, 0)
        elif lengths != [side] * side:
            continue
        if board := _checked([tile for row in rows for tile in row], side):
            return board
    return None


def _checked(tiles: list[int], side: int) -> Board | None:
    """Make a board of the tiles if they are one. Some programs show the gap as 9 or 16."""
    tiles = [0 if tile == side * side else tile for tile in tiles]
    return Board(tuple(tiles), side) if sorted(tiles) == list(range(side * side)) else None


_Measure = Callable[[_Cell, _Cell], int]
_MEASURES: tuple[_Measure, ...] = (
    lambda left, right: right.end - left.end,  # right-aligned
    lambda left, right: right.start - left.start,  # left-aligned
    lambda left, right: right.start - left.end,  # joined by a separator, so not aligned at all
)


def _gap_column(texts: Sequence[str], short: int, number: re.Pattern[str]) -> int | None:
    """Find the blank in the short row: where it is wider than the full rows' even spacing."""
    columns = set()
    for version in (texts, [text.expandtabs() for text in texts]):
        rows = [[_Cell(0, 0, 0), *_cells(text, number)] for text in version]
        for measure in _MEASURES:
            spans = [[measure(*pair) for pair in pairwise(row)] for row in rows]
            own = spans.pop(short)
            lead, pitch = spans[0][:2]
            if any(full != [lead] + [pitch] * len(own) for full in spans):
                continue
            excess = [span - even for span, even in zip(own, spans[0], strict=False)]
            if min(excess) >= 0 and len(wide := [at for at, more in enumerate(excess) if more]) < 2:
                columns.add(wide[0] if wide else len(own))
    # The last column is also what a measure says when it sees nothing.
    seen = columns - {len(texts) - 1} or columns
    return seen.pop() if len(seen) == 1 else None
