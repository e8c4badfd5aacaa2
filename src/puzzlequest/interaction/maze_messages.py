"""What the maze game says, word for word as specified."""

FILE_PROMPT = "Maze File: "
COMMAND_PROMPT = "Command: "
QUIT_PROMPT = "Are you sure you want to quit? [y] or n: "
BLOCKED_TEXT = "You can't go in that direction."
AT_START_TEXT = "You cannot go back from the beginning."
INVALID_TEXT = "Invalid command: {}"
DIRECTIONS_TEXT = "Possible directions: {}"
WIN_TEXT = "Congratulations - you found {}!"
LOSE_TEXT = "Oh no! A wild {} appeared - you lose :("
GOAL_NAME = "Pikachu"
HELP_TEXT = """\
? - Help.
n - Move North one square.
s - Move South one square.
e - Move East one square.
w - Move West one square.
r - Reset to the beginning.
b - Back up a move.
p - List all legal directions from the current position.
q - Quit."""
