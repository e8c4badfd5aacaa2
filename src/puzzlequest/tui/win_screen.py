"""The end of a game that was won."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from textual.geometry import Size
from textual.strip import Strip

from puzzlequest.formats.plain import counted, describe
from puzzlequest.store.records import Tally
from puzzlequest.store.report import format_time
from puzzlequest.store.saves import Attempt
from puzzlequest.tui.background import Background
from puzzlequest.tui.dealer import needs_file
from puzzlequest.tui.lines import blank, centred, line, shortened, wrapped
from puzzlequest.tui.lists import TextPage
from puzzlequest.tui.look import ACCENT, BOLD, FAINT, GOOD, NOTICE, Look
from puzzlequest.tui.page import Help, bind
from puzzlequest.tui.replay_screen import ReplayScreen, view_of
from puzzlequest.tui.slide_screen import tiles_per_second
from puzzlequest.tui.verdict import LOOKING, Par, against_par, against_records, find_par

_LONGEST_SHOWN = 300
_HOW_TO_COPY = "copies all of it, and it is printed when you quit."


class WinScreen(TextPage):
    """The solved puzzle, the score, and a command to pass on."""

    BINDINGS: ClassVar = [
        bind("n,N,enter", "new"),
        bind("r,R", "again"),
        bind("v,V", "replay"),
        bind("c,C", "copy"),
        bind("m,M", "app.home"),
    ]
    HELP_PAGE = Help(
        "The optimum is the fewest moves possible. Where that cannot be proved in good time, "
        "your moves are set against the best known solution.",
        (
            ("n  Enter", "New puzzle like this one"),
            ("r", "Play the same puzzle again"),
            ("v", "Watch a replay"),
            ("c", "Copy the command for a friend"),
            ("m  Esc", "Menu"),
        ),
    )

    def __init__(self, attempt: Attempt, earlier: Tally, look: Look) -> None:
        """Take the game, and the finished games of its size before it."""
        super().__init__()
        self.attempt = attempt
        self.command = attempt.puzzle.command + " --fog" * attempt.fog
        self._records = against_records(attempt, earlier)
        self._view = view_of(attempt, look)
        self._comparison = LOOKING
        self._background = Background(self)
        self._is_copied = False

    def on_mount(self) -> None:
        """Start looking for the optimum."""
        search = partial(find_par, self.attempt.puzzle.start, len(self.attempt.game.moves))
        self._background.start(search, self._compare, self._give_up)

    def on_unmount(self) -> None:
        """Call the search off."""
        self._background.cancel()

    def _compare(self, par: Par) -> None:
        """Show what the solver found."""
        attempt = self.attempt
        self._comparison = against_par(len(attempt.game.moves), par, helped=attempt.helped)
        self.redraw()

    def _give_up(self, error: Exception) -> None:
        """Show why the solver found nothing."""
        self._comparison = f"the optimum is not known: {describe(error)}"
        self.redraw()

    @property
    def own_keys(self) -> str:
        """The letters that moved tiles, which do nothing here: one too many is easily typed."""
        return self.app.own_keys if self.attempt.puzzle.kind == "slide" else ""

    def heading(self) -> str:
        """Name the puzzle."""
        return self.attempt.puzzle.title

    def footer(self) -> Sequence[tuple[str, str]]:
        """List the keys."""
        return (("n", "new"), ("r", "again"), ("v", "replay"), ("c", "copy command"), ("m", "menu"))

    def message(self) -> Strip | None:
        """Confirm a copy, which not every terminal allows."""
        text = "Copied, if your terminal allows it. It is also printed when you quit."
        return (
            line((text if self.size.width > 72 else "Copied.", GOOD)) if self._is_copied else None
        )

    def text(self, room: Size) -> list[Strip]:
        """Put the score under the puzzle, where there is room for both."""
        card = centred([*self._score(room.width), line(), *self._share(room.width)], room.width)
        spare = room.height - len(card) - 1
        if spare < 4:
            return card
        picture = self._view.draw(self.attempt.game, Size(room.width, spare))
        margin = blank(room.width)
        return [
            *(strip for strip in picture if strip != margin),
            margin,
            *card,
        ]

    def _score(self, width: int) -> list[Strip]:
        """Give the moves, the time and any record."""
        attempt, moves = self.attempt, len(self.attempt.game.moves)
        is_maze = attempt.puzzle.kind == "maze"
        speed = "" if is_maze else f", {tiles_per_second(moves, attempt.seconds)}"
        rows = [
            *wrapped("You found Pikachu!" if is_maze else "Solved!", width, GOOD),
            *wrapped(f"{counted(moves, 'move')} · {self._comparison}", width, BOLD),
            *wrapped(f"Time {format_time(attempt.seconds)}{speed}", width, BOLD),
        ]
        for text, is_record in self._records:
            rows += wrapped("★ " * is_record + text, width, NOTICE if is_record else FAINT)
        return rows

    def _share(self, width: int) -> list[Strip]:
        """Give the command, broken so that a shell reads it as one line."""
        invitation = "A friend plays the same puzzle with:"
        if needs_file(self.attempt.puzzle):
            invitation = "A friend who has the file plays the same maze with:"
        if len(self.command) <= width or (
            len(self.command) <= _LONGEST_SHOWN and "'" not in self.command
        ):
            shown = [line((row, ACCENT)) for row in _continued(self.command, width)]
        else:
            shown = [
                line((shortened(self.command, width), ACCENT)),
                *wrapped(f"{self.key_for('c')} {_HOW_TO_COPY}", width, FAINT),
            ]
        return [*wrapped(invitation, width, FAINT), *shown]

    def action_new(self) -> None:
        """Deal another puzzle like this one."""
        self.app.deal_another(self.attempt)

    def action_again(self) -> None:
        """Play the same puzzle again."""
        self.app.play(self.attempt.again())

    def action_replay(self) -> None:
        """Watch the game."""
        self.app.push_screen(ReplayScreen(self.attempt, self.app.look))

    def action_copy(self) -> None:
        """Put the command on the clipboard."""
        self.app.copy_to_clipboard(self.command)
        self._is_copied = True
        self.redraw()


def _continued(command: str, width: int) -> list[str]:
    """Break a command that has no quotes with backslashes: before an option, if that will do."""
    rows, room, is_cut = [], max(2, width) - 1, False
    while len(command) > max(2, width):
        end = command.rfind(" --", 0, room + 2) + 1
        is_cut = is_cut or not end
        rows.append(command[: end or room] + "\\")
        command = command[end or room :]
    # A word that was cut must go on in the first column.
    return [row.ljust(width * is_cut) for row in (*rows, command)]
