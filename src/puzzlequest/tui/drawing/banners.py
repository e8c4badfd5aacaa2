"""The large things: words on tiles, the cheer and its confetti."""

from collections.abc import Sequence

from rich.style import Style
from textual.geometry import Size
from textual.strip import Strip

from puzzlequest.core.dice import Dice
from puzzlequest.tui.drawing.font import lettering
from puzzlequest.tui.drawing.lines import half_blocks, line, overlaid
from puzzlequest.tui.drawing.look import ACCENT, GOOD, Look
from puzzlequest.tui.drawing.tiles import COLOURS, Face, Gap, draw_row

# Middle tones, as they lie on the terminal's own background.
_FESTIVE = {
    "r": "#ff5f5f",
    "o": "#ff8700",
    "g": "#00af5f",
    "b": "#0087ff",
    "p": "#af5fff",
    "y": "#d7af00",
}


def spelled(rows: Sequence[str], room: Size, look: Look) -> list[Strip]:
    """Spell words on tiles, as large as fits. A space is the gap."""
    height = min(5, room.height // len(rows), room.width // (2 * len(rows[0])))
    if height < 2:
        return [line((" ".join(rows).strip(), ACCENT))]
    lines = []
    for y, row in enumerate(rows):
        squares = tuple(
            Gap() if letter == " " else Face(letter, COLOURS[(x + 3 * y) % 6])
            for x, letter in enumerate(row)
        )
        lines += draw_row(squares, Size(2 * height, height), look)
    return lines


def cheer(look: Look) -> list[Strip]:
    if not look.has_pixels:
        return [line(("★ ★ ★  YOU WIN!  ★ ★ ★", GOOD))]
    return half_blocks(lettering("YOU WIN!", "royggbpr"), _FESTIVE)


def with_confetti(lines: Sequence[Strip], fallen: float) -> list[Strip]:
    """Scatter confetti clear of any words. It starts above the lines at 0, and is gone at 1."""
    lines, dice, height = list(lines), Dice(1), len(lines)
    width, colours = lines[0].cell_length, list(_FESTIVE.values())
    for _ in range(width * height // 12):
        x, start, speed = dice.below(width), -dice.random() * height, 2 + dice.random()
        piece = "★◆●■•"[dice.below(5)], Style(color=colours[dice.below(len(colours))])
        y = int(start + speed * fallen * height) - 1 if fallen < 1 else height
        if 0 <= y < height and _is_empty(lines[y].crop(max(0, x - 2), x + 3)):
            lines[y] = overlaid(lines[y], x, piece)
    return lines


def _is_empty(strip: Strip) -> bool:
    return all(not text.strip() and not (style and style.bgcolor) for text, style, _ in strip)
