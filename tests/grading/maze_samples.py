"""Maze submissions: three correct ones in different styles, and edits that plant one fault."""

from pathlib import Path

SAMPLES = Path(__file__).with_name("samples")
CORRECT = ("maze_with_support", "maze_plays_on_import", "maze_never_called")

_WALL = """print("You can't go in that direction.")"""
_READ = 'command = input("Command: ").strip()'
_IS_DIRECTION = "if command in list(DIRECTIONS):"
_RESET = '"r":\n            history = [START_POSITION]'
_LIST = '        elif command == "p":\n'
_SHOW = "        print_maze(maze, history[-1])\n"

# Each fault of maze_with_support: the id of its problem, the old text, and the new.
FAULTS = {
    "bump_in_history": ("wall-history", _WALL, _WALL + "; history.append(position)"),
    "b_off_by_one_after_r": ("back-after-reset", _RESET, _RESET + " * 2"),
    "p_adds_to_history": (
        "directions-state",
        _LIST,
        _LIST + "            history.append(history[-1])\n",
    ),
    "maze_twice": ("maze-twice", _SHOW, _SHOW * 2),
    "substring_is_direction": ("one-letter", _IS_DIRECTION, "if command in DIRECTIONS:"),
    "lower_cased": ("upper-case", '"Command: ").strip()', '"Command: ").strip().lower()'),
    "only_y_quits": ("leave-other", '.strip() != "n"', '.strip() == "y"'),
    "first_prompt_reworded": ("file-prompt", '"Maze File: "', '"Enter a maze file: "'),
    "prompt_lacks_space": ("command-prompt", 'input("Command: ")', 'input("Command:")'),
    "wall_reworded": ("wall-text", "You can't go in", "You cannot go in"),
    "invalid_reworded": ("invalid-text", '"Invalid command: " + command', 'f"No {command}!"'),
    "debug_line": ("stray", "    while True:\n", "    while True:\n        print('at', history)\n"),
    "no_empty_line": ("layout", "        print()\n        command", "        command"),
    "directions_out_of_order": (
        "get_legal_directions-order",
        "in DIRECTIONS:\n        if move",
        "in DIRECTION_DELTAS:\n        if move",
    ),
    "always_zubat": ("lose", "LOSE_TEXT.format(POKEMON[square])", "LOSE_TEXT.format('Zubat')"),
    "b_crashes_at_start": ("at-start", "len(history) == 1", "len(history) == 0"),
    "not_stripped": ("spaces", _READ, 'command = input("Command: ")'),
    "no_docstring": ("docstrings", '    """List the legal directions."""\n', ""),
}


def sample(name):
    return (SAMPLES / f"{name}.txt").read_text(encoding="utf-8")


def edited(text, *edits):
    """Make each edit, which must apply."""
    for old, new in edits:
        assert old in text, old
        text = text.replace(old, new)
    return text


def faulty(*names):
    return edited(sample("maze_with_support"), *(FAULTS[name][1:] for name in names))
