"""A game in progress: its history, its clock and its save."""

from collections.abc import Callable
from dataclasses import replace
from time import monotonic
from typing import Any

from puzzlequest.core.history import Game
from puzzlequest.store.saves import Attempt, Slot


class Session:
    """Plays moves on an attempt, times them and saves each one."""

    def __init__(self, attempt: Attempt, slot: Slot, now: Callable[[], float] = monotonic) -> None:
        """Take a game up with its clock stopped: it starts at the next move."""
        self.attempt = attempt
        self.slot = slot
        self._now = now
        self._since: float | None = None
        self._before_restart: Attempt | None = None
        self._set_aside: list[Slot] = []
        """The saves of the tries that a restart ended, which are kept until the puzzle is won."""

    @property
    def game(self) -> Game[Any]:
        """The puzzle and its moves."""
        return self.attempt.game

    @property
    def has_history(self) -> bool:
        """Whether there is anything to undo or redo."""
        return self.attempt.is_begun or self._before_restart is not None

    @property
    def is_running(self) -> bool:
        """Whether the clock is going."""
        return self._since is not None

    @property
    def seconds(self) -> float:
        """The time played."""
        return self.attempt.seconds + (0 if self._since is None else self._now() - self._since)

    def play(self, moves: str) -> None:
        """Make moves, or raise IllegalMoveError and change nothing."""
        self._advance(self.game.play(moves))

    def redo(self) -> None:
        """Make the last undone move again."""
        self._advance(self.game.redo())

    def undo(self) -> None:
        """Take back the last move, which is help if it lost the game, or else a restart."""
        if self._before_restart:
            earlier, self._before_restart = self._before_restart, None
            self.slot.discard()
            self.slot = self._set_aside.pop()
            self._keep(game=earlier.game, seconds=earlier.seconds, running=False)
        else:
            self._advance(self.game.undo(), helped=self.attempt.outcome == "lost")

    def restart(self) -> None:
        """Go back to the start, with the clock at zero. Help that was taken stays taken."""
        if self.attempt.is_begun:
            self.pause()
            if not self.attempt.outcome:  # else it stays a result
                self._before_restart = self.attempt
                self._set_aside.append(self.slot)
            self.slot = Slot(self.slot.database)
        self._keep(game=self.game.restart(), seconds=0.0, running=False)

    def take_help(self) -> None:
        """Note that the game can set no record."""
        if not self.attempt.helped:
            self._keep(helped=True, running=self.is_running)

    def set_fog(self, fog: bool) -> None:
        """Note whether the maze is played in fog, so that resuming does not give it away."""
        self._keep(fog=fog, running=self.is_running)

    def save(self) -> None:
        """Save the game with the time that has passed."""
        self._keep(running=self.is_running)

    def pause(self) -> None:
        """Stop the clock until the next move."""
        if self.is_running:
            self._keep(running=False)

    def close(self) -> None:
        """Stop the clock, and give a save that failed one last, patient try."""
        self.pause()
        if self.slot.is_behind:
            self.slot.save(self.attempt, last=True)

    def _advance(self, game: Game[Any], *, helped: bool = False) -> None:
        """Go on to a later game, with the clock running unless it is over."""
        self._before_restart = None
        self._keep(game=game, helped=self.attempt.helped or helped, running=not game.state.is_over)
        while self._set_aside and self.attempt.outcome == "won":
            self._set_aside.pop().discard()

    def _keep(self, *, running: bool, **changes: Any) -> None:
        """Change the attempt and save it."""
        self.attempt = replace(self.attempt, **{"seconds": self.seconds, **changes})
        self._since = self._now() if running else None
        self.slot.save(self.attempt)
