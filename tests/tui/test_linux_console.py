"""Play stays legible on the Linux console, which rounds 256 colours to 16 on text and 8 behind it.

The rounding is that of ``drivers/tty/vt/vt.c`` in the kernel.
"""

from itertools import combinations

from rich.color import ColorSystem

from puzzlequest.core.grid import Size
from puzzlequest.core.maze.squares import OPEN, WALL
from puzzlequest.play.deals import deal_board
from puzzlequest.tui.drawing import sprites
from tests.tui.driving import in_loop, playing

BLACK, DARK_GREY, GREY, BROWN = (0, 0, 0), (85, 85, 85), (170, 170, 170), (170, 85, 0)


def levels(colour):
    number = colour.downgrade(ColorSystem.EIGHT_BIT).number
    if number >= 232:
        return [8 + 10 * (number - 232)] * 3
    return [(number - 16) // place % 6 * 85 // 2 for place in (36, 6, 1)]


def lit(channels, *, is_bright=False):
    shown = tuple(170 * is_on + 85 * is_bright for is_on in channels)
    return BROWN if shown == (170, 170, 0) else shown


def as_text(colour):
    if colour is None or colour.is_default:
        return GREY
    most = max(levels(colour))
    channels = [level > most // 2 for level in levels(colour)]
    return DARK_GREY if all(channels) and most <= 85 else lit(channels, is_bright=most > 170)


def as_ground(colour):
    if colour is None or colour.is_default:
        return BLACK
    return lit(level >= 128 for level in levels(colour))


def contrast(*colours):
    """Return WCAG's ratio, from 1 for two that are alike to 21 for black and white."""
    darker, lighter = sorted(
        0.05 + 0.2126 * (r / 255) ** 2.2 + 0.7152 * (g / 255) ** 2.2 + 0.0722 * (b / 255) ** 2.2
        for r, g, b in colours
    )
    return lighter / darker


@in_loop
async def test_every_tile_and_key_can_be_read():
    async with playing(deal_board(Size(3, 13), 1), size=(80, 30)) as player:
        await player.press("c")
        await player.sees("goes to")
        strips = player.app.screen._compositor.render_strips()
    words = [part for strip in strips for part in strip if any(map(str.isalnum, part.text))]
    assert {part.text.strip() for part in words} >= {"u", *map(str, range(1, 39))}
    for text, style, _ in words:
        assert contrast(as_text(style.color), as_ground(style.bgcolor)) > 2.5, text


def test_wall_floor_trail_and_route_never_look_alike():
    def looks(dot):
        [(_, style, _)] = sprites.pixel_line(dot, dot)
        return {as_text(style.color), as_ground(style.bgcolor)}

    for one, other in combinations((WALL, OPEN, sprites.TRAIL, sprites.ROUTE), 2):
        assert looks(one).isdisjoint(looks(other)), (one, other)
