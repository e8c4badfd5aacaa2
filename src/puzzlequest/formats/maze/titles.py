"""The lines around a maze: which of them are titles, and what they say of its start and goal."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain, dropwhile
from string import digits

from puzzlequest.core.grid import Position, Size
from puzzlequest.formats.maze.choices import Choices, upper
from puzzlequest.formats.maze.grid import FLOORS, MARKS, USUAL_WALLS, Line

NO_TITLE = "this line is outside the maze, and is not plainly a title"
_LETTERS = re.compile(r"(?:[^\W\d_]|[\udc80-\udcff]){3,}")  # or the bytes of a code page
_NUMBER = r"(?:[a-z] ?[=:] ?)?(?:0|[1-9][0-9]{0,3})"  # 12, or w=12
_NUMBERS = re.compile(rf"(?i)[(\[]?{_NUMBER}(?:(?: ?[,;x] ?|\s+){_NUMBER})?[)\]]?[,;\s]*")
_UNDERLINE = re.compile(r"""([-=`"'])\1{2,}""")
_ROLES = {"start": "start|begin|entrance|entry|source", "goal": "goal|end|exit|finish|target"}
_LABEL = r"""(?i)\b(?:{})(?:ing)?(?:[ _]?(?:point|position|pos|cell|square|at|is))*[ :=,;\t"']*"""
_PLACE = r"[(\[]? ?([0-9]{1,9})[ ,;\t]+([0-9]{1,9})(?![0-9]|[ ,]*[0-9])"  # (3, 5), or 3 5
_START_WORD = re.compile(r"(?i)\b(?:start|begin|entrance)(?:s|ing)?\b")
_ANY_ROLE = "|".join(_ROLES.values())
_PLACE_LIKE = re.compile(rf"(?i)\b(?:{_ANY_ROLE}|row)|[0-9] ?, ?[0-9]")


def has_word(text: str) -> bool:
    """Tell whether a line has three different letters together, and is not all squares."""
    text = upper(text)
    is_all_squares = not text.strip(MARKS + USUAL_WALLS + FLOORS)  # as in #SPZ#
    return not is_all_squares and any(len(set(word)) > 2 for word in _LETTERS.findall(text))


def is_title_like(text: str) -> bool:
    """Tell whether a line has a word, is one or two numbers, or is an underline."""
    text = text.strip()
    return bool(has_word(text) or _NUMBERS.fullmatch(text) or _UNDERLINE.fullmatch(text))


def certain_rows(lines: Sequence[Line]) -> list[str]:
    """Return the lines between all that look like titles or, if all do, the middle one."""
    filled = [line for line in lines if line.text.strip()]
    rows = _trimmed(filled, is_title_like) or filled[len(filled) // 2 :][:1]
    return [line.text for line in rows]


def without_titles(
    lines: Sequence[Line], choices: Choices, row_of: Callable[[str], str] = upper
) -> list[Line]:
    """Return the lines less the titles and blank lines at both ends, and any double spacing.

    A line that is as wide as a row, and holds the maze's wall or floor, is no title. Nor is any
    that the user named. ``row_of`` gives the squares of a line.
    """
    certain = certain_rows(lines)

    def could_be_row(row: str) -> bool:
        if not any(len(row.rstrip()) == len(row_of(text).rstrip()) for text in certain):
            return False
        counts = Counter(chain.from_iterable(map(row_of, certain)))
        repeated = {each for each, count in counts.items() if count > 1 or len(certain) == 1}
        squares = repeated - set(" ZD")  # any title may hold a space, or a hazard's letter
        if squares & set(digits):  # in a grid of digits, any is a square
            squares.update(digits)
        return not squares.union(row_of(choices.walls or "")).isdisjoint(row)

    def is_outside(text: str) -> bool:
        is_title = not choices.lines and is_title_like(text) and not could_be_row(row_of(text))
        return is_title or not row_of(text).strip()

    body = _trimmed(lines, is_outside)
    is_double_spaced = len(body) > 3 and not any(line.text for line in body[1::2])
    return body[::2] if is_double_spaced else body


def _trimmed(lines: Sequence[Line], is_outside: Callable[[str], bool]) -> list[Line]:
    """Return the lines less those at both ends that are outside."""
    below = list(dropwhile(lambda line: is_outside(line.text), lines))
    return list(dropwhile(lambda line: is_outside(line.text), reversed(below)))[::-1]


def chosen_lines(file: list[Line], choices: Choices) -> list[Line]:
    """Return the lines that the user named, or all; of those, only what is in a Markdown fence."""
    lines = file[choices.lines[0] - 1 : choices.lines[1]] if choices.lines else file
    fence = tuple(each * 3 for each in "`~" if each not in (choices.walls or ""))
    fences = [at for at, line in enumerate(lines) if line.text.lstrip().startswith(fence)]
    return lines[fences[0] + 1 : fences[1]] if len(fences) == 2 else lines


def stated_places(titles: Sequence[Line], role: str) -> dict[Position, Line]:
    """Return the places that lines such as ``Start: (3, 3)`` give the start or the goal."""
    pattern = re.compile(_LABEL.format(_ROLES[role]) + _PLACE)
    return {(int(r), int(c)): line for line in titles for r, c in pattern.findall(line.text)}


def stated_marks(titles: Sequence[Line], role: str) -> str:
    """Return the marks that a key such as ``E = entrance`` gives the start or the goal."""
    key = re.compile(rf"(?i)(?<!\S)(\S) ?[=:-] ?(?:{_ROLES[role]})\b")
    return upper("".join(mark for line in titles for mark in key.findall(line.text)))


def title_about_ends(titles: Sequence[Line], size: Size) -> Line | None:
    """Return the first title that may give an end loosely: "starts top left", or "3 5"."""
    count = 0  # of numbers that could be a row or a column, which may be on two lines
    for line in titles:
        text = re.sub(_LABEL.format(_ANY_ROLE) + _PLACE, "", line.text).strip()  # those are obeyed
        numbers = re.findall("[0-9]+", text)
        is_size = set(numbers) <= set(map(str, size))
        if not is_size and (_NUMBERS.fullmatch(text) or _PLACE_LIKE.search(text)):
            count += len(numbers)
        if count > 1 or _START_WORD.search(text):
            return line
    return None
