"""Playing out moves at a speed that can be watched."""

from collections.abc import Callable

from textual.message_pump import MessagePump

_SLOWEST_RATE = 6.0  # moves a second
_LONGEST = 60.0  # seconds, which sets the rate for a long solution
_FRAME = 1 / 30


class Playback:
    """Hands moves out on a timer, several at a time if they are very many."""

    def __init__(self, owner: MessagePump, moves: str, play: Callable[[str], object]) -> None:
        """Start at once."""
        self.moves = moves
        self.rate = max(_SLOWEST_RATE, len(moves) / _LONGEST)
        self._play = play
        self._played = 0
        self._due = 1.0
        self._timer = owner.set_interval(_FRAME, self._tick)

    def stop(self) -> None:
        """Hand out no more."""
        self._timer.stop()

    def hurry(self, factor: float) -> None:
        """Change the speed, to no less than a move a second and no more than all in one."""
        self.rate = max(1.0, min(self.rate * factor, max(len(self.moves), 1 / _FRAME)))

    def _tick(self) -> None:
        """Hand out the moves that are due."""
        self._due += self.rate * _FRAME
        if moves := self.moves[self._played : int(self._due)]:
            self._played += len(moves)
            self._play(moves)
