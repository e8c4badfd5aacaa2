"""The ``.map`` files of the Moving AI Lab's grid benchmarks."""

from collections.abc import Sequence

from puzzlequest.formats.maze.choices import Choices, upper
from puzzlequest.formats.maze.grid import Grid, GridError, Line
from puzzlequest.formats.maze.titles import NO_TITLE, is_title_like, without_titles
from puzzlequest.formats.plain import printable

_WALLS = "@OTW"  # out of bounds (two ways), trees, and water, which cannot be entered from land
_FLOORS = ".GS"  # ground (two ways) and swamp: a map has no marks


def read_map(lines: Sequence[Line], choices: Choices) -> Grid | None:
    """Return the rows of a map, held to the size in its header, or None if this is no map."""
    map_at = next((at for at, line in enumerate(lines) if line.text.strip() in ("map", "MAP")), 0)
    header = dict(pair for line in lines[:map_at] if len(pair := line.text.lower().split()) == 2)
    if not {"type", "height", "width"} <= header.keys():
        return None
    for line in lines[:map_at]:
        if line.text.strip() and not is_title_like(line.text):
            raise GridError(NO_TITLE, line.number)
    body = without_titles(lines[map_at + 1 :], choices)
    rows = [upper(line.text.strip()) for line in body]
    said = printable(f"{header['width']}x{header['height']}")
    found = f"{max(map(len, rows), default=0)}x{len(rows)}"
    if said != found or not rows:
        raise GridError(f"the header says {said}, and the rows are {found}", lines[map_at].number)
    walls, width = choices.walls or _WALLS, int(header["width"])
    return Grid(rows, body, walls, "a Moving AI map", width, floors=_FLOORS, marks="")
