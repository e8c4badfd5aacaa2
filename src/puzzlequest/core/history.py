"""One history for every game: play, undo and redo."""

from typing import Generic, NamedTuple, Protocol, Self, TypeVar

from puzzlequest.core.errors import IllegalMoveError
from puzzlequest.core.grid import opposite


class State(Protocol):
    """Where a puzzle stands. Each move can be taken back by its opposite."""

    def apply(self, moves: str) -> Self:
        """Return the state after the moves, or raise IllegalMoveError."""

    @property
    def is_over(self) -> bool:
        """Whether the game has ended here."""


S = TypeVar("S", bound=State)


class Game(NamedTuple, Generic[S]):
    """A puzzle and the moves made on it.

    Only letters are remembered, not states: a state of a large board is 80 kB.
    """

    start: S
    state: S
    moves: str = ""
    undone: str = ""
    """What redo would play, first move first."""

    @classmethod
    def begin(cls, start: S, moves: str = "", undone: str = "") -> "Game[S]":
        """Start a game, or take one up again from its moves."""
        return cls(start, start.apply(moves), moves, undone)

    def play(self, move: str) -> "Game[S]":
        """Make one move, which forgets what was undone."""
        if self.state.is_over:
            raise IllegalMoveError("the game is over")
        return Game(self.start, self.state.apply(move), self.moves + move)

    def undo(self) -> "Game[S]":
        """Take the last move back, even one that ended the game."""
        if not self.moves:
            raise IllegalMoveError("there is no move to undo")
        return self.seek(len(self.moves) - 1)

    def redo(self) -> "Game[S]":
        """Make the last undone move again."""
        if not self.undone:
            raise IllegalMoveError("there is no move to redo")
        return self.seek(len(self.moves) + 1)

    def seek(self, count: int) -> "Game[S]":
        """Undo or redo until so many moves stand."""
        line = self.moves + self.undone
        back, onward = opposite(self.moves[count:])[::-1], line[len(self.moves) : count]
        return Game(self.start, self.state.apply(back + onward), line[:count], line[count:])
