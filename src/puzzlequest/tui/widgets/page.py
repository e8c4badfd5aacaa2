"""What every screen has: a bar, a body, a message and a footer of keys."""

from asyncio import wrap_future
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import TYPE_CHECKING, ClassVar, TypeVar

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text
from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.color import TRANSPARENT
from textual.geometry import Region, Size
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from puzzlequest.core.errors import PuzzleError
from puzzlequest.tui.drawing.lines import Part, centred, line
from puzzlequest.tui.drawing.look import ACCENT, BAR, BOLD, FAINT, PLAIN

if TYPE_CHECKING:
    from puzzlequest.tui.app import PlayApp

T = TypeVar("T")
Keys = Sequence[tuple[str, str]]
"""Keys, each with what it does."""
Message = Sequence[Part]
"""The parts of a line, the most needed first. Those that do not fit are left out."""
FAILURES = (PuzzleError, OSError, MemoryError)
"""What a solver or a generator may raise, to be told to the player."""
KEYS = {"up": "Up w k", "down": "Down s j", "left": "Left a h", "right": "Right d l"}
ROOMY = 10
"""The least height at which a page has a footer."""
_KEY_NAMES = {"?": "question_mark", "+": "plus", "-": "minus", ".": "full_stop", "esc": "escape"}


class Canvas(Widget):
    """Shows lines that fill its room, and sends the terminal only those that changed."""

    def __init__(self, draw: Callable[[Size], list[Strip]], classes: str) -> None:
        super().__init__(classes=classes)
        self._draw = draw
        self._frame: Sequence[Strip] = []
        self._frame_size = Size(0, 0)

    def render_lines(self, crop: Region) -> list[Strip]:
        """Return the lines as drawn. Textual's own way, which adds styles and borders, is slow."""
        if self._frame_size != self.size:
            self._frame_size, self._frame = self.size, self._draw(self.size)
        lines = [*self._frame, *[line()] * crop.bottom][crop.y : crop.bottom]
        lines = [each.crop_extend(crop.x, crop.right, PLAIN) for each in lines]
        for line_filter in self.get_line_filters():
            lines = [each.apply_filter(line_filter, TRANSPARENT) for each in lines]
        return lines

    def redraw(self) -> None:
        if (size := self.size).area:
            old, new = self._frame, self._draw(size)
            self._frame_size, self._frame = size, new
            changed = (y for y in range(size.height) if old[y : y + 1] != new[y : y + 1])
            if regions := [Region(0, y, size.width, 1) for y in changed]:
                self.refresh(*regions)


def bind(keys: str, action: str, meaning: str = "") -> Binding:
    """Bind keys, and their capitals. With a meaning, they are listed in the help.

    They act at once, in the order typed, even if one changes the screen.
    """
    names = [_KEY_NAMES.get(key, key) for key in keys.lower().split()]
    capitals = [name.upper() for name in names if len(name) == 1 and name.isalpha()]
    return Binding(",".join(names + capitals), action, meaning, key_display=keys, priority=True)


class Page(Screen[None], inherit_bindings=False):
    """A screen that says what it shows by overriding the methods down to ``rest``."""

    AUTO_FOCUS = ""
    BINDINGS: ClassVar = [bind("Esc", "app.back", "Go back")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (ROOMY, "-roomy")]  # noqa: RUF012
    ABOUT = (
        "Two games: a maze, in which Ash looks for Pikachu, and the sliding puzzle. "
        "Every move is saved."
    )
    app: "PlayApp"
    footer: Keys = (("esc", "back"),)
    """The keys that are shown, the most needed first."""
    own_keys = ""
    """The letters that stand for the left, right, up and down arrows here, and no command."""

    def __init__(self, heading: str) -> None:
        super().__init__()
        self.heading = heading
        self.canvas = Canvas(self.body, "body")
        self.said: Message = ()
        self._is_stale = False
        self._thread = ThreadPoolExecutor(1)  # not asyncio's own, which it waits for at exit

    def figures(self) -> Sequence[str]:
        """List what the right of the bar shows, the most needed first."""
        return ()

    def body(self, room: Size) -> list[Strip]:
        return []

    def content(self) -> ComposeResult:
        """Give the widgets between the bar and the message."""
        yield self.canvas

    def message(self) -> Message:
        return self.said

    def other_controls(self) -> Keys:
        """List what the help shows before the bindings that have a meaning."""
        return ()

    def rest(self) -> None:
        """Stop whatever runs, for the page is about to be covered or closed."""

    @property
    def is_roomy(self) -> bool:
        """Whether there is a footer. If not, the message's line names the way to help."""
        return self.size.height >= ROOMY

    def key_for(self, key: str) -> str:
        """Say what to press for a command: its capital, if the letter is taken for moving."""
        return key.upper() if key in tuple(self.own_keys) else key

    def say(self, text: str, style: Style = PLAIN) -> None:
        """Show a message above the footer, until the next one."""
        self.said = [(text, style)] if text else ()
        self.redraw()

    async def in_thread(self, work: Callable[[], T]) -> T:
        """Return the result of slow work, which is done one piece at a time."""
        return await wrap_future(self._thread.submit(work))

    @on(events.Resize)
    @on(events.ScreenResume)
    def redraw(self) -> None:
        """Draw again soon: once, however many keys are waiting."""
        if not self._is_stale:
            self._is_stale = self.call_later(self._repaint)

    def compose(self) -> ComposeResult:
        yield Canvas(self._bar, "bar")
        yield from self.content()
        yield Canvas(self._foot, "foot")

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if event.button == 1 and self.is_active and (key := event.style.meta.get("key")):
            self.app.simulate_key(key)

    def _repaint(self) -> None:
        self._is_stale = False
        if self.is_active:
            for child in self.walk_children(Canvas):
                child.redraw()

    def _bar(self, room: Size) -> list[Strip]:
        """Draw the top line. The title gives way to the first two figures, the rest to it."""
        figures = list(self.figures())
        while len(figures) > 2 and len("   ".join([self.heading, *figures])) >= room.width:
            figures.pop()
        right = ("   " if room.width > 40 else " ").join(figures) + " "
        spare = room.width - len(right) - 2
        title = Text(self.heading if spare > 4 else "")
        title.truncate(max(1, spare), overflow="ellipsis")
        left = f" {title}" if title else ""
        return [line((left, BAR + BOLD), (right.rjust(room.width - cell_len(left)), BAR))]

    def _foot(self, room: Size) -> list[Strip]:
        """Draw the message, and the keys under it."""
        parts = list(self.message())
        if not (parts or self.is_roomy):
            parts = [("? help  q quit", FAINT)]
        while len(parts) > 1 and line(*parts).cell_length > room.width:
            parts.pop()
        keys = tuple((self.key_for(key), text) for key, text in (*self.footer, ("q", "quit")))
        return centred([line(*parts), _key_line(keys, room.width)], room.width)


@lru_cache(maxsize=16)
def _key_line(keys: Keys, width: int) -> Strip:
    """Draw as many keys as fit, each to be clicked, then help and the last, which is quit.

    Textual's own footer takes several frames to build, at each change of screen.
    """
    shown = [*keys[:-1], ("?", "help"), keys[-1]]
    while len(shown) > 2 and sum(len(key + text) + 3 for key, text in shown) > width:
        del shown[-3]
    parts: list[Part] = []
    for key, text in shown:
        click = Style.from_meta({"key": _KEY_NAMES.get(key, key)})
        parts += [" ", (key, ACCENT + click), (f" {text}", click), " "]
    return line(*parts)
