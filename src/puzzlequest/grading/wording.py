"""The maze game's messages and characters, in the specification's edition or a teacher's."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from puzzlequest.core.errors import PuzzleError
from puzzlequest.core.maze import squares
from puzzlequest.formats.plain import quoted
from puzzlequest.interaction import maze_messages

PROMPTS = {
    "file_prompt": maze_messages.FILE_PROMPT,
    "command_prompt": maze_messages.COMMAND_PROMPT,
    "quit_prompt": maze_messages.QUIT_PROMPT,
}
MESSAGES = {
    "wall": maze_messages.BLOCKED_TEXT,
    "at_start": maze_messages.AT_START_TEXT,
    "invalid": maze_messages.INVALID_TEXT,
    "directions": maze_messages.DIRECTIONS_TEXT,
    "win": maze_messages.WIN_TEXT,
    "lose": maze_messages.LOSE_TEXT,
    "help": maze_messages.HELP_TEXT,
}
CHARACTERS = {
    "wall": squares.WALL,
    "open": squares.OPEN,
    "player": squares.PLAYER,
    "goal": squares.GOAL,
}
POKEMON = {squares.GOAL: maze_messages.GOAL_NAME, **squares.HAZARDS}
_UNSPECIFIED = {("R", "Rattata"), ("W", "Weedle")}  # in the course's files, not in its text


@dataclass(frozen=True)
class Wording:
    """All the text of one edition of the maze game."""

    messages: Mapping[str, str] = field(default_factory=lambda: PROMPTS | MESSAGES)
    """Prompts too. ``{}`` stands for the command, the directions or the pokemon's name."""
    characters: Mapping[str, str] = field(default_factory=CHARACTERS.copy)
    pokemon: Mapping[str, str] = field(default_factory=POKEMON.copy)
    """The name of the goal and of each hazard, by its character."""

    @property
    def hazards(self) -> str:
        """The characters of the hazards that a program must know."""
        every = {key: name for key, name in self.pokemon.items() if key != self.characters["goal"]}
        return "".join([key for key in every if (key, every[key]) not in _UNSPECIFIED] or every)

    def translated(self, maze: str) -> str:
        """Return a maze in the specification's characters as this edition writes it."""
        own = {CHARACTERS[name]: character for name, character in self.characters.items()}
        spare = [key for key in self.hazards if key not in squares.HAZARDS] or [*self.hazards]
        gone = [key for key in squares.HAZARDS if key not in self.pokemon.keys() - own.values()]
        own |= {key: spare[at % len(spare)] for at, key in enumerate(gone)}
        return maze.translate(str.maketrans(own))

    def check(self) -> None:
        """Raise PuzzleError if no game could be played in this wording."""
        goal = self.characters["goal"]
        if goal not in self.pokemon or len(self.pokemon) < 2:
            raise PuzzleError(f"the pokemon must include the goal, {quoted(goal)}, and a hazard")
        used = [*self.characters.values(), *(key for key in self.pokemon if key != goal)]
        for character in used:
            if len(character) != 1 or not character.isprintable():
                raise PuzzleError(f"a square is one character, and {quoted(character)} is not")
            if used.count(character) > 1:
                raise PuzzleError(f"{quoted(character)} stands for two kinds of square")
        if " " in used and self.characters["open"] != " ":
            raise PuzzleError("only an open square can be a space")
        for name, text in self.messages.items():
            holes = MESSAGES.get(name, "").count("{}")
            if not text.strip():
                raise PuzzleError(f"the message {name} is empty")
            if text.count("{}") > holes:
                raise PuzzleError(f"the message {name} has a {{}} that nothing fills")
            if name == "directions" and "{}" not in text:
                raise PuzzleError("the message directions needs {} where the directions go")
            if name in PROMPTS and "\n" in text:
                raise PuzzleError(f"{name} must be one line")
