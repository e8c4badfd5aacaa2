"""What the terminal can show, and the styles that all screens share."""

from dataclasses import dataclass

from rich.style import Style

# The background stays the terminal's own. So a colour for text is a middle tone,
# which reads on white and on black, and all else brings both of its colours.
PLAIN = Style()
BOLD = Style(bold=True)
FAINT = Style(color="#808890")
ACCENT = Style(color="#0087d7", bold=True)
GOOD = Style(color="#1f9d55", bold=True)
BAD = Style(color="#e5484d", bold=True)
NOTICE = Style(color="#c2740a", bold=True)
# Reversed, so that they still stand out when the colours are taken away.
BAR = Style(color="#005f87", bgcolor="#f0f4fa", reverse=True)
CHOSEN = Style(color="#0070c8", bgcolor="#ffffff", reverse=True, bold=True)

ARROWS = {"n": "↑", "s": "↓", "e": "→", "w": "←", "U": "↑", "D": "↓", "R": "→", "L": "←"}
_ASCII = str.maketrans("↑↓→←·•●…─│┤╭╮╰╯═█░★", "^v><-.*~-|+++++=#:*")


@dataclass(frozen=True, slots=True)
class Look:
    """The limits of a terminal."""

    ascii_only: bool = False
    colour: bool = True
    few_colours: bool = False
    """Whether it has only the sixteen, among which pale colours would all turn grey."""

    @property
    def has_pixels(self) -> bool:
        """Whether pictures can be drawn in coloured half blocks."""
        return self.colour and not self.ascii_only

    def spell(self, text: str) -> str:
        """Return the text in characters that the terminal has, each as wide as before."""
        if not self.ascii_only or text.isascii():
            return text
        return text.translate(_ASCII).encode("ascii", "replace").decode()
