"""The rules of the maze game that a program can break, in words for the student."""

from collections.abc import Sequence
from typing import NamedTuple

from puzzlequest.grading.maze.reference import Turn, is_padded


class Rule(NamedTuple):
    """What went wrong, what is asked for, and when it applies."""

    title: str
    text: str
    occasion: str = ""


def _wording(subject: str) -> Rule:
    """Make the rule for a prompt or a message."""
    text = "Output must be exactly as in the examples: capitals, punctuation and spaces too."
    return Rule(f"{subject} is not as specified", text)


RULES = {
    "launch": Rule(
        "The game does not ask for a maze file",
        "interact() first asks for a maze file.",
        "before its first prompt",
    ),
    "start": Rule(
        "The game does not start properly",
        "Whatever the file is called, the game shows the maze in it, with A at row 1, column 1, "
        "and asks for a command.",
        "when it is given the maze file",
    ),
    "move": Rule(
        "A move goes wrong",
        "n, s, e and w each move the player one square, and print no message.",
        "on a move",
    ),
    "wall": Rule(
        "A move into a wall goes wrong",
        "A move into a wall prints a message and leaves the player where they are.",
        "on a move into a wall",
    ),
    "wall-history": Rule(
        "A bump into a wall enters the history",
        "A move into a wall is no move, so b does not count it.",
        "on b after a bump into a wall",
    ),
    "back": Rule("b does not back up one move", "Each b takes back exactly one move.", "on b"),
    "at-start": Rule(
        "b goes wrong at the beginning",
        "With no move to take back, b prints a message and changes nothing.",
        "on b at the beginning",
    ),
    "reset": Rule(
        "r does not reset the game", "r puts the player back at the start, silently.", "on r"
    ),
    "back-after-reset": Rule(
        "b is wrong after r",
        "r forgets every move: after it, b takes back only the moves made since.",
        "on b after r",
    ),
    "directions": Rule(
        "p lists the wrong directions, or in the wrong order",
        "p lists each direction that has no wall, in the order n, s, e, w.",
        "on p",
    ),
    "directions-state": Rule(
        "p changes the state of the game",
        "p only lists the directions: the position and the history stay as they are.",
        "after p",
    ),
    "help": Rule("? goes wrong", "? lists the commands and changes nothing.", "on ?"),
    "invalid": Rule(
        "An invalid command goes wrong",
        "Any other command prints 'Invalid command: ' and that command, and changes nothing.",
        "on an invalid command",
    ),
    "one-letter": Rule(
        "An empty line or several letters are taken as a direction or command",
        "A command is one character: an empty line, ns and n s are invalid, not directions. "
        "(In Python, both '' in 'nsew' and 'ns' in 'nsew' are true.)",
        "on an empty line or several letters",
    ),
    "upper-case": Rule(
        "Commands are lower-cased",
        "Commands are case-sensitive: S and Q are invalid commands.",
        "on an upper-case command",
    ),
    "spaces": Rule(
        "Spaces round a command are not ignored",
        "Whitespace at the beginning and end of a command is ignored.",
        "on a command with spaces round it",
    ),
    "win": Rule(
        "Finding Pikachu goes wrong",
        "Moving onto P prints the winning message, and the game ends.",
        "on finding Pikachu",
    ),
    "lose": Rule(
        "Meeting a wild pokemon goes wrong",
        "Moving onto Z or D prints the losing message with that pokemon's name, and the game ends.",
        "on meeting a wild pokemon",
    ),
    "quit": Rule("q does not ask for confirmation", "q asks whether to quit.", "on q"),
    "stay": Rule(
        "Answering n does not go on with the game",
        "After q and the answer n, the game goes on as it was.",
        "on q and the answer n",
    ),
    "leave": Rule(
        "Answering y does not quit", "After q and y the game ends at once.", "on quitting"
    ),
    "leave-other": Rule(
        "Only some answers, such as y, quit",
        "After q, only the answer n goes on: any other, an empty line too, quits at once.",
        "on a quit answer other than y or n",
    ),
    "maze-missing": Rule("The maze is not shown", "The maze is shown before every command prompt."),
    "maze-twice": Rule("The maze is printed twice", "The maze is shown once before each command."),
    "maze-extra": Rule(
        "The maze is printed where none belongs",
        "No maze is shown with the quit question, or once the game is won, lost or quit.",
    ),
    "stray": Rule("Extra lines are printed", "Nothing else is printed: remove debugging output."),
    "pause": Rule(
        "The program waits for input after the game has ended",
        "A win, a loss or a quit ends the program at once: remove the last input().",
    ),
    "layout": Rule(
        "Empty lines, spaces or the order of lines are wrong",
        "A turn is the message (if any), an empty line, the maze, an empty line, the prompt.",
    ),
    "prompt-line": Rule(
        "A prompt ends its line",
        "The answer is typed on the same line as the prompt: use input(prompt), not print(prompt).",
    ),
    "file-prompt": _wording("The first prompt"),
    "command-prompt": _wording("The command prompt"),
    "quit-prompt": _wording("The quit question"),
    "wall-text": _wording("The message for a wall"),
    "at-start-text": _wording("The message for b at the beginning"),
    "invalid-text": _wording("The message for an invalid command"),
    "directions-text": _wording("The line that p prints"),
    "win-text": _wording("The winning message"),
    "lose-text": _wording("The losing message"),
    "help-text": _wording("The help text"),
}

_IDLE = ("directions", "help", "invalid", "one-letter", "upper-case", "stay", "at-start")
_BACKS = ("back", "at-start")


def broken_rule(turns: Sequence[Turn], aspect: str) -> tuple[str, str]:
    """Name the rule that a shortest failing game breaks, and the kind of turn that sets it off.

    Nothing in such a game is needless, so a command that should do nothing is the culprit.
    """
    *earlier, last = [turn.kind for turn in turns]
    if any(map(is_padded, turns)):
        return "spaces", "spaces"
    if "directions" in earlier or (last == "directions" and aspect == "position"):
        return "directions-state", "directions"
    if idle := next((kind for kind in earlier if kind in _IDLE), None):
        return idle, idle
    for kind, rule in (("wall", "wall-history"), ("reset", "back-after-reset")):
        if kind in earlier:
            return (rule if last in _BACKS else kind), kind
    return ("back", "back") if "back" in earlier else (last, last)
