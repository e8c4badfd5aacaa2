"""How the player, Pikachu, the hazards and the ground look: a letter of a palette for each dot."""

from functools import cache, lru_cache
from itertools import groupby

from rich.style import Style
from textual.strip import Strip

from puzzlequest.core.maze.squares import GOAL, OPEN, PLAYER, WALL
from puzzlequest.tui.drawing.lines import Pixels, half_blocks, line
from puzzlequest.tui.drawing.look import GOOD, PLAIN

CAUGHT = "X"
"""Stands for the player on a hazard's square."""
UNSEEN, DIM_WALL, DIM_FLOOR, TRAIL, ROUTE = "?%_*+"
HINTS = {"n": "^", "s": "v", "e": ">", "w": "<"}
CLEAR = "."

# fmt: off
_PALETTE = {
    OPEN: "#005f5f", WALL: "#87d787", DIM_FLOOR: "#3a3a3a", DIM_WALL: "#808080", UNSEEN: "#1c1c1c",
    TRAIL: "#0087d7", ROUTE: "#ff8700",
    **dict.fromkeys(HINTS.values(), "#ffffff"),
    "r": "#ff0000", "w": "#ffffff", "k": "#121212", "y": "#ffd700", "p": "#d787ff", "b": "#5fafff",
    "t": "#d78700", "o": "#ffaf5f", "s": "#ffd7af", "j": "#005fff", "m": "#ff87af",
}
_FIGURES = (PLAYER, GOAL, "Z", "D", "R", "W", CAUGHT)
_SHEETS = {
    8: """
        ..rrrr.. k......k ..b..b.. .tt..tt. ......pp .w...... r......r
        .rrwwrr. ky....yk p.bbbb.p okt..tko pp.pp..p .w...... rr....rr
        .rrrrrrr .yy..yy. ppbwwbpp ott..tto pmppm..p ooo..... .rr..rr.
        .skssks. .yyyyyy. ppbkkbpp ..k..k.. pppppp.p koko...w ..rrrr..
        .ssssss. yykyykyy ppbbbbpp .tttttt. rpprpppp omoo...w ..rrrr..
        sjjwwjjs yyyyyyyy p..bb..p .tttttt. ppmppppp .ooo..oo .rr..rr.
        .jjwwjj. ryyttyyr ..b..b.. ..tttt.. .ww..pp. .oooooo. rr....rr
        .bb..bb. .yyyyyy. ..b..b.. .oo..oo. .ww..ss. .m.m.m.. r......r
    """,
    5: """
        .rrr. k...k p...p ot.to p.p.p w.... r...r
        rrwrr y...y pbbbp .k.k. ppp.p oo... .r.r.
        sksks yyyyy pbkbp .ttt. rprpp ko..w ..r..
        jjwjj ykyky p.b.p .ttt. ppppp ooooo .r.r.
        .b.b. ryyyr .b.b. .o.o. .w.s. .m.m. r...r
    """,
    3: """
        rrr y.y p.p t.t ..p w.. r.r
        sss yyy pbp .t. ppp oo. .r.
        j.j ryr .b. o.o w.p .oo r.r
    """,
    1: "r y p t p o r",
}
# Without pictures a figure is its letter in the line game, twice so that it is square.
_TEXTS = {
    OPEN: ("  ", PLAIN), DIM_FLOOR: ("  ", PLAIN), WALL: ("██", Style(color="#5f87af")),
    DIM_WALL: ("%%", Style(color="#808080")), UNSEEN: ("░░", Style(color="#808080", dim=True)),
    TRAIL: ("• ", Style(color="#d7875f", bold=True)),
    ROUTE: ("• ", Style(color="#ff8700", bold=True)),
    "^": ("↑ ", GOOD), "v": ("↓ ", GOOD), ">": ("→ ", GOOD), "<": ("← ", GOOD),
    **{
        figure: (2 * figure, Style(color=_PALETTE[ink], bgcolor="#000000", reverse=True, bold=True))
        for figure, ink in zip(_FIGURES, _SHEETS[1].split(), strict=True)
    },
}
# fmt: on


@cache
def sprite(figure: str, room: int) -> Pixels:
    """Return the largest picture of a figure that is at most so many dots across."""
    size = max(size for size in _SHEETS if size <= room)
    zoom = room // size if size == max(_SHEETS) else 1
    rows = _SHEETS[size].split()[_FIGURES.index(figure) :: len(_FIGURES)]
    return ["".join(dot * zoom for dot in row) for row in rows for _ in range(zoom)]


@lru_cache(512)
def pixel_line(*rows: str) -> Strip:
    """Draw two rows of dots, or a last one, as one line of half blocks."""
    return half_blocks(rows, _PALETTE)[0]


@lru_cache(512)
def text_line(dots: str) -> Strip:
    """Draw a row of dots as one line of text."""
    runs = ((_TEXTS[dot], len(list(run))) for dot, run in groupby(dots))
    return line(*((text * length, style) for (text, style), length in runs))
