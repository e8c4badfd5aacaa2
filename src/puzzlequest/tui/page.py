"""What every screen has: a bar, a body, a message and a footer of keys."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from rich.segment import Segment
from textual import events
from textual.binding import Binding
from textual.geometry import Offset, Region, Size
from textual.screen import Screen
from textual.strip import Strip

from puzzlequest.tui.lines import blank, centred, line, placed, shortened, wrapped
from puzzlequest.tui.look import ACCENT, BAR, BOLD, NOTICE

if TYPE_CHECKING:
    from puzzlequest.tui.app import PlayApp

KEYS = {
    "up": "up,w,k,W,K",
    "down": "down,s,j,S,J",
    "left": "left,a,h,A,H",
    "right": "right,d,l,D,L",
}
ALWAYS = (("?", "help"), ("q", "quit"))
_ROOMY = 10
_KEY_NAMES = {"?": "question_mark", "esc": "escape", "+": "plus", "-": "minus"}


class Help(NamedTuple):
    """What a screen is for, and each of its keys with its meaning."""

    about: str
    keys: Sequence[tuple[str, str]] = ()


def bind(keys: str, action: str) -> Binding:
    """Bind keys so that they act at once, in the order typed, even if one changes the screen."""
    return Binding(keys, action, priority=True)


class Page(Screen[None], inherit_bindings=False):
    """A screen drawn line by line, which sends the terminal only the lines that changed."""

    app: "PlayApp"
    DEFAULT_CSS = "Page { overflow: hidden; }"
    BINDINGS: ClassVar = [bind("escape", "app.close")]
    HELP_PAGE = Help(
        "Two games: a maze, in which Ash looks for Pikachu, and the sliding puzzle. "
        "Every move is saved, and a new game leaves unfinished ones alone.",
        (("↑ ↓  w s  k j", "Select"), ("Enter  click", "Choose"), ("Esc", "Go back")),
    )

    def __init__(self) -> None:
        """Start with nothing drawn."""
        super().__init__()
        self._frame: list[Strip] = []
        self._frame_size = Size(0, 0)
        self._is_stale = False
        self._buttons: list[tuple[range, str]] = []

    @property
    def is_roomy(self) -> bool:
        """Whether a message has a line of its own. If not, it takes the footer's."""
        return self.size.height >= _ROOMY

    def heading(self) -> str:
        """Name the screen."""
        return "PuzzleQuest"

    def figures(self) -> Sequence[str]:
        """List what the right of the bar shows, the most needed first."""
        return ()

    def body(self, room: Size) -> list[Strip]:
        """Fill the room exactly."""
        raise NotImplementedError

    def message(self) -> Strip | None:
        """Say what the player should know just now."""
        return None

    def footer(self) -> Sequence[tuple[str, str]]:
        """List keys and what they do, the most needed first."""
        return ()

    def help(self) -> Help:
        """Say what the screen is for, and list all of its keys."""
        return self.HELP_PAGE

    @property
    def own_keys(self) -> str:
        """The letters for left, right, up and down that come before any other use here."""
        return ""

    def own_key(self, way: str) -> None:
        """Respond to one of those letters."""

    def key_for(self, key: str) -> str:
        """Say what to press for a command: its capital, if the letter is taken for moving."""
        return key.upper() if key in tuple(self.own_keys) else key

    def clicked(self, spot: Offset) -> None:
        """Respond to a click in the body."""

    def redraw(self) -> None:
        """Draw again soon: once, however many keys are waiting."""
        if not self._is_stale:
            self._is_stale = True
            self.call_later(self._repaint)

    def render_line(self, y: int) -> Strip:
        """Give Textual one line."""
        if self._frame_size != self.size:
            self._frame = self._draw()
        return self._frame[y] if y < len(self._frame) else Strip.blank(self.size.width)

    def on_screen_resume(self) -> None:
        """Show what changed while another screen was on top."""
        self.redraw()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """Press a key of the footer, or pass a click on to the body."""
        if event.button != 1 or not self.is_active:
            return
        if event.y < self.size.height - 1:
            self.clicked(Offset(event.x, event.y - 1))
            return
        for columns, key in self._buttons:
            if event.x in columns:
                self.app.simulate_key(_KEY_NAMES.get(key, key))

    def _repaint(self) -> None:
        """Mark the lines that differ from those on show."""
        self._is_stale = False
        if self.is_active:
            old, self._frame = self._frame, self._draw()
            changed = (y for y, strip in enumerate(self._frame) if old[y : y + 1] != [strip])
            if regions := [Region(0, y, self.size.width, 1) for y in changed]:
                self.refresh(*regions)

    def _draw(self) -> list[Strip]:
        """Lay the whole screen out."""
        width, height = self._frame_size = self.size
        notices = [row for text in self.app.notices for row in wrapped(text, width - 2, NOTICE)]
        notices = notices[: height // 3]
        under = max(1, len(notices)) + self.is_roomy
        # The body comes first, as the other parts may describe how it was drawn.
        body = self.body(Size(width, max(1, height - 1 - under)))
        message = self.message()
        bottom = centred(notices or ([message] if message else []), width)
        self._buttons = []
        if self.is_roomy or not bottom:
            bottom += [*[blank(width)] * (under - 1 - len(bottom)), self._footer(width)]
        frame = [self._bar(width), *body, *bottom]
        return [self._spelled(strip) for strip in frame] if self.app.look.ascii_only else frame

    def _bar(self, width: int) -> Strip:
        """Draw the top line. The title gives way to the first two figures, the rest to it."""
        title, figures = self.heading(), list(self.figures())
        while len(figures) > 2 and len(title) + len("   ".join(figures)) + 4 > width:
            figures.pop()
        right = ("   " if width > 40 else " ").join(figures) + " "
        room = width - len(right) - 2
        left = line((" " + (shortened(title, room) if room > 4 else ""), BAR + BOLD))
        return placed(left + line((right.rjust(width - left.cell_length), BAR)), 0, width)

    def _footer(self, width: int) -> Strip:
        """Draw as many keys as fit, and note where each can be clicked."""
        keys = [(self.key_for(key), text) for key, text in (*self.footer(), *ALWAYS)]
        while len(keys) > len(ALWAYS) and sum(len(k + text) + 3 for k, text in keys) > width:
            del keys[-len(ALWAYS) - 1]
        strip = line(*(part for key, text in keys for part in ((f" {key}", ACCENT), f" {text} ")))
        x = left = max(0, width - strip.cell_length) // 2
        self._buttons = [(range(x, x := x + len(key + text) + 3), key) for key, text in keys]
        return placed(strip, left, width)

    def _spelled(self, strip: Strip) -> Strip:
        """Put a line into ASCII."""
        if strip.text.isascii():
            return strip
        parts = [Segment(self.app.look.spell(part.text), part.style) for part in strip]
        return placed(Strip(parts), 0, strip.cell_length)
