"""The squares of one board, in the many ways that people spell them."""

import re
from itertools import zip_longest

from puzzlequest.core.errors import InvalidBoardError
from puzzlequest.formats.plain import quoted

_CELL_ENDS = ",;|\t\u2502"  # the last is the upright of a drawn frame
_OPENINGS = "\"'[({"  # quotes come with a spreadsheet's cells, brackets with a program's lists
_TO_COMMAS = str.maketrans(_CELL_ENDS + _OPENINGS, "," * len(_CELL_ENDS) + " " * len(_OPENINGS))
_TO_SPACES = str.maketrans(dict.fromkeys(_CELL_ENDS + _OPENINGS + "])}/", " "))
_GAP_WORDS = frozenset({"b", "e", "-1", "none", "null", "nan"})
_MAX_DIGITS = 9  # past every limit, and keeps int() away from endless numbers
SHORTEST_BOARD = 6  # characters; "1230" is more likely a number than a board
_PACKED = range(SHORTEST_BOARD, 26)  # squares

Letters = dict[str, int]
"""The tiles that letters stand for."""
NO_LETTERS: Letters = {}
HEX = {letter: tile for tile, letter in enumerate("abcdef", 10)}
ALPHABET = {letter: tile for tile, letter in enumerate("abcdefghijklmnopqrstuvwxyz", 1)}


class RowError(InvalidBoardError):
    """A fault in one row of a board."""

    def __init__(self, reason: str, row: int = 0) -> None:  # pickle passes only the reason
        super().__init__(reason)
        self.row = row  # from 0


def words_in(text: str) -> list[str]:
    """Return what stands between the separators, leaving out empty cells."""
    return text.translate(_TO_SPACES).split()


def parse_gap(text: str) -> str:
    """Return the mark that a user gives for the gap, as ``read_tile`` takes it."""
    if words_in(text) != [text] or ":" in text:
        raise InvalidBoardError(f"{quoted(text)} cannot mark the gap: give one such as 16, G or #")
    return text.lower()


def read_tile(word: str, gap: str = "", letters: Letters = NO_LETTERS) -> int | None:
    """Return the tile that a word names, 0 for the gap, or None if it is neither."""
    if word.isdecimal():
        tile = int(word) if len(word) <= _MAX_DIGITS else None
        return 0 if gap and str(tile) == gap else tile
    if (word := word.lower()) == gap:
        return 0
    if word in letters:
        return letters[word]
    if re.fullmatch(r"\d{1,9}(\.\d+)?(e\+0\d)?", word):  # spreadsheets' 7.0, NumPy's 7.0e+00
        return read_tile(str(int(float(word))), gap) if float(word).is_integer() else None
    return 0 if word in _GAP_WORDS or re.fullmatch(r"([_x*.?-])\1*", word) else None


def read_rows(text: str, gap: str = "") -> list[list[int]]:
    """Return the tiles by row, less rows of only punctuation. A flat list is one row."""
    if text.count("-") > 1:  # one dash may be the gap, but more separate the tiles
        text = re.sub(r"(?<=\w)-(?=\w)", " ", text)
    lines = [line for line in re.split(r"[/\n\r]|[\])}][\s,;]*", text) if re.search(r"\w", line)]
    if len(lines) == 1:
        lines = _rows_on_one_line(lines[0])
    rows = list(map(words_in, lines))
    if _is_packed([word for row in rows for word in row]):
        lines = [" ".join(word) for row in rows for word in row]
        rows = [line.split() for line in lines]
    letters = _letters_of([word for row in rows for word in row], gap)
    tiles = _tiles(rows, gap, letters)
    has_gap = any(0 in row for row in tiles)
    # With letters the gap must be written, or the header ",A,B,C" would be a board.
    if rows and not has_gap and letters is not ALPHABET:
        return _tiles(_with_empty_gap(lines), gap, letters)
    has_zero_at_end = len(rows) == 1 and 0 in (tiles[0][0], tiles[0][-1])  # an id, or an answer?
    if has_zero_at_end and _inner(_cells(lines[0])).count("") == 1:
        raise InvalidBoardError("there is a 0 and an empty cell, and either could be the gap")
    return tiles


def _letters_of(words: list[str], gap: str) -> Letters:
    """Return what letters mean: A is 10 beside numbers and 1 without. With no A, b is a blank."""
    if gap == "a" or ("a" not in words and "A" not in words):
        return NO_LETTERS
    return HEX if any(read_tile(word, gap) for word in words) else ALPHABET


def _tiles(rows: list[list[str]], gap: str, letters: Letters) -> list[list[int]]:
    """Return the tile that each word names. An empty word is the gap."""
    tiles: list[list[int]] = []
    for number, words in enumerate(rows):
        tiles.append([])
        for word in words:
            tile = read_tile(word or "0", gap, letters)
            if tile is None:
                advice = "give numbers, with 0, _ or the mark of --gap for the gap"
                if "\N{REPLACEMENT CHARACTER}" in word:
                    advice = "save the file in UTF-8"
                raise RowError(f"{quoted(word)} is no tile: {advice}", number)
            tiles[-1].append(tile)
    return tiles


def _rows_on_one_line(line: str) -> list[str]:
    """Split ``1 2 3; 4 5 0`` into its rows, but leave ``1;2;3;0`` whole."""
    parts = re.split("[;|]", line)
    widths = {len(words_in(part)) for part in parts} if len(parts) > 1 else {0}
    return parts if len(widths) == 1 and min(widths) > 1 else [line]


def _is_packed(words: list[str]) -> bool:
    """Tell whether each character is a square, as in ``123405678`` or ``ABC D_E FGH``."""
    if not words or len(words[0]) < 3 or len(set(map(len, words))) > 1:
        return False
    packed = "".join(words).lower()
    has_tile_one = any(read_tile(word) == 1 for word in words)  # as in 001 002 ...
    has_first_tiles = "1" in packed or set("abcde") <= set(packed)
    return len(packed) in _PACKED and has_first_tiles and not has_tile_one


def _with_empty_gap(lines: list[str]) -> list[list[str]]:
    """Return the words of a board whose gap has no mark, with "" where nothing is written."""
    rows = [_cells(line) for line in lines]
    if not any("" in row for row in rows):
        return _in_columns(lines) or rows
    if len(rows) > 1:  # a column that is empty from top to bottom is a margin
        columns = [column for column in zip_longest(*rows) if any(column)]
        return [[cell for cell in row if cell is not None] for row in zip(*columns, strict=True)]
    [row] = rows
    inner = _inner(row)
    if "" in inner:
        return [inner]
    if not row[0] and not row[-1]:
        raise InvalidBoardError("the cells at both ends are empty: write 0 for the gap")
    return [[*inner, ""] if row[0] else ["", *inner]]


def _in_columns(lines: list[str]) -> list[list[str]]:
    """Return the rows, with "" for a gap of spaces, or [] unless the numbers line up."""
    words = (re.finditer(r"\S+", line.translate(_TO_SPACES)) for line in lines)
    rows = [{word.end(): word[0] for word in row} for row in words]
    ends = sorted({end for row in rows for end in row})
    # A row that is merely short may have lost its indent, so that the gap could be anywhere.
    if max(map(len, rows)) < len(ends) or min(map(len, lines)) < ends[-1]:
        return []
    return [[row.get(end, "") for end in ends] for row in rows]


def _cells(line: str) -> list[str]:
    return [word for cell in line.translate(_TO_COMMAS).split(",") for word in cell.split() or [""]]


def _inner(cells: list[str]) -> list[str]:
    """Return the cells without the empty ones at either end."""
    return ",".join(cells).strip(",").split(",")
