"""The end of a game that was won."""

from collections.abc import Sequence
from functools import lru_cache, partial
from threading import Event
from typing import ClassVar

from textual import work
from textual.geometry import Size
from textual.strip import Strip

from puzzlequest.core.slide.board import in_convention
from puzzlequest.formats.plain import counted, describe
from puzzlequest.play.courses import after_win
from puzzlequest.play.report import format_rate, format_splits, format_time
from puzzlequest.play.saves import Autosave, earlier_results
from puzzlequest.play.session import Session
from puzzlequest.play.verdict import LOOKING, against_optimum, against_records, headline
from puzzlequest.tui.drawing.banners import cheer, with_confetti
from puzzlequest.tui.drawing.lines import beside, centred, line, middle, wrapped
from puzzlequest.tui.drawing.look import ACCENT, BOLD, FAINT, GOOD, NOTICE
from puzzlequest.tui.drawing.view import painter
from puzzlequest.tui.screens.replay import ReplayScreen
from puzzlequest.tui.widgets.page import FAILURES, Page, bind

_CARD_WIDTH, _BAND_HEIGHT = 37, 7
_CONFETTI_FRAMES, _FRAME_SECONDS = 40, 0.08
Paragraph = Sequence[Strip]


class WinScreen(Page):
    """The whole route under falling confetti, with the score, or with what a lesson has taught."""

    BINDINGS: ClassVar = [
        bind("n Enter Space", "next", "New puzzle like this one, or the next try, lesson or level"),
        bind("r", "again", "Play the same puzzle again, for practice"),
        bind("v", "replay", "Watch a replay"),
        bind("c", "copy_command", "Copy the command with which a friend plays this puzzle"),
        bind("x", "copy_moves", "Copy your moves"),
        bind("m Esc", "app.home", "Menu"),
    ]
    ABOUT = (
        "Every move counts, even one that you undid. The optimum is the fewest moves possible. "
        "Where that cannot be proved in good time, yours are set against the best known solution. "
        "Ao5 to Ao100 average your last so many ranked tries, without the best and the worst. "
        "A lesson is done when you have won its third try, on your own and without the arrow."
    )

    def __init__(self, session: Session) -> None:
        self.attempt = attempt = session.attempt
        super().__init__(attempt.puzzle.title)
        self._lesson = session.lesson
        self._next = after_win(self.app.database, attempt)
        self._picture = lru_cache(1)(partial(painter(attempt.puzzle, self.app.look), attempt.game))
        self._records = against_records(attempt, earlier_results(session.autosave, attempt))
        self._splits = format_splits(attempt)
        self._comparison = LOOKING
        self._left = Event()
        self._frame = _CONFETTI_FRAMES
        if attempt.puzzle.is_board:  # a letter too many is easily typed, and must do nothing
            self.own_keys = self.app.own_keys
        keys = ("n", "next" if self._next else "new"), ("r", "again"), ("v", "replay")
        copying = () if self._lesson else (("c", "copy command"), ("x", "moves"))
        self.footer = (*keys, ("m", "menu"), *copying)

    def on_mount(self) -> None:
        if self.app.animation_level != "none" and not self.attempt.watched:
            self._frame = 0
            self.set_interval(_FRAME_SECONDS, self._animate_confetti, repeat=_CONFETTI_FRAMES)
        if not self._lesson:
            command = self.attempt.puzzle.command
            self.app.parting_words = f"A friend plays the puzzle that you solved with:\n{command}"
            self._compare()

    def on_unmount(self) -> None:
        self._left.set()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Allow all but copying a lesson."""
        return not (self._lesson and action.startswith("copy"))

    def body(self, room: Size) -> list[Strip]:
        """Put the words under a wide puzzle and beside any other; alone, if there is no room."""
        size = self.attempt.puzzle.size
        if room.width < 2 * _CARD_WIDTH or room.height < 2 * _BAND_HEIGHT:
            lines = _card(room, self._words(room.width)[1:])
        elif size.width > size.height and not self.attempt.puzzle.is_board:
            half = Size(room.width // 2, _BAND_HEIGHT)
            banner, victory, *figures, onward = self._words(half.width)
            left = _card(half, [banner, victory, onward])
            band = beside(left, _card(Size(room.width - half.width, _BAND_HEIGHT), figures))
            lines = [*self._picture(Size(room.width, room.height - _BAND_HEIGHT)), *band]
        else:
            side = Size(max(_CARD_WIDTH, room.width // 3), room.height)
            card = _card(side, self._words(side.width))
            lines = beside(self._picture(Size(room.width - side.width, room.height)), card)
        return with_confetti(lines, self._frame / _CONFETTI_FRAMES)

    def _words(self, width: int) -> list[Paragraph]:
        onward = self._next[0] if self._next else "a new puzzle"
        return [
            [] if self.attempt.watched else cheer(self.app.look),
            wrapped(headline(self.attempt), width - 2, GOOD),
            *self._worth(width - 2),
            wrapped(f"Enter for {onward}", width - 2, ACCENT),
        ]

    def _worth(self, width: int) -> list[Paragraph]:
        """Return what a lesson has taught, or else the score, the records and the splits."""
        if self._lesson:
            return [wrapped(self._lesson.learnt, width, BOLD)]
        attempt = self.attempt
        time, moves = f"Time {format_time(attempt.seconds)}", counted(attempt.moves_made, "move")
        if attempt.puzzle.is_board:
            time += f" · {format_rate(attempt.moves_made, attempt.seconds)} tiles/s"
        records = []
        for text in self._records:
            records += wrapped(text, width, NOTICE if text.startswith("★") else FAINT)
        score = wrapped(time, width, BOLD) + wrapped(f"{moves} · {self._comparison}", width, BOLD)
        if attempt.undos:
            score += wrapped(f"{attempt.undos} of them undone", width, BOLD)
        return [score, records, wrapped(self._splits, width)]

    @work
    async def _compare(self) -> None:
        answers = against_optimum(self.attempt, self._left)
        try:
            while words := await self.in_thread(lambda: next(answers, "")):
                self._comparison = words
                self.redraw()
        except FAILURES as error:
            self._comparison = f"the optimum is not known: {describe(error)}"
            self.redraw()

    def _animate_confetti(self) -> None:
        self._frame += 1
        self.redraw()

    def action_next(self) -> None:
        if self._next:
            self.app.play(self._next[1])
        else:
            self.app.deal_another(self.attempt.puzzle)

    def action_again(self) -> None:
        self.app.play((self.attempt.again(), Autosave(self.app.database)))

    def action_replay(self) -> None:
        self.app.push_screen(ReplayScreen(self.attempt))

    def action_copy_command(self) -> None:
        self._copy("A command for a friend", self.attempt.puzzle.command)

    def action_copy_moves(self) -> None:
        moves, convention = self.attempt.game.moves, self.app.convention
        if self.attempt.puzzle.is_board:
            self._copy(f"The {convention}'s moves", in_convention(moves, convention))
        else:
            self._copy("Your moves", moves)

    def _copy(self, name: str, text: str) -> None:
        """Copy text, and print it on leaving too, since not every terminal lets a program copy."""
        self.app.copy_to_clipboard(text)
        self.app.parting_words = f"{name}:\n{text}"
        self.said = [("Copied.", GOOD), f" {name} will be printed when you quit."]
        self.redraw()


def _card(room: Size, paragraphs: Sequence[Paragraph]) -> list[Strip]:
    """Centre paragraphs in the room, with empty lines between them if those fit."""
    rows = [row for part in paragraphs if part for row in (line(), *part)][1:]
    if len(rows) > room.height:
        rows = [row for part in paragraphs for row in part]
    return middle(centred(rows, room.width), room)
