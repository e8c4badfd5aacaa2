"""The maze game's dialogue."""

import os
from collections.abc import Callable

from puzzlequest.core.errors import IllegalMoveError, PuzzleError
from puzzlequest.core.maze.model import Maze, Walk
from puzzlequest.core.maze.squares import HAZARDS, legal_directions, with_player
from puzzlequest.formats.files import STDIN
from puzzlequest.formats.maze.text import MazeFile, read_maze_file
from puzzlequest.formats.plain import describe, printable
from puzzlequest.interaction import maze_messages as messages
from puzzlequest.interaction.console import Console
from puzzlequest.solvers.maze import route_warnings


def run_maze(
    console: Console, name: str | None = None, read: Callable[[str], MazeFile] = read_maze_file
) -> None:
    """Play the named maze file, or ask for one, until the game or the input ends."""
    try:
        reading = _ask_for_maze(console, read) if name is None else _load(name, read)
        for note in (*reading.notes, *route_warnings(reading.maze)):
            console.warn(note)
        play_maze(console, reading.maze)
    except EOFError:
        return


def _ask_for_maze(console: Console, read: Callable[[str], MazeFile]) -> MazeFile:
    """Ask for a file until one can be read."""
    while True:
        name = console.ask(messages.FILE_PROMPT)
        if name.startswith("~/"):  # no shell has seen this name
            name = os.path.expanduser(name)
        try:
            return _load(name, read)
        except (PuzzleError, OSError) as error:
            console.warn(f"Error: {describe(error)}")


def _load(name: str, read: Callable[[str], MazeFile]) -> MazeFile:
    """Read a maze from anywhere but the stream that the commands come on."""
    if name == STDIN:
        raise PuzzleError("standard input carries the commands, so the maze must be in a file")
    return read(name)


def play_maze(console: Console, maze: Maze) -> None:
    """Take turns until the player wins, loses or quits."""
    history = [Walk(maze, maze.start)]
    while not (walk := history[-1]).is_over:
        console.say(f"\n{with_player(maze.text, walk.position)}\n")
        command = console.ask(messages.COMMAND_PROMPT)
        if command != "q":
            _obey(console, history, command)
        elif console.ask(messages.QUIT_PROMPT) != "n":
            return
    if walk.is_won:
        console.say(messages.WIN_TEXT.format(messages.GOAL_NAME))
    else:
        console.say(messages.LOSE_TEXT.format(HAZARDS[walk.square]))


def _obey(console: Console, history: list[Walk], command: str) -> None:
    """Carry out any command but quitting, on the list of where the player has been."""
    walk = history[-1]
    match command:
        case "n" | "s" | "e" | "w":
            try:
                history.append(walk.apply(command))
            except IllegalMoveError:
                console.say(messages.BLOCKED_TEXT)
        case "b" if len(history) > 1:
            history.pop()
        case "b":
            console.say(messages.AT_START_TEXT)
        case "r":
            del history[1:]
        case "?":
            console.say(messages.HELP_TEXT)
        case "p":
            directions = legal_directions(walk.maze.text, walk.position)
            console.say(messages.DIRECTIONS_TEXT.format(", ".join(directions)))
        case _:
            console.say(messages.INVALID_TEXT.format(printable(command)))
