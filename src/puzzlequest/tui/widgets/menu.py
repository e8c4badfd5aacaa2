"""Screens of rows to choose from."""

from collections.abc import Callable, Sequence
from typing import ClassVar, NamedTuple

from textual import on
from textual.app import ComposeResult
from textual.containers import Center, Vertical
from textual.content import Content
from textual.geometry import Size
from textual.strip import Strip
from textual.widgets import OptionList

from puzzlequest.play.puzzle import Puzzle
from puzzlequest.tui.drawing.lines import centred, line, wrapped
from puzzlequest.tui.drawing.look import BOLD
from puzzlequest.tui.widgets.page import KEYS, Canvas, Keys, Message, Page, bind


class Choice(NamedTuple):
    label: str
    detail: str
    take: Callable[[], object]
    """Acts, or returns a page to open or a puzzle to play."""


class Menu(Page):
    """Textual's list, with room to draw above it and, as the body, below it."""

    # The page passes keys on itself: a focused list would get them after later ones had acted.
    BINDINGS: ClassVar = [
        bind(KEYS["up"], "list('cursor_up')", "Select the row above"),
        bind(KEYS["down"], "list('cursor_down')", "Select the row below"),
        bind("PageUp", "list('page_up')"),
        bind("PageDown", "list('page_down')"),
        bind("Home", "list('first')"),
        bind("End", "list('last')"),
        bind("Enter Space", "choose", "Choose; so does a click"),
    ]
    footer: Keys = (("enter", "choose"), ("esc", "back"))

    def __init__(self, heading: str, choices: Sequence[Choice] = (), question: str = "") -> None:
        super().__init__(heading)
        self.question = question
        self.rows = OptionList(compact=True)
        self.rows.can_focus = False
        self.offer(choices)

    @property
    def place(self) -> int:
        return self.rows.highlighted or 0

    def offer(self, choices: Sequence[Choice], place: int | None = None) -> None:
        """Replace the rows, and select the one at a place, or else the same one as before."""
        self.choices, place = choices, self.place if place is None else place
        width = max((len(choice.label) for choice in choices), default=0)
        self.rows.set_options(
            Content.assemble(f" {label:{width}} ", (f"  {detail} " if detail else "", "dim"))
            for label, detail, _ in choices
        )
        self.rows.highlighted = place
        self.redraw()

    def above(self, room: Size) -> list[Strip]:
        return wrapped(self.question, min(60, room.width), BOLD)

    def _draw_above(self, room: Size) -> list[Strip]:
        """Put the lines close to the list, with an empty one between if it fits."""
        lines = centred(self.above(room), room.width)
        return [line()] * (room.height - len(lines) - 1) + lines

    def content(self) -> ComposeResult:
        yield Vertical(Canvas(self._draw_above, "above"), Center(self.rows), self.canvas)

    def message(self) -> Message:
        return [(self.question, BOLD)] if self.question and not self.is_roomy else ()

    async def action_list(self, action: str) -> None:
        await self.rows.run_action(action)
        self.redraw()

    @on(OptionList.OptionSelected)
    def action_choose(self) -> None:
        match self.choices and self.is_active and self.choices[self.place].take():
            case Page() as page:
                self.app.push_screen(page)
            case Puzzle() as puzzle:
                self.app.play(puzzle)


class Confirm(Menu):
    """A question to which the ready answer is no."""

    BINDINGS: ClassVar = [bind("y", "agree"), bind("n", "app.back")]

    def __init__(self, question: str, verb: str, act: Callable[[], object]) -> None:
        no = Choice("No", "", lambda: self.app.pop_screen())
        super().__init__("Are you sure?", [no, Choice(verb, "", self.action_agree)], question)
        self._act = act

    def action_agree(self) -> None:
        self.app.pop_screen()
        self._act()
