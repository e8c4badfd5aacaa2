"""The lines of a board file, and the rules for those that hold no board."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate, chain, islice
from typing import NamedTuple

from puzzlequest.core.errors import InvalidBoardError
from puzzlequest.core.slide.board import Board
from puzzlequest.formats.board.squares import SHORTEST_BOARD, read_tile, words_in
from puzzlequest.formats.board.text import MAX_LENGTH, board_or_error
from puzzlequest.formats.plain import quoted

_HASH_CELL = r"#(?:[,;]|N/A|DIV/0!|NAME\?|(?:NUM|REF|VALUE)!)"  # as spreadsheets write
_COMMENT = rf'^((?:[^"#]++|"[^"]*+"|{_HASH_CELL})*+)#.*'  # the group is what stands before it
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_LABEL = r"\s*[^\d:=(,;\t]+(\d+[^\d:=(,;\t]*)?[:=(]"  # words, with at most one number
_TRAILING_COMMA = r'(?<=[]}"]),(?=\s*])'  # after a tile, a comma may stand before an empty gap
_OPEN_ARRAY = r'"\[\[[^"]*+$'  # its closing quote is on a later line
_DATE_OR_TIME = r"\d{4}-\d\d-\d\d|\d\d?[/.-]\d\d?[/.-]\d{4}|\d\d?:\d\d"
# Six digits in one number or in two rows, or a 3x3 or 4x4 board of letters.
_PACKED_BOARD = r"\d([a-f_x*.?/-]*\d){5}|\d{3} \d{3}|\b([a-hx_]{9}|[a-ox_]{16})\b"


class Line(NamedTuple):
    number: int
    text: str


class Entry(NamedTuple):
    """What starts on a line: a board, a fault, or None if the line is skipped."""

    line: Line
    value: Board | InvalidBoardError | None
    second: Board | None = None  # where the line holds two boards, one of which is the goal


class FatalError(InvalidBoardError):
    """A fault after which no more of the file is read."""

    def __init__(self, line: Line, reason: str) -> None:
        super().__init__(reason)
        self.line = line


def content_lines(
    texts: Iterable[str], gap: str, on_skip: Callable[[Line], None]
) -> Iterator[Line]:
    """Yield the lines, less comments, empty rows and frames. A JSON list has one for each item."""
    lines = _without_comments(texts, gap, on_skip)
    for number, text in _json_items(_with_arrays_joined(lines), gap):
        if _LETTER_OR_DIGIT.search(text):
            yield Line(number, text[: 2 * MAX_LENGTH])  # still too long, and refused as such


def _without_comments(
    texts: Iterable[str], gap: str, on_skip: Callable[[Line], None]
) -> Iterator[Line]:
    openings = tuple({"%", "//", "```"} - {gap})
    for number, text in enumerate(texts, 1):
        has_hash = "#" in text and gap != "#"
        has_comment = has_hash and '{"' not in text.partition("#")[0]  # JSON has none
        content = re.sub(_COMMENT, r"\1", text) if has_comment else text
        if content.strip() and not content.lstrip().startswith(openings):
            yield Line(number, content)
        elif _LETTER_OR_DIGIT.search(text):
            on_skip(Line(number, text))


def _with_arrays_joined(lines: Iterator[Line]) -> Iterator[Line]:
    """Join the lines of a quoted cell that holds a NumPy array, as pandas writes it."""
    held: list[Line] = []
    for line in lines:
        if held and line.text.startswith(" [") and len(held[0].text) < MAX_LENGTH:
            held = [Line(held[0].number, held[0].text + line.text)]
        else:
            yield from held
            held = [line]
        if not re.search(_OPEN_ARRAY, held[0].text):
            yield held.pop()
    yield from held


def _json_items(lines: Iterator[Line], gap: str) -> Iterable[Line]:
    """Return a line for each item of a file that is one JSON list, and else the same lines.

    A damaged list raises FatalError, since any reading of it could lose a board.
    """
    top = list(islice(lines, 2))
    opening = top[0].text.strip() if top else ""
    has_tile_a_line = opening == "[" and len(words_in(top[-1].text)) <= 1
    if opening == "{" or has_tile_a_line:  # indented JSON is read whole
        top += lines
    elif len(top) != 1:
        return chain(top, lines)
    whole = Line(top[0].number, " ".join(line.text for line in top))
    board = board_or_error(whole.text, gap)
    if isinstance(board, Board) or not _is_one_list(whole.text):
        return [whole]
    try:
        items = json_values(re.sub(_TRAILING_COMMA, "", whole.text.rstrip(",; ")))
    except (ValueError, RecursionError) as error:
        fault = str(error)
        if isinstance(error, json.JSONDecodeError):  # its line and column are not the file's
            fault = f"see {quoted(error.doc[max(error.pos - 10, 0) :])}"
        reason = f"this list is neither valid JSON ({fault}) nor one board ({board})"
        raise FatalError(whole, reason) from None
    if all(len(item) < SHORTEST_BOARD for item in items):  # the tiles of a damaged board
        return [whole]
    return [Line(whole.number, item) for item in items]


def _is_one_list(text: str) -> bool:
    """Tell whether a text opens a bracket that closes at its end, or whose pairs are broken."""
    parts = re.findall(r"[][]|[^][]+", text.strip().rstrip(",;"))
    depths = list(accumulate((part == "[") - (part == "]") for part in parts))
    return parts[:1] == ["["] and (all(depths[:-1]) or depths[-1] != 0)


def json_values(text: str) -> list[str]:
    """Return the values of a JSON list or object, each as JSON, or raise ValueError."""
    value = json.loads(text, object_pairs_hook=_without_repeats)
    return list(map(json.dumps, value.values() if isinstance(value, dict) else value))


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    if len(dict(pairs)) < len(pairs):  # json would keep only the last, and lose a board
        raise ValueError("an object has a key twice")
    return dict(pairs)


def is_title(text: str) -> bool:
    """Tell whether a line is only letters, or has at most three numbers and a word for each.

    A line that holds a packed board is no title.
    """
    undated = re.sub(_DATE_OR_TIME, "date", text.lower())
    words = [word for word in re.findall(r"\b[^\W\d_]\w+", undated) if read_tile(word) is None]
    numbers = re.findall(r"\b\d+(?:\.\d+)?", undated)
    if words and len(numbers) <= min(len(words), 3):
        return not re.search(_PACKED_BOARD, undated)
    return "".join(words_in(text)).isalpha()


def is_count(text: str) -> bool:
    """Tell whether a line is one number, too short for a packed board."""
    return re.fullmatch(r'[\s,;"]*-?\d{1,5}[\s,;":.)]*', split_label(text)[1]) is not None


def split_label(text: str) -> tuple[str, str]:
    """Split ``Start 2: 1 2 3`` or ``board = [[1, 2, 3],`` into the label and the rest."""
    match = re.match(_LABEL, text) if text.lstrip()[:1].isalpha() else None
    return (match[0], text[match.end() :]) if match else ("", text)
