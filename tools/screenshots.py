"""Make the pictures of full-screen play in docs/images: ``python tools/screenshots.py [NAME...]``.

Textual's own export loads a font from the web and leaves seams between block characters,
so this writes the SVG itself, with blocks as rectangles.
"""

import asyncio
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from html import escape
from itertools import groupby
from pathlib import Path

from rich.segment import Segment
from rich.style import Style

from puzzlequest.core.history import Game
from puzzlequest.play.deals import deal_board, deal_maze, route_from
from puzzlequest.play.puzzle import Attempt, Puzzle
from puzzlequest.play.saves import Autosave
from puzzlequest.solvers.slide.coach import next_lesson
from puzzlequest.store.database import Database
from puzzlequest.tui.app import PlayApp
from puzzlequest.tui.drawing.look import Look

CELL_WIDTH, CELL_HEIGHT, MARGIN = 9, 18, 12
DARK = ("#d8dee9", "#14171c")
SIZE = (80, 24)
BLOCKS = {"█": (0, 1), "▀": (0, 0.5), "▄": (0.5, 0.5)}  # top and height, in cells


def colours(style: Style, theme: tuple[str, str]) -> tuple[str, str]:
    """Return the ink and the ground of a style on a terminal with these two as its own."""
    ink, ground = (
        default if colour is None or colour.is_default else colour.get_truecolor().hex
        for colour, default in zip((style.color, style.bgcolor), theme, strict=True)
    )
    return (ground, ink) if style.reverse else (ink, ground)


def runs(line: Iterable[Segment]) -> Iterator[tuple[int, str, Style]]:
    """Split a line into words, spaces and runs of one block, each with its column."""
    column = 0
    for text, style, _ in line:
        for _, run in groupby(text, lambda character: character in (*BLOCKS, " ") and character):
            piece = "".join(run)
            yield column, piece, style or Style()
            column += len(piece)


def to_svg(lines: list[Iterable[Segment]], title: str, theme: tuple[str, str] = DARK) -> str:
    """Draw the lines of a screen."""
    grounds, blocks, words, columns = defaultdict(str), defaultdict(str), [], 0
    for row, line in enumerate(lines):
        for column, text, style in runs(line):
            ink, ground = colours(style, theme)
            x, y, width = column * CELL_WIDTH, row * CELL_HEIGHT, len(text) * CELL_WIDTH
            columns = max(columns, column + len(text))
            if ground not in (theme[1], ink):
                grounds[ground] += f"M{x} {y}h{width}v{CELL_HEIGHT}h-{width}z"
            if text[0] in BLOCKS or ink == ground:
                top, height = (part * CELL_HEIGHT for part in BLOCKS.get(text[0], (0, 1)))
                blocks[ink] += f"M{x} {y + top:g}h{width}v{height:g}h-{width}z"
            elif text.strip():
                weight = ' font-weight="bold"' if style.bold else ""
                words.append(
                    f'<text x="{x}" y="{y + 14}" textLength="{width}" fill="{ink}"{weight}>'
                    f"{escape(text)}</text>"
                )
    width, height = columns * CELL_WIDTH + 2 * MARGIN, len(lines) * CELL_HEIGHT + 2 * MARGIN
    shapes = [
        f'<path fill="{fill}" d="{path}"/>' for fill, path in (*grounds.items(), *blocks.items())
    ]
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img">',
        f"<title>{escape(title)}</title>",
        f'<rect width="{width}" height="{height}" rx="8" fill="{theme[1]}"/>',
        f'<g transform="translate({MARGIN} {MARGIN})" shape-rendering="crispEdges" '
        'font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="15">',
        *shapes,
        *words,
        "</g></svg>\n",
    ]
    return "\n".join(parts)


def spread(count: int, seconds: float) -> tuple[int, ...]:
    return tuple(round(1000 * seconds * number / count) for number in range(count))


def at(puzzle: Puzzle, moves: str, seconds: float) -> Attempt:
    game, times = Game.begin(puzzle.start, moves), spread(len(moves), seconds)
    return Attempt(puzzle, game, seconds, standing="ranked", times=times)


def maze_game() -> Attempt:
    """A maze with hazards, most of the way through."""
    puzzle = deal_maze(seed=3, difficulty="medium")
    route = next(route_from(puzzle.start))
    return at(puzzle, route[: len(route) // 3 * 2], 14.0)


def slide_game(moves: int) -> Attempt:
    """A 15-puzzle after so many of the coach's moves, counted from the end if negative."""
    puzzle, way = deal_board(seed=7), ""
    while not (board := puzzle.start.apply(way)).is_solved:
        way += next_lesson(board).moves
    return at(puzzle, way[:moves], len(way[:moves]) / 3)


# Each picture's game, the keys to press, and the words to wait for.
SCENES = {
    "menu": (lambda: None, [], "Learn"),
    "maze": (maze_game, ["space"], "Find"),
    "slide": (lambda: slide_game(75), ["space"], "GOAL"),
    "coach": (lambda: slide_game(24), ["c"], "COACH"),
    "win": (lambda: slide_game(-1), ["up", "left"], "optimum"),
}


def screen_lines(app: PlayApp) -> list[list[Segment]]:
    """Return all that the terminal shows. Textual has no public way to ask."""
    shown = app.screen._compositor.render_strips()
    return [list(strip) for strip in shown]


async def photograph(name: str) -> str:
    """Open a game in the real application, and draw what it shows."""
    game, keys, words = SCENES[name]
    with tempfile.TemporaryDirectory() as folder, closing(Database(Path(folder, "games"))) as saves:
        attempt = game()
        app = PlayApp(saves, Look(), attempt and (attempt, Autosave(saves)))
        async with app.run_test(size=SIZE) as pilot, asyncio.timeout(120):
            await pilot.press(*keys)
            await pilot.pause(0.5)
            while not any(words in part.text for line in screen_lines(app) for part in line):
                await pilot.pause(0.1)
            return to_svg(screen_lines(app), f"puzzlequest play: {name}")


def main() -> None:
    for name in sys.argv[1:] or SCENES:
        path = Path(__file__).parent.parent / f"docs/images/play-{name}.svg"
        path.write_text(asyncio.run(photograph(name)), encoding="utf-8", newline="\n")
        print(path)


if __name__ == "__main__":
    main()
