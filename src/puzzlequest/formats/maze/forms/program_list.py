"""Lists copied from a program. A row is a string, or a list with no list inside.

The rows stand in one pair of brackets with nothing else, or else one to a line. In MATLAB's matrix,
semicolons part them. Patterns find them, since ``ast`` and ``json`` read no C, Java or NumPy.
"""

import json
import re
from bisect import bisect_right
from contextlib import suppress
from itertools import accumulate

from puzzlequest.formats.maze.choices import Choices
from puzzlequest.formats.maze.grid import BRACKETS_AND_QUOTES, Line, is_balanced
from puzzlequest.formats.maze.titles import is_title_like

_STRING = r""""[^"\n]*+"|'[^'\n]*+'"""
_ROW = rf"""(?:{_STRING}|[\[({{](?:{_STRING}|[^][(){{}}"']++)++[])}}])"""
_COMMENT = r"(?:#|//)[^\n]*+"
_GAP = rf"(?:[\s,;+]++|list|{_COMMENT})*+"  # between rows
_LIST = rf"[\[({{]((?:{_GAP}{_ROW}){{2,}}+{_GAP})[])}}]"
_LIST_ROW = rf"{_COMMENT}|({_ROW})"
_MATRIX = r"\[((?:[-\d\s,.]++;)++[-\d\s,.]*+)]"  # [1 0; 0 1]
_MATRIX_ROW = r"([^;\s][^;\n]*+)"
_LEAD = r" *+\w[][\w. ]*+[=(] *+|[ \t-]*+"  # as in "m[0] = ", "m.append(" or YAML
_PLACE = r".\d+[, ]+\d+\W*$"  # (3, 5), which is no row
_LINE_ROW = rf"(?m:^(?:{_LEAD})(?!{_PLACE})({_ROW})[),;+ \t]*+(?:{_COMMENT})?$)"
_LINES = rf"(?:{_LINE_ROW}(?:\s*\n)?){{2,}}"
_CODE = r"""[\s{,]*+["']?\w[][\w]*+["']? *[=:].*|[][(){},;\s]*+"""  # an assignment, or brackets


def unwrap_list(lines: list[Line], choices: Choices) -> tuple[list[Line], list[Line]] | None:
    """Return the rows without brackets and quotes, and the text around them; None for no list."""
    text = "\n".join(line.text for line in lines)
    punctuation = set(BRACKETS_AND_QUOTES).difference(choices.named)
    if not any(each in text for each in punctuation) or not (found := _find_list(text)):
        return None
    row_pattern, (first, last) = found
    ends = list(accumulate(len(line.text) + 1 for line in lines))

    def parts(pattern: str, start: int, end: int) -> list[Line]:
        """Return the pattern's group in each match, with the number of its line."""
        matches = re.compile(pattern).finditer(text, start, end)
        return [Line(lines[bisect_right(ends, m.start())].number, m[1]) for m in matches if m[1]]

    around = parts("(.+)", 0, first) + parts("(.+)", last, len(text))
    if not all(re.fullmatch(_CODE, line.text) or is_title_like(line.text) for line in around):
        return None
    rows = parts(row_pattern, first, last)
    return [Line(number, _unwrapped(row)) for number, row in rows], around


def _find_list(text: str) -> tuple[str, tuple[int, int]] | None:
    """Return the pattern of a row and the span of all rows; None unless there is just one list."""
    if not is_balanced(text):
        return None
    for whole, row in ((_LIST, _LIST_ROW), (_MATRIX, _MATRIX_ROW)):
        if len(found := list(re.finditer(whole, text))) == 1:
            return row, found[0].span(1)
    if len(found := list(re.finditer(_LINES, text))) != 1:
        return None
    rest = text.replace(found[0][0], "").replace("[]", "")
    may_hold_a_row = any(each in rest for each in "[{\"'")
    return None if may_hold_a_row else (_LINE_ROW, found[0].span())


def _unwrapped(row: str) -> str:
    """Return what stands between a row's brackets, or its quotes."""
    if row[0] in "[({":
        row = row[1:-1].replace("\n", " ")
    if re.fullmatch(_STRING, row):
        row = row[1:-1].removesuffix("\\n")
        if "\\u" in row:
            with suppress(ValueError):
                row = json.loads(f'"{row}"')
    return row
