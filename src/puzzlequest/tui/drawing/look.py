"""What the terminal can show, and the styles that all screens share."""

from dataclasses import dataclass

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style
from textual.color import Color
from textual.filter import LineFilter

# The background stays the terminal's own. So a colour for text is a middle tone,
# which reads on white and on black, and all else brings both of its colours.
PLAIN = Style()
BOLD = Style(bold=True)
FAINT = Style(color="#878787")
ACCENT = Style(color="#0087ff", bold=True)
GOOD = Style(color="#00af5f", bold=True)
BAD = Style(color="#d75f5f", bold=True)
NOTICE = Style(color="#af8700", bold=True)
# Reversed, so that it still stands out when the colours are taken away.
BAR = Style(color="#005f87", bgcolor="#eeeeee", reverse=True)

ARROWS = {"n": "↑", "s": "↓", "e": "→", "w": "←", "U": "↑", "D": "↓", "R": "→", "L": "←"}
_ASCII = str.maketrans("✓✗◆■↑↓→←·•●…─│╭╮╰╯█░★▁▂▃▄▅▆▇▌", "=x+#^v><-.*~-|++++#:*       |")


@dataclass(frozen=True, slots=True)
class Look:
    """The limits of a terminal, and the player's choice of colours."""

    ascii_only: bool = False
    colour: bool = True
    fringe: bool = False
    """Whether a tile's colour stands for a row and a column together, not for a row."""

    @property
    def has_pixels(self) -> bool:
        """Whether pictures can be drawn in coloured half blocks."""
        return self.colour and not self.ascii_only


class AsciiOnly(LineFilter):
    """Puts all that is drawn into ASCII, each character as wide as before."""

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            part if part.text.isascii() else Segment(_spelled(part.text), part.style)
            for part in segments
        ]


def _spelled(text: str) -> str:
    return "".join(c if c.isascii() else "?" * cell_len(c) for c in text.translate(_ASCII))
