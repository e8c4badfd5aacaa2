"""What can go wrong, in words fit to show to a user."""


class PuzzleError(ValueError):
    """The base of our errors; raised itself for a request that cannot be met."""


class InvalidMazeError(PuzzleError):
    """The text is no maze, or could be read in more than one way."""


class InvalidBoardError(PuzzleError):
    """The tiles make no board."""


class IllegalMoveError(PuzzleError):
    """The move cannot be made from here."""


class UnsolvableError(PuzzleError):
    """The puzzle is well formed, and no moves solve it."""


class GaveUpError(PuzzleError):
    """A search ended without an answer, though there may be one."""
