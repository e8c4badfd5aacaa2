"""What the maze game prints for a winning route."""

from puzzlequest.core.maze.model import Maze
from puzzlequest.interaction.maze_game import play_maze

MAX_TRANSCRIPT = 1_000_000  # bytes; the game prints the whole maze at every move


class _Recorder:
    """A console that types the moves of a route, and keeps what a pipe would see."""

    def __init__(self, route: str) -> None:
        """Take the moves to type."""
        self._moves = iter(route)
        self.printed: list[str] = []

    def ask(self, prompt: str) -> str:
        """Keep the prompt, and type the next move."""
        self.printed.append(prompt)
        return next(self._moves)

    def say(self, text: str) -> None:
        """Keep a line of the game."""
        self.printed.append(text + "\n")

    def warn(self, text: str) -> None:
        """Drop a warning, which is no part of the output."""


def transcript(maze: Maze, route: str) -> str | None:
    """Return the output of the game for a winning route, or None if it reaches the limit."""
    if len(route) * len(maze.text) >= MAX_TRANSCRIPT:
        return None
    recorder = _Recorder(route)
    play_maze(recorder, maze)
    output = "".join(recorder.printed)
    return output if len(output) < MAX_TRANSCRIPT else None
