"""Screens of text that scrolls, and of rows to choose from."""

from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple

from textual.geometry import Offset, Size
from textual.strip import Strip

from puzzlequest.tui.camera import follow
from puzzlequest.tui.lines import block, centred, line, middle, shortened, top_margin, wrapped
from puzzlequest.tui.look import BOLD, CHOSEN, FAINT
from puzzlequest.tui.page import KEYS, Page, bind

_ALL_THE_WAY = 10**9


class ScrollingPage(Page):
    """A screen with a place in it that the up and down keys move."""

    BINDINGS: ClassVar = [
        bind(KEYS["up"], "step(-1)"),
        bind(KEYS["down"], "step(1)"),
        bind("pageup", "step(-10)"),
        bind("pagedown", "step(10)"),
        bind("home", f"step(-{_ALL_THE_WAY})"),
        bind("end", f"step({_ALL_THE_WAY})"),
    ]
    place = 0

    def last_place(self) -> int:
        """Say how far down the place can go."""
        raise NotImplementedError

    def has_more(self) -> bool:
        """Tell whether there is more below what was last drawn."""
        raise NotImplementedError

    def figures(self) -> Sequence[str]:
        """Show that there is more to see."""
        return ["↓ more"] * self.has_more()

    def action_step(self, rows: int) -> None:
        """Move the place."""
        self.place = max(0, min(self.place + rows, self.last_place()))
        self.redraw()

    def on_mouse_scroll_up(self) -> None:
        """Move up with the wheel."""
        self.action_step(-1)

    def on_mouse_scroll_down(self) -> None:
        """Move down with the wheel."""
        self.action_step(1)


class TextPage(ScrollingPage):
    """Lines in the middle of the screen, which scroll if they are too many."""

    _hidden = 0

    def text(self, room: Size) -> list[Strip]:
        """Give the lines, each as wide as the room."""
        raise NotImplementedError

    def last_place(self) -> int:
        """Count the lines that do not fit."""
        return self._hidden

    def has_more(self) -> bool:
        """Tell whether the last line is out of sight."""
        return self.place < self._hidden

    def body(self, room: Size) -> list[Strip]:
        """Show the lines from the place on."""
        lines = self.text(room)
        self._hidden = max(0, len(lines) - room.height)
        self.place = min(self.place, self._hidden)
        return middle(lines[self.place :], room)


class Choice(NamedTuple):
    """A row of a menu."""

    label: str
    detail: str
    take: Callable[[], object]


class Menu(ScrollingPage):
    """Rows to choose from, with room for more above and below them."""

    BINDINGS: ClassVar = [bind("enter,space", "choose")]
    CHOSEN_DETAIL = CHOSEN

    def __init__(self, name: str, choices: Sequence[Choice] = (), question: str = "") -> None:
        """Take the heading, the rows, and any text that goes above them."""
        super().__init__()
        self._heading = name
        self.choices = choices
        self.question = question
        self._first = 0
        self._lines = range(0)

    def heading(self) -> str:
        """Name the menu."""
        return self._heading

    def footer(self) -> Sequence[tuple[str, str]]:
        """List the keys."""
        return (("enter", "choose"), ("esc", "back"))

    def above(self, room: Size) -> list[Strip]:
        """Draw what goes above the rows."""
        asked = wrapped(self.question, min(60, room.width), BOLD)
        return centred([*asked, line()] if asked and room.height > 6 else asked, room.width)

    def below(self, room: Size) -> list[Strip]:
        """Draw what goes below the rows, in the room that they leave."""
        return []

    def last_place(self) -> int:
        """Find the last row."""
        return len(self.choices) - 1

    def has_more(self) -> bool:
        """Tell whether the last row is out of sight."""
        return self._first + len(self._lines) < len(self.choices)

    def body(self, room: Size) -> list[Strip]:
        """Show the rows around the chosen one."""
        self.place = max(0, min(self.place, self.last_place()))
        above = self.above(room)[: room.height - min(2, len(self.choices), room.height)]
        count = min(len(self.choices), room.height - len(above))
        self._first = follow(self._first, self.place, count, len(self.choices))
        rows = self._rows(range(self._first, self._first + count), room.width)
        lines = [*above, *rows, *self.below(Size(room.width, room.height - len(above) - count))]
        top = top_margin(len(lines), room) + len(above)
        self._lines = range(top, top + count)
        return middle(lines, room)

    def _rows(self, shown: range, width: int) -> list[Strip]:
        """Draw rows in two columns, or in one where the details would not fit."""
        labels = min(width - 3, max((len(c.label) for c in self.choices), default=0))
        details = max((len(choice.detail) for choice in self.choices), default=0)
        details = min(details, width - labels - 6) if width - labels > 12 else 0
        rows = []
        for index in shown:
            label, detail, _ = self.choices[index]
            left = shortened(label, labels).ljust(labels)
            right = f"   {shortened(detail, details):{details}} " if details else " "
            if index == self.place:
                rows.append(line((f"> {left} ", CHOSEN), (right[1:], self.CHOSEN_DETAIL)))
            else:
                rows.append(line(f"  {left}", (right, FAINT)))
        return block(rows, width)

    def clicked(self, spot: Offset) -> None:
        """Choose the row that was clicked."""
        if spot.y in self._lines:
            self.place = self._first + spot.y - self._lines.start
            self.action_choose()

    def action_choose(self) -> None:
        """Act on the chosen row."""
        if self.place < len(self.choices):
            self.choices[self.place].take()


class Confirm(Menu):
    """A question to which the ready answer is no."""

    BINDINGS: ClassVar = [bind("y", "agree"), bind("n", "app.close")]

    def __init__(self, question: str, verb: str, act: Callable[[], object]) -> None:
        """Take the question, a word for the deed, and the deed."""
        no, yes = Choice("No", "", lambda: self.app.back()), Choice(verb, "", self.action_agree)
        super().__init__("Are you sure?", [no, yes], question)
        self._act = act

    def action_agree(self) -> None:
        """Do the deed and go back."""
        self._act()
        self.app.back()
