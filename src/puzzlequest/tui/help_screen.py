"""Help: what a screen is for, and all of its keys."""

from collections.abc import Sequence
from typing import ClassVar

from textual.geometry import Size
from textual.strip import Strip

from puzzlequest.tui.lines import block, line, wrapped
from puzzlequest.tui.lists import TextPage
from puzzlequest.tui.look import ACCENT
from puzzlequest.tui.page import Page, bind

_EVERYWHERE = (
    ("?", "Open or close this help"),
    ("q  Ctrl-C", "Quit; moves are saved as you make them, unless the top line says NOT SAVED"),
)
_WIDEST = 72


class HelpScreen(TextPage):
    """A paragraph and a table of keys."""

    BINDINGS: ClassVar = [bind("enter,space", "app.close")]

    def __init__(self, subject: Page) -> None:
        """Take the screen underneath."""
        super().__init__()
        contents = subject.help()
        self._about = contents.about
        self._keys = [
            ("  ".join(map(subject.key_for, names.split("  "))), meaning)
            for names, meaning in (*contents.keys, *_EVERYWHERE)
        ]

    def heading(self) -> str:
        """Name the screen."""
        return "Help"

    def footer(self) -> Sequence[tuple[str, str]]:
        """List the keys."""
        return (("esc", "back"), *[("↑↓", "scroll")] * bool(self.last_place()))

    def text(self, room: Size) -> list[Strip]:
        """Put each key beside its meaning, or above it on a narrow screen."""
        width = min(room.width - 2, _WIDEST)
        indent = max(len(key) for key, _ in self._keys) + 3
        rows = [*wrapped(self._about, width), line()]
        for key, meaning in self._keys:
            if width - indent < 24:
                rows += [*wrapped(key, width, ACCENT), *wrapped(meaning, width)]
                continue
            for number, strip in enumerate(wrapped(meaning, width - indent)):
                rows.append(line((("" if number else key).ljust(indent), ACCENT)) + strip)
        return block(rows, room.width)
