"""What our own game prints for a script, turn by turn."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from puzzlequest.core.grid import COMPASS
from puzzlequest.core.maze.model import Maze
from puzzlequest.interaction import maze_game as game

MESSAGES = {
    "wall": game.BLOCKED_TEXT,
    "at-start": game.AT_START_TEXT,
    "invalid": game.INVALID_TEXT,
    "directions": game.DIRECTIONS_TEXT,
    "win": game.WIN_TEXT,
    "lose": game.LOSE_TEXT,
    "help": game.HELP_TEXT,
}
_COMMANDS = (*COMPASS, *"?rbpq")


class Script(NamedTuple):
    """A maze file and the commands to type. A quit and its answer are one command: ``q\\nn``."""

    file: str
    maze: Maze
    commands: tuple[str, ...] = ()

    def playing(self, commands: Iterable[str]) -> "Script":
        """Return other commands on the same maze."""
        return self._replace(commands=tuple(commands))


class Turn(NamedTuple):
    """A typed line, and the right response to it."""

    kind: str
    """Which rule the line calls on."""
    typed: str | None
    commands: int
    """How many of the script's commands have been begun."""
    text: str
    message: str = ""
    maze: str = ""
    prompt: str = ""
    """Empty when the game is over."""


class _Recorder:
    """A console that types a script, and keeps each turn."""

    def __init__(self, script: Script) -> None:
        """Begin with the prompt for the file."""
        self.turns = [Turn("launch", None, 0, game.FILE_PROMPT, prompt=game.FILE_PROMPT)]
        self.current = Turn("start", script.file, 0, "")
        numbered = enumerate(script.commands, 1)
        self.lines = ((line, count) for count, each in numbered for line in each.split("\n"))

    def ask(self, prompt: str) -> str:
        """End a turn, and type the next line."""
        self.close(prompt)
        for line, count in self.lines:
            self.current = Turn("", line, count, "")
            return line.strip()
        raise EOFError

    def say(self, text: str) -> None:
        """Keep a message, or the maze, which alone has empty lines round it."""
        turn = self.current._replace(text=f"{self.current.text}{text}\n")
        is_maze = text.startswith("\n")
        self.current = turn._replace(maze=text.strip()) if is_maze else turn._replace(message=text)

    def warn(self, text: str) -> None:
        """Ignore what is no part of the dialogue."""

    def close(self, prompt: str = "") -> None:
        """File the current turn."""
        turn = self.current._replace(text=self.current.text + prompt, prompt=prompt)
        self.turns.append(turn._replace(kind=turn.kind or _kind(turn, self.turns[-1])))


def expected_turns(script: Script) -> list[Turn]:
    """Play the script on our own game, until either of them ends."""
    recorder = _Recorder(script)
    with suppress(EOFError):
        game.play_maze(recorder, script.maze)
        recorder.close()
    return recorder.turns


def is_padded(turn: Turn) -> bool:
    """Tell whether the line was typed with whitespace round it."""
    return turn.typed is not None and turn.typed != turn.typed.strip()


def filling(template: str, message: str) -> str | None:
    """Return what a message has in place of the template's ``{}``, or None if it does not fit."""
    before, hole, after = template.partition("{}")
    if hole and message.startswith(before) and message.endswith(after):
        return message[len(before) : len(message) - len(after)]
    return "" if message == template else None


def message_name(message: str) -> str:
    """Name one of the game's messages; the name of no message is empty."""
    fits = (name for name, text in MESSAGES.items() if filling(text, message) is not None)
    return next(fits, "")


def _kind(turn: Turn, previous: Turn) -> str:
    """Name the rule that a typed line calls on."""
    command = (turn.typed or "").strip()
    if previous.prompt == game.QUIT_PROMPT:
        return {"n": "stay", "y": "leave"}.get(command, "leave-other")
    name = message_name(turn.message)
    if name != "invalid":
        return name or {"q": "quit", "r": "reset", "b": "back"}.get(command, "move")
    if command.lower() in _COMMANDS:
        return "upper-case"
    return "invalid" if len(command) == 1 else "one-letter"
