"""CSV files as spreadsheets save them, read so that one cell can change and no other byte."""

import csv
import io
import re
import unicodedata
from bisect import bisect_left
from codecs import BOM_UTF8
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from puzzlequest.core.errors import PuzzleError
from puzzlequest.formats.files import display_name
from puzzlequest.grading.code_pages import NOT_UTF_8, WINDOWS, encoding_of

MAX_SHEET, MAX_ROWS = 20_000_000, 10_000
FIRST_ROWS = 20
"""The rows among which the headings are looked for."""
UNKNOWN_CODE_PAGE = "ascii"
_AS_WESTERN = dict(enumerate(bytes(range(0x80, 0x100)).decode(WINDOWS, "replace"), 0xDC80))


class Row(NamedTuple):
    line: int
    cells: list[str]
    text: str
    """As in the file, with its line end."""

    def cell(self, column: int | None) -> str:
        return "" if column is None or column >= len(self.cells) else self.cells[column].strip()


@dataclass(frozen=True)
class Sheet:
    """A table, with all that it takes to save it as it was."""

    name: str
    """For messages."""
    rows: list[Row]
    delimiter: str
    encoding: str

    def with_column(self, column: int, values: Mapping[int, str]) -> bytes:
        """Return the file with new values in a column, given by the line of each row."""
        texts = (
            self._changed(row, column, values[row.line]) if row.line in values else row.text
            for row in self.rows
        )
        return "".join(texts).encode(self.encoding, "surrogateescape")

    def _changed(self, row: Row, column: int, value: str) -> str:
        """Return a row with one new cell. Writing it anew would change the quotes of others."""
        text = row.text.rstrip("\r\n")
        line_end = row.text[len(text) :]
        text += self.delimiter * (column + 1 - max(len(row.cells), 1))
        start, end = self._start(text, column), self._start(text, column + 1) - 1
        is_quoted = text[start:end].startswith('"') or self.delimiter in value
        return text[:start] + (f'"{value}"' if is_quoted else value) + text[end:] + line_end

    def _start(self, text: str, column: int) -> int:
        """Return the index in a row's text at which a cell starts.

        csv tells no positions, so search for the shortest start of the text that reaches the cell.
        """

        def last_column(length: int) -> int:
            reader = csv.reader([text[:length]], delimiter=self.delimiter, skipinitialspace=True)
            return max(len(next(reader)) - 1, 0)

        return bisect_left(range(len(text) + 1), column, key=last_column)


def read_sheet(name: str, *, any_code_page: bool = False) -> Sheet:
    """Return a table with commas, semicolons or tabs. Raises PuzzleError if the file is none.

    With ``any_code_page``, a byte that cannot be read with certainty stays as a lone surrogate.
    """
    shown = display_name(name)
    with open(name, "rb") as file:
        data = file.read(MAX_SHEET + 1)
    if len(data) > MAX_SHEET:
        raise PuzzleError(f"{shown}: too large: the limit is {MAX_SHEET:,} bytes")
    encoding = encoding_of(data)
    if not encoding and any_code_page and not data.startswith(BOM_UTF8):
        encoding = UNKNOWN_CODE_PAGE
    if not encoding or "\0" in (text := data.decode(encoding, "surrogateescape")):
        raise PuzzleError(f"{shown} {NOT_UTF_8}")
    csv.field_size_limit(MAX_SHEET)  # Moodle's worksheet may hold whole essays
    delimiter = max(",;\t", key=lambda delimiter: _regularity(text, delimiter))
    rows = list(_rows(shown, text, delimiter))
    if sum(any(row.cells) for row in rows) > MAX_ROWS:
        raise PuzzleError(f"{shown}: too long: the limit is {MAX_ROWS:,} rows")
    return Sheet(shown, rows, delimiter, encoding)


def _rows(name: str, text: str, delimiter: str) -> Iterator[Row]:
    lines, start = io.StringIO(text, newline="").readlines(), 0
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            yield Row(start + 1, cells, "".join(lines[start : reader.line_num]))
            start = reader.line_num
    except csv.Error:
        raise PuzzleError(f"{name}, line {start + 1}: a quotation mark is out of place") from None


def _regularity(text: str, delimiter: str) -> tuple[int, int]:
    """Return how many of the first rows a delimiter splits, and into how many cells."""
    widths = []
    with suppress(PuzzleError):
        for row in islice(_rows("", text, delimiter), FIRST_ROWS):
            widths += [len(row.cells)] if len(row.cells) > 1 else []
    return len(widths), sum(widths)


def number_in(cell: str) -> float | None:
    """Return the number in a cell, which may have a decimal comma, or None if it holds none."""
    cell = unicodedata.normalize("NFKC", cell)
    if re.fullmatch(r"\d{1,3}(,\d{3})+\.\d+", cell):
        cell = cell.replace(",", "")
    is_number = re.fullmatch(r"[+-]?(\d{1,9}([.,]\d*)?|[.,]\d+)(E[+-]0\d)?", cell)
    may_be_thousands = re.fullmatch(r"[1-9]\d*,\d{3}", cell)
    return float(cell.replace(",", ".")) if is_number and not may_be_thousands else None


def comparable(text: str) -> str:
    """Return an id or a name without what a spreadsheet may change: case, spaces, zeros."""
    # An unread byte is tried as a Western letter. If it is another, the name matches none.
    text = text.translate(_AS_WESTERN)
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().split()).lstrip("'")
    match = re.fullmatch(r'(?:=")?0*(\d+)(?:[.,]0+)?"?', text)
    return match[1] if match else text
